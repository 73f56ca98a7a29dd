// The shapes that the server sends about matches, positions and drills.

interface Position {
  rules: string;
  stacks: Stacks;
  mover: Colour;
  last_roll: Colour | null;
  roll: number[] | null;
  cube: Cube | null;
  jacoby: boolean;
  beavers: boolean;
  cube_limit: number | null;
  doubled: Colour | null;
  match: { length: number; score: ByColour<number>; crawford: boolean } | null;
  standings: ByColour<Standing>;
  xgid: string;
}

interface Identified extends Position {
  position_id: string;
  gnubg_id: string;
  as_arguments: string;
}

interface JudgedChoice extends Marks, Chances {
  name: string;
  words: string;
  steps: Step[] | null;
  plies: number;
}

interface Decision {
  turn: number;
  colour: Colour;
  subject: "play" | "double" | "answer";
  position: Position;
  choices: JudgedChoice[];
  made: number | null;
  cost: number;
  grade: string;
  counts: boolean;
  is_too_close: boolean;
  is_deep: boolean;
  luck: number | null;
  why: string[];
  doubling: { action: string; verdict: string; equities: Record<string, number> } | null;
}

interface Figures {
  name: string;
  pr: number | null;
  band: string | null;
  checker_pr: number | null;
  cube_pr: number | null;
  decisions: number;
  errors: number;
  blunders: number;
  luck: number;
  result: number | null;
  result_without_luck: number | null;
}

interface Match {
  is_damaged?: true;
  table: string | null;
  id: string;
  time: string;
  rules: string;
  length: number;
  score: ByColour<number>;
  people: ByColour<string | null>;
  details: Record<string, string>;
  players: ByColour<Figures>;
  games: number;
  reviewed: number;
  is_final: boolean;
}

interface GameListing {
  rules_from_here: string;
  rules: string;
  number: number;
  score: ByColour<number>;
  winner: Colour | null;
  points: number | null;
  prs: ByColour<number | null> | null;
}

interface WholeMatch extends Match {
  warnings: string[];
  scale: number;
  formats: string[];
  game_list: GameListing[];
  worst: { game: number; index: number; decision: Decision }[];
  deep_games: number;
  is_deepening: boolean;
  engines: string[];
  is_outdated: boolean;
}

interface Review {
  match: Match;
  game: GameListing;
  decisions: Decision[] | null;
  is_final: boolean;
}

interface Imported {
  matches: { id: string; is_new: boolean; is_corrected: boolean }[];
  positions: Position[];
  failures: (Reason & { name: string })[];
}

interface MapOfRolls {
  colour: Colour;
  mean: number;
  rolls: { roll: [number, number]; words: string; equity: number }[];
}

interface Person {
  name: string;
  matches: number;
}

interface Mark {
  match: string;
  day: string;
  opponent: string;
  pr: number;
  recent_pr: number;
}

interface Progress {
  overall: Figures;
  matches: Mark[];
  kinds: { kind: string; decisions: number; pr: number; share: number }[];
  games: string[];
}

interface DrillCard {
  id: string;
  colour: Colour;
  subject: string;
  position: Position;
  turn: Turn | null;
  courses: string[];
}

interface Pile {
  total: number;
  due: number;
  card: DrillCard | null;
  next_due: string | null;
}

interface Marked {
  answer: Decision;
  original: Decision;
  match: string;
  game: number;
}
