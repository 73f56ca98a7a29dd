// The pages' global types. `make lint` generates api.d.ts from the server's OpenAPI document.

type Schemas = import("./api.js").components["schemas"];
type Paths = import("./api.js").paths;

type Child = import("preact").ComponentChildren;
type ByColour<T> = Record<Colour, T>;
/** "1" to "24" as White counts, or a bar or yard, like "white-bar" or "black-off". */
type Place = string;
/** The checkers in each place, from the bottom up, as "w" and "b". */
type Stacks = Record<Place, string>;

/** A method and a path under /api, like "GET /tables/{key}". */
type Route = keyof Operations;
type Operations = {
  [Each in AnyOperation as Each["route"]]: Each["operation"];
};
type AnyOperation = {
  [Path in keyof Paths]: Path extends `/api${infer Rest}`
    ? {
        [Method in "get" | "post" | "patch" | "delete"]: Paths[Path][Method] extends object
          ? { route: `${Uppercase<Method>} ${Rest}`; operation: Paths[Path][Method] }
          : never;
      }["get" | "post" | "patch" | "delete"]
    : never;
}[keyof Paths];

/** A route's parameters by name, those of its path and of its query alike, and its `body`. */
type Inputs<R extends Route> = InputsOf<Operations[R]>;
// Route by route, or tsc would intersect every route's parameters with every other's body.
type InputsOf<Operation> = Operation extends object
  ? ParametersIn<Operation, "path"> & ParametersIn<Operation, "query"> & BodyOf<Operation>
  : never;
type ParametersIn<Operation, Where extends string> = Operation extends {
  parameters: { [_ in Where]?: infer Found extends object };
}
  ? Found
  : {};
type BodyOf<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? { body: Content extends { "application/json": infer Json } ? Json : Blob }
  : {};

/** What a route answers when it succeeds. */
type Output<R extends Route> = Operations[R] extends { responses: infer All }
  ? All[keyof All & (200 | 201 | 204)] extends { content: { "application/json": infer Json } }
    ? Json
    : null
  : never;

type Call = Schemas["CallView"];
type Chances = Pick<JudgedPlay, "win" | "wins" | "losses" | "match_win">;
type Change = Schemas["Change"];
type Choice = Schemas["Edge"];
type Colour = Schemas["Colour"];
type Decision = Schemas["DecisionView"];
type DrillCard = Schemas["CardView"];
type Exercise = Schemas["ExerciseView"];
type Figures = Schemas["Performance"];
type Game = Schemas["GameView"];
type GameListing = Schemas["GameListing"];
type IdentifiedPosition = Schemas["IdentifiedPosition"];
type Invitation = Schemas["InvitationView"];
type JudgedCube = Schemas["JudgedCube"];
type JudgedPlay = Schemas["JudgedPlay"];
type Listing = Schemas["ListingView"];
type Marks = Pick<JudgedPlay, "equity" | "cost" | "grade">;
type Match = Schemas["MatchListing"];
type Options = Schemas["Options"];
type PastTurn = Schemas["PastTurn"];
type Play = Pick<PastTurn, "steps" | "in_points" | "in_lines">;
type Position = Schemas["PositionView"];
type Result = Schemas["ResultView"];
type Rules = Schemas["RulesView"];
type SealedDice = Schemas["DiceView"];
type SeriesResult = Schemas["SeriesResultView"];
type Setup = Schemas["SetupView"];
type Stakes = Schemas["StakesView"];
type Standing = Schemas["Standing"];
type Step = Schemas["StepView"];
/** `received` is when this page got it, by the page's own clock. */
type Table = Schemas["TableView"] & { received?: number };
type Turn = Schemas["TurnView"];
type WholeMatch = Schemas["WholeMatch"];
