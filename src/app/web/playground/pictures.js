// Writes a drawn board as `--start` and `--goal` read it, and reads it back.

/** @import { Scene, State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/**
 * @typedef {object} Drawn A board with all its marks, the fixed ones too.
 * @property {State["cells"]} cells
 * @property {number[][]} marks Those that lie in each cell.
 * @property {number[][]} lifted Those that a goal wants gone from each cell.
 */

/** @typedef {Pick<Scene, "width" | "height" | "points">} Layout */

/** Ends a start that has no fixed marks, which would otherwise get its level's. src/app/api/source.rs reads it. */
const WITHOUT_MARKS = " // without marks";

/** @param {Scene} scene */
export const hasRows = ({ shape }) => shape === "grid" || shape === "torus";

/** @param {Scene} scene */
export const isRectangular = ({ shape }) => shape !== "triangle" && shape !== "hex";

/** @type {(look: Look, start: State) => Drawn} */
export const drawnStart = (look, start) => ({
  cells: [...start.cells],
  marks: start.cells.map((_, cell) => look.marksAt(start, cell)),
  lifted: start.cells.map(() => []),
});

/** @type {(goal: State & {lifted?: number[][]}) => Drawn} */
export function drawnGoal({ cells, marks, lifted }) {
  return structuredClone({
    cells,
    marks: marks ?? cells.map(() => []),
    lifted: lifted ?? cells.map(() => []),
  });
}

/**
 * The marks of a drawn board, parted into those that a state holds and those that lie under every state.
 * @param {Look} look
 * @param {Drawn} drawn
 */
export function partMarks({ scene }, { marks }) {
  const changes = (/** @type {number} */ mark) => scene.marks?.changing.includes(mark);
  return {
    changing: marks.map((laid) => laid.filter(changes)),
    fixed: marks.map((laid) => laid.filter((mark) => !changes(mark))),
  };
}

/**
 * The alias for a symbol on just these marks, if there is one.
 * @param {Look} look
 * @param {number | null} symbol
 * @param {number[]} marks
 */
export const aliasOf = ({ scene }, symbol, marks) =>
  marks.length === 1
    ? scene.marks?.spellings.find((it) => it.symbol === symbol && it.mark === marks[0])?.spelling
    : undefined;

/**
 * @param {Look} look
 * @param {Drawn} drawn
 * @param {"start" | "goal"} which Only a start lays marks by aliases.
 */
export function pictureOf(look, { cells, marks, lifted }, which) {
  const { scene, cellsByPoint } = look;
  /** @type {(word: string, some: number[]) => string} */
  const clause = (word, some) =>
    some.length > 0 ? ` ${word} ${some.map((mark) => scene.marks?.names[mark]).join(" ")}` : "";
  /** @type {(x: number, y: number) => string} */
  const spell = (x, y) => {
    const cell = cellsByPoint.get(`${x},${y}`);
    if (cell === undefined) return "-";
    const symbol = cells[cell];
    const alias = which === "start" && aliasOf(look, symbol, marks[cell]);
    const name = symbol === null ? "?" : scene.symbols[symbol].spelling;
    const clauses = clause("on", marks[cell]) + clause("off", lifted[cell]);
    return alias || (clauses ? `(${name}${clauses})` : name);
  };
  const row = (/** @type {number} */ y) => {
    const side = scene.shape === "hex" ? (scene.width + 1) / 2 : 1;
    const first = scene.shape === "hex" ? Math.max(y + 1 - side, 0) : 0;
    const end = look.isStaggered ? Math.min(y + side, scene.width) : scene.width;
    return Array.from({ length: end - first }, (_, x) => spell(first + x, y)).join(" ");
  };
  // Without a final slash, one row or column of a grid could be folded into several.
  const end = (scene.height === 1 || scene.width === 1) && hasRows(scene) ? "/" : "";
  return Array.from({ length: scene.height }, (_, y) => row(y)).join("/") + end;
}

/**
 * @param {Look} look
 * @param {Drawn} drawn
 */
export function startPicture(look, drawn) {
  const { names = [], changing = [] } = look.scene.marks ?? {};
  const lacksMarks = names.length > changing.length && partMarks(look, drawn).fixed.flat().length === 0;
  return pictureOf(look, drawn, "start") + (lacksMarks ? WITHOUT_MARKS : "");
}

const CELL_TEXT =
  /\((?<inner>'[^']*'|"[^"]*"|\S+)(?: on (?<on>[^)]+?))?(?: off (?<off>[^)]+))?\)|'[^']*'|"[^"]*"|[^\s/]+|\//g;

/**
 * Reads back what `pictureOf` wrote, for a board that the rules refuse and the engine therefore cannot describe.
 * @param {Look} look
 * @param {string | null} picture
 * @returns {Drawn & {layout: Layout} | undefined} Nothing if it is no picture of such a board.
 */
export function readPicture({ scene }, picture) {
  /** @type {Map<string, {symbol: number | null, mark?: number}>} */
  const meanings = new Map([["?", { symbol: null }]]);
  scene.symbols.forEach(({ spelling }, symbol) => meanings.set(spelling, { symbol }));
  for (const marked of scene.marks?.spellings ?? []) meanings.set(marked.spelling, marked);
  const numbered = (/** @type {string | undefined} */ names) =>
    names?.split(" ").map((name) => scene.marks?.names.indexOf(name) ?? -1) ?? [];
  /** @type {Drawn} */
  const drawn = { cells: [], marks: [], lifted: [] };
  /** @type {Layout} */
  const layout = { width: 0, height: 0, points: [] };
  let [x, y] = [0, 0];
  for (const { 0: text, groups = {} } of picture?.replace(WITHOUT_MARKS, "").matchAll(CELL_TEXT) ?? []) {
    [x, y] = text === "/" ? [0, y + 1] : [x + 1, y];
    if (text === "/") continue;
    [layout.width, layout.height] = [Math.max(layout.width, x), y + 1];
    if (text === "-") continue;
    layout.points.push([x - 1, y]);
    const [meaning, on, off] = [
      meanings.get(groups.inner ?? text),
      numbered(groups.on),
      numbered(groups.off),
    ];
    if (!meaning || [...on, ...off].includes(-1)) return undefined;
    drawn.cells.push(meaning.symbol);
    drawn.marks.push(meaning.mark === undefined ? on : [meaning.mark, ...on]);
    drawn.lifted.push(off);
  }
  if (drawn.cells.length === 0) return undefined;
  if (isRectangular(scene) && y > 0 === hasRows(scene)) return { ...drawn, layout };
  const { width, height, points } = scene;
  return drawn.cells.length === points.length ? { ...drawn, layout: { width, height, points } } : undefined;
}
