// The shapes that the server sends, as `web/views` defines them.

type Colour = "white" | "black";
type ByColour<T> = Record<Colour, T>;
/** "1" to "24" as White counts, or a bar or yard, like "white-bar" or "black-off". */
type Place = string;
/** The checkers in each place, from the bottom up, as "w" and "b". */
type Stacks = Record<Place, string>;
type Child = import("preact").ComponentChildren;

interface Rules {
  name: string;
  stakes: number[];
  numbered_in_lines: boolean;
  has_cube: boolean;
  has_bar: boolean;
  has_pins: boolean;
  is_parallel: boolean;
  is_rotation: boolean;
  house: Record<string, { words: string[]; usual: string }>;
  tracks: ByColour<Place[]>;
  lines: Record<Place, string>;
  start: Stacks;
}

interface Standing {
  pips: number;
  loss: number;
  rung: { ending: string; points: number; checkers: number; pips: number } | null;
}

interface Step {
  source: number;
  target: number;
  die: number;
  hit: boolean;
}

interface Choice extends Step {
  stage: number;
}

interface Turn {
  colour: Colour;
  roll: [number, number];
  dice: number[];
  position: string;
  stages: { steps: Choice[]; standings: ByColour<Standing> }[];
}

interface Play {
  steps: Step[];
  in_points: string;
  in_lines: string;
}

interface PastTurn extends Play {
  colour: Colour;
  roll: [number, number];
  dice: number[];
  standings: ByColour<Standing>;
}

interface Marks {
  equity: number;
  cost: number;
  grade: string;
}

interface Chances {
  win: number;
  wins: Record<string, number>;
  losses: Record<string, number>;
  match_win: number | null;
}

interface JudgedPlay extends Play, Marks, Chances {
  place: number;
  is_own: boolean;
  why: string[];
}

interface JudgedCube extends Chances {
  courses: (Marks & { kind: string })[];
  action: string | null;
  verdict: string | null;
}

interface Cube {
  value: number;
  owner: Colour | null;
}

interface Call {
  turn: number;
  colour: Colour;
  call: "double" | "take" | "pass" | "beaver";
  cube: Cube;
}

interface Seat {
  name: string;
  level: string | null;
}

interface Setup {
  rules: string;
  seats: ByColour<Seat>;
  to_points: number | null;
  to_games: number | null;
  cube: boolean;
  jacoby: boolean;
  beavers: boolean;
  raccoons: boolean;
  automatic_doubles: number;
  cube_limit: number | null;
  start?: string | null;
  live?: { clock: string | null; hints: boolean; is_public: boolean; seat?: Colour | null } | null;
}

interface Result {
  winner: Colour | null;
  points: number;
  ending: string | null;
  cube: number;
  passed: boolean;
  jacoby: boolean;
}

interface Game {
  number: number;
  rules: Rules;
  is_set_up: boolean;
  opening: [number, number][];
  starter: Colour;
  start: Stacks;
  standings: ByColour<Standing>;
  score: ByColour<number>;
  cube: Cube | null;
  is_crawford: boolean;
  jacoby: boolean;
  turns: PastTurn[];
  calls: Call[];
  result: Result | null;
  helps: string[];
  automatic_from: number | null;
}

interface Table {
  id: string;
  version: number;
  setup: Setup;
  game: Game;
  score: ByColour<number>;
  is_over: boolean;
  awaited: Colour | null;
  due: "roll" | "play" | "cube_answer" | "offer_answer" | null;
  cube_choices: string[];
  possible_points: number[];
  turn: Turn | null;
  offer: number | null;
  refused: { expected: number | null } | null;
  who_may_undo: Colour[];
  is_race: boolean;
  roll: [number, number] | null;
  clock: { reserves: ByColour<number>; delay: number } | null;
  forfeit: { colour: Colour; kind: string } | null;
  away: Partial<ByColour<boolean>>;
  sayings: Partial<ByColour<{ phrase: string; time: number }>>;
  /** By this page's own clock. */
  received?: number;
}

interface Invitation {
  id: string;
  setup: Setup;
  seal: string;
  free_seats: Colour[];
}

interface SealedDice {
  seal: string;
  salts: string[];
  seed: string | null;
  is_repeat: boolean;
  games: {
    starter: Colour;
    opening: number[][];
    plays_the_opening: boolean;
    is_set_up: boolean;
    rolls: number[][];
  }[];
}

interface Listing {
  is_damaged?: true;
  table: string;
  setup: Setup;
  number: number;
  time: string;
  turns: number;
  result: Result | null;
  score: ByColour<number>;
  helps: string[];
  is_open: boolean;
}

interface Exercise {
  name: string;
  rules: Rules;
  board: Stacks;
  turn: Turn;
  right_stages: number[];
  answer: Step[];
  shows_route: boolean;
  shows_ladder: boolean;
}

interface Options {
  url: string | null;
  phrases: string[];
  rules: Rules[];
  levels: string[];
  usual_rules: string;
  usual_level: string;
  longest_name: number;
  longest_series: number;
  languages: Record<string, string>;
  lessons: string[];
  games_with_lessons: string[];
}

interface Reason {
  code: string;
  message: string;
}
