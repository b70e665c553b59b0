// The data that the engine sends to a page. This file is generated from the Rust records, so do not edit it.
// To write it again, run `UPDATE_TYPES=1 cargo test --lib typescript`.

export type Advice = { "outlook": "winnable", plan: Array<number>, optimal: boolean,
/**
 * In a puzzle that fills cells in, a move that every solution needs. It makes a better hint than a guess.
 */
forced: number | null, } | { "outlook": "lost" } | { "outlook": "unknown" };

export type Answer = { outcome: "solved" | "unsolvable" | "stopped", verdict: string,
/**
 * The strategy, and its heuristic if it had one.
 */
method: string, notes: Array<string>, moves: Array<Move>, proof: Array<Passage>, stats: Stats, };

export type Appendix = {
/**
 * What goes after the file's last character.
 */
text: string,
/**
 * The new level's number.
 */
number: number, };

/**
 * What the file's `look` statement says of a symbol or a mark.
 */
export type AuthorsLook = { form: "peg" | "tile" | "block" | "bar" | "wall" | "crate" | "hole" | "sign" | "floor" | null, colour: string | null, label: string | null, };

/**
 * The beginning of a search, or of one of its iterations.
 */
export type Begin = { strategy: string, bound: Cost | null,
/**
 * Whether the search keeps a closed set.
 */
closes: boolean, heuristic: string | null, };

export type Box = { x: number, y: number, width: number, height: number, };

export type BundledPuzzle = { name: string, text: string, scene: Scene, group: string, };

export type CellSymbol = { name: string,
/**
 * The name as a picture writes it, in quotes if it needs them.
 */
spelling: string, look: AuthorsLook | null, };

/**
 * The reachable states, counted by their distance from the start.
 */
export type Census = { layers: Array<number>, goal_states: number, dead_ends: number, fewest_moves: number | null, farthest: Array<State>,
/**
 * Why there may be more layers.
 */
stopped: string | null, };

export type ClueMap = { name: string,
/**
 * Each cell's clue, if it has one.
 */
values: Array<string | null>,
/**
 * The way from a clue to the cells that it speaks of, if that is always the same.
 */
toward: string | null, };

export type Clues = {
/**
 * For each map of regions, each cell's region, as its first cell.
 */
regions: Array<Array<number>>, maps: Array<ClueMap>, edges: Array<EdgeClue>, };

export type Compiled = { scene: Scene, warnings: Array<Problem>, };

export type Completion = { text: string, kind: string, meaning: string | null, };

export type Completions = {
/**
 * The range that each item replaces.
 */
from: number, to: number, items: Array<Completion>, };

/**
 * A cost as a number, or as its digits if it has a fraction or a double would round it.
 */
export type Cost = number | string;

export type Counter = { name: string, min: string, max: string, };

/**
 * The numbers that stand at one end of a row or a column.
 */
export type EdgeClue = { side: "left" | "right" | "up" | "down",
/**
 * The `y` of its row, or the `x` of its column.
 */
line: number, numbers: Array<string>, };

/**
 * A heuristic's value at each node, where it has one.
 */
export type Estimates = { name: string, values: Array<string | null>, };

/**
 * A list of moves is left out if it is too long for a page.
 */
export type Findings = { sentences: ReviewSentences, solution: Array<Move> | null, fork: Fork | null,
/**
 * The cells of the needless pieces.
 */
needless: Array<number>,
/**
 * The last of these moves is the fatal one.
 */
fatal: Array<Move> | null, };

/**
 * Where two best solutions part.
 */
export type Fork = {
/**
 * How many moves they have in common at first.
 */
shared: number,
/**
 * Each of them from the start, until they meet again or end.
 */
ways: [Array<Move>, Array<Move>], rejoins: boolean, };

export type FoundLevel = { state: State,
/**
 * Each cell's fixed marks.
 */
marks: Array<Array<number>>,
/**
 * The start, as a set-up holds it.
 */
picture: string,
/**
 * The least cost, in words.
 */
distance: string,
/**
 * Whether it is no harder than the level that it was made from.
 */
is_no_harder: boolean, };

/**
 * How a state differs from the one before.
 */
export type Frame = {
/**
 * Each cell that changes, with its new symbol.
 */
changes: Array<[number, number]>, counters: Array<string>,
/**
 * Each cell where a mark is laid or lifted, with all the changing marks that then lie there.
 */
marks?: Array<[number, Array<number>]>,
/**
 * In a round where pieces slide together, the cell that each leaves and the one that it reaches.
 */
slides?: Array<[number, number]>,
/**
 * Set in a round that ends its move. That round is sent only for its slides.
 */
ends?: boolean, };

/**
 * One `goal` statement. It has either a picture or a condition.
 */
export type Goal = {
/**
 * Its author's words.
 */
text: string | null, condition?: string, picture?: GoalPicture,
/**
 * The number of places in which a pattern can lie, if there are several. The picture shows the first.
 */
ways?: number, };

/**
 * It has the fields of a state, so that a page can draw it as one.
 */
export type GoalPicture = {
/**
 * The symbol that each cell must hold, or none where anything will do.
 */
cells: Array<number | null>, counters: Array<string>,
/**
 * The changing marks that must lie in each cell, if the puzzle has any.
 */
marks?: Array<Array<number>>,
/**
 * Those that must not.
 */
lifted?: Array<Array<number>>, };

/**
 * A file's `graph`. A state has one cell, which holds the number of a node.
 */
export type Graph = {
/**
 * Their names, cut if they are long.
 */
nodes: Array<string>, links: Array<GraphLink>,
/**
 * The file's own heuristics.
 */
heuristics: Array<Estimates>, wide: Layout, tall: Layout, };

export type GraphLink = { cost: Cost,
/**
 * A link with two moves goes both ways.
 */
moves: Array<number>, labels: Array<string>, };

/**
 * What the search sends before its reply.
 */
export type HarderEvent = { "event": "begun", seconds: number, } | { "event": "standing", words: string, harvest: HarderLevels, };

export type HarderLevels = { offers: Array<FoundLevel>, notes: Array<string>, };

export type Hover = { text: string,
/**
 * It is a drawing or a statement. Otherwise it is a sentence, with its code in backticks.
 */
verbatim: boolean, };

export type Layout = { frame: Box, nodes: Array<Box>,
/**
 * Each link's start, control point and end.
 */
curves: Array<[[number, number], [number, number], [number, number]]>,
/**
 * Where each link's cost is written.
 */
costs: Array<Box>, };

export type LegalMove = { id: number, label: string, cost: Cost,
/**
 * The cells under the rule's pattern, as it is written.
 */
matched: Array<number>,
/**
 * What its follow-ups pass through. Only a solution's moves have these.
 */
between?: Array<Frame>,
/**
 * Each cell that changes, with its new symbol.
 */
changes: Array<[number, number]>, counters: Array<string>,
/**
 * Each cell where a mark is laid or lifted, with all the changing marks that then lie there.
 */
marks?: Array<[number, Array<number>]>,
/**
 * In a round where pieces slide together, the cell that each leaves and the one that it reaches.
 */
slides?: Array<[number, number]>,
/**
 * Set in a round that ends its move. That round is sent only for its slides.
 */
ends?: boolean,
/**
 * The way that the piece goes.
 */
direction: string | null,
/**
 * The cells where a click means this move.
 */
handles: Array<number>,
/**
 * Where each part of the piece goes, and after those what it pushes aside.
 */
carried: Array<[number, number]>,
/**
 * The cells that the front of the piece reaches.
 */
targets: Array<number>, };

export type Level = { number: number, title: string | null, };

/**
 * What a page knows a level by when an edit has changed its number.
 */
export type LevelIdentity = { title: string | null, picture: string, };

export type Levels = { count: number, has_start: boolean,
/**
 * The levels around the chosen one.
 */
near: Array<Level>,
/**
 * How many come before those. A level that was added behind a pack has another number in its own file.
 */
skipped: number, identities: Array<LevelIdentity>, pack_checksum: number | null, };

export type Link = {
/**
 * The rule file's name.
 */
name: string, source: Source, view: LinkedView, };

export type LinkedMethod = { strategy: string, heuristic: string | null, max_depth: number | null, };

export type LinkedView = { tab: Tab,
/**
 * Only the game is shown.
 */
play_only: boolean,
/**
 * For the Solve tab.
 */
solver: LinkedMethod | null,
/**
 * For the Search tab, where two run side by side.
 */
watched: Array<LinkedMethod>, };

/**
 * How a picture writes a symbol that stands on a mark.
 */
export type MarkedSpelling = { symbol: number, mark: number, spelling: string, };

export type Marks = { names: Array<string>, looks: Array<AuthorsLook | null>,
/**
 * Each cell's fixed marks.
 */
under: Array<Array<number>>,
/**
 * The marks that rules lay or lift. A state says where they lie.
 */
changing: Array<number>,
/**
 * Whether a level can hold any symbol on any marks, and not only those that have a spelling.
 */
takes_brackets: boolean, spellings: Array<MarkedSpelling>, };

/**
 * A better place to join the two halves of a bidirectional search.
 */
export type Meeting = {
/**
 * The id of the state among the successors.
 */
successor: number,
/**
 * Its id in the other half, where a goal may not have one yet.
 */
twin: number | null, cost: Cost, };

export type Move = { id: number, label: string, cost: Cost,
/**
 * The cells under the rule's pattern, as it is written.
 */
matched: Array<number>,
/**
 * What its follow-ups pass through. Only a solution's moves have these.
 */
between?: Array<Frame>,
/**
 * Each cell that changes, with its new symbol.
 */
changes: Array<[number, number]>, counters: Array<string>,
/**
 * Each cell where a mark is laid or lifted, with all the changing marks that then lie there.
 */
marks?: Array<[number, Array<number>]>,
/**
 * In a round where pieces slide together, the cell that each leaves and the one that it reaches.
 */
slides?: Array<[number, number]>,
/**
 * Set in a round that ends its move. That round is sent only for its slides.
 */
ends?: boolean, };

export type OpenedPack = {
/**
 * The rules, with the pack's levels.
 */
text: string,
/**
 * The pack's first level, unless that is the file's default.
 */
level: number | null,
/**
 * Says which rules were taken, and what was left out.
 */
note: string, };

export type Opening = { strategies: Array<Strategy>, puzzle: ServedPuzzle,
/**
 * Whether the command line named the puzzle.
 */
asked: boolean,
/**
 * Whether it named another, which is not shown without the address's secret.
 */
withheld: boolean,
/**
 * It differs each time that the command is run.
 */
run: string, };

/**
 * One paragraph of a proof.
 */
export type Passage = { text: string,
/**
 * What to write in each cell, if the paragraph comes with a picture of the board.
 */
cells: Array<string> | null, };

export type Pencil = {
/**
 * The symbols that rules write.
 */
symbols: Array<number>,
/**
 * The cells of the start that can be written in.
 */
cells: Array<number>, };

/**
 * A range of the editor's text, in the UTF-16 units that a page counts.
 */
export type Place = { from: number, to: number, label: string, };

export type Position = { state: State,
/**
 * The state before the last move.
 */
before: State,
/**
 * What the last move's follow-ups passed through.
 */
between: Array<Frame>,
/**
 * The moves that were played, if the page asked to retrace them.
 */
made: Array<Move>, moves: Array<LegalMove>,
/**
 * Whether there are more legal moves than a page is sent.
 */
has_more_moves: boolean, cost: Cost, goal: boolean, };

export type Problem = { message: string, hint: string | null, warning: boolean,
/**
 * Only a problem in the editor's own text has a place.
 */
place: Place | null, };

export type Replay = { scene: Scene, events: Array<SearchEvent>, answer: Answer, };

export type Review = { "findings": Findings } | { "proof": Answer } | { "stopped": string };

/**
 * A sentence on each topic of a review.
 */
export type ReviewSentences = { cost: string, uniqueness: string, pieces: string, rules: string, lost: string,
/**
 * It is left out if the sentence on lost states says it all.
 */
fatal: string | null, };

/**
 * A compiled puzzle, as far as drawing needs it.
 */
export type Scene = { title: string,
/**
 * The paragraphs of the file's opening comment.
 */
about: Array<string>, level: Level | null, shape: "line" | "ring" | "grid" | "torus" | "triangle" | "hex", width: number, height: number,
/**
 * Each cell's coordinates.
 */
points: Array<[number, number]>, symbols: Array<CellSymbol>,
/**
 * What the file's first map holds under each cell, leaving aside those that are among the clues.
 */
map: Array<string> | null, clues: Clues,
/**
 * How moves are written in, if it is a pencil puzzle.
 */
pencil: Pencil | null, marks: Marks | null, scenery: Scenery,
/**
 * How its marks look, if it is a PuzzleScript game.
 */
sprites?: Sprites,
/**
 * The file's graph, unless it is too large to draw.
 */
graph: Graph | null,
/**
 * A sentence that says so if it is.
 */
undrawn: string | null, counters: Array<Counter>, params: Array<[string, string]>, start: State, goals: Array<Goal>,
/**
 * The directions of a puzzle that is played by direction alone.
 */
steering: Array<string>, heuristics: Array<string>, };

export type Scenery = {
/**
 * The cells that a goal wants a piece in, each with its symbol.
 */
wanted: Array<[number, number]>,
/**
 * Moves only fill blanks, so what the start holds is given.
 */
fills: boolean,
/**
 * Whether the even or the odd columns, and rows, hold the rooms. The others hold only walls and openings.
 */
rooms: [number, number] | null,
/**
 * The symbols that a piece leaves behind it for good.
 */
trails: Array<number>,
/**
 * Each cell's box.
 */
boxes: Array<number> | null,
/**
 * A move carries the ends of a line round to each other.
 */
circles: boolean, tubes: Tubes | null, };

export type SearchEvent = { "event": "begin" } & Begin | { "event": "step" } & Step | { "event": "cut" } | { "event": "progress", stats: Stats, };

export type SearchNode = { id: number, state: State, depth: number, g: Cost, h: Cost | null, f: Cost | null, };

export type ServedPuzzle = { name: string, text: string, setup: Setup, };

/**
 * A set-up whose numbers are strings, as the page's inputs hold them. Drafts and links store it.
 */
export type Setup = { params: Record<string, string>, start: string | null, goal: string | null,
/**
 * Counted from 1. It is left out for the default, so that one puzzle has one set-up.
 */
level?: number,
/**
 * The name of the served pack whose levels stand in for the file's.
 */
pack?: string, };

export type Source = { text: string, setup: Setup, };

export type Sprites = { backdrop: number,
/**
 * By mark, the layer that it is drawn in.
 */
layers: Array<number>,
/**
 * By mark, five rows of five pixels. One without a colour shows what lies under it.
 */
pixels: Array<Array<number | null>>, };

export type State = {
/**
 * Each cell's symbol. A page draws a goal's picture as a state too, and only that has nulls.
 */
cells: Array<number | null>, counters: Array<string>,
/**
 * Each cell's changing marks, if the puzzle has any.
 */
marks?: Array<Array<number>>, };

/**
 * The work that a search has done.
 */
export type Stats = { generated: number, visited: number, expanded: number, max_depth: number, seconds: number, };

/**
 * The taking of one node from the frontier.
 */
export type Step = { taken: SearchNode, goal: boolean, backward: boolean, successors: Array<Successor>,
/**
 * The ids of the frontier's first entries, in the order in which they will be taken.
 */
frontier: Array<number>, frontier_size: number, stats: Stats,
/**
 * The id and `f` of each of those entries whose `f` has been backed up above `g + h`.
 */
raised: Array<[number, Cost]>,
/**
 * Its cells in the table of steps: the state taken, `g`, `h`, `f`, the frontier and the closed set.
 */
row: [string, string, string, string, string, string],
/**
 * The entries at depth 0. A backward search starts from goals, which were never sent as successors.
 */
roots: Array<SearchNode>, meeting?: Meeting, };

export type Strategy = { name: string,
/**
 * Whether it uses a heuristic.
 */
informed: boolean, };

export type Successor = { move: string, fate: string, id: number, state: State, depth: number, g: Cost, h: Cost | null, f: Cost | null, };

export type Tab = "setup" | "solve" | "play" | "search" | "states" | "review";

export type Tubes = {
/**
 * The cells of each, from the bottom up.
 */
cells: Array<Array<number>>,
/**
 * Whether a move can take several things at once, as if they were a liquid.
 */
pours: boolean, };
