// Decides what a puzzle looks like, from its shape and symbols alone.

/** @import { Scene } from "./types.js" */

/**
 * @typedef {object} Piece How a symbol is drawn.
 * @property {"none" | "peg" | "tile" | "block" | "light" | "wall" | "crate" | "figure" | "word"} form
 * @property {string} text
 * @property {string} fill
 * @property {boolean} [dark] Whether its text is dark, on a pale fill.
 */

/** @typedef {"holes" | "lights" | "tray" | "floor" | "chequered" | "plain"} Surface */

/** The side of a cell, in drawing units. */
export const CELL = 40;

const COLOURS = ["#2f6fde", "#d6452f", "#1b8a5a", "#8a4fd0", "#b8690a", "#0c8296", "#c23b84", "#5f7a16"];
const MORE_COLOURS = ["#44519e", "#8f4a2b", "#3d7068", "#7a3566", "#56657a", "#9a7b00"];
const LIGHTS = ["#39445c", "#ffd23f", "#5fd4ff", "#ff8fb8", "#8fe58a"];

/** @type {Map<string, [fill: string, dark: boolean]>} */
const COLOUR_INITIALS = new Map([
  ["R", ["#d6452f", false]],
  ["B", ["#2f6fde", false]],
  ["G", ["#1b8a5a", false]],
  ["Y", ["#ffd23f", true]],
  ["O", ["#ff9a3c", true]],
  ["W", ["#ffffff", true]],
]);

// The variation selector keeps a system from drawing these as emoji.
const CHESSMEN = new Map(Object.entries({ Q: "♛\ufe0e", K: "♚\ufe0e", N: "♞\ufe0e" }));

/** @param {string} name */
const isNumber = (name) => /^-?\d+$/.test(name);

/** @param {string} text */
export const lengthOf = (text) => [...text].length;

/** @param {number} index */
function colour(index) {
  const all = [...COLOURS, ...MORE_COLOURS];
  return all[index % all.length];
}

/**
 * @param {Scene} scene
 * @param {string[]} names Every symbol but the blank.
 * @returns {Surface}
 */
function surfaceOf(scene, names) {
  const hasBlank = scene.start.cells.some((symbol) => symbol !== null && scene.symbols[symbol].name === "_");
  const dimmable = names.includes("0") && names.every((name) => isNumber(name) && LIGHTS[Number(name)]);
  if (scene.graph || scene.undrawn || names.some((name) => !isNumber(name) && lengthOf(name) > 3))
    return "plain";
  if (dimmable && !hasBlank && (names.length < scene.points.length || names.length === 2)) return "lights";
  if (names.includes("#") || names.includes("@")) return "floor";
  if (scene.shape === "triangle" || scene.shape === "ring") return "holes";
  if (names.length > 0 && names.every(isNumber)) return "tray";
  if (scene.shape === "line" || names.every((name) => name === "o")) return "holes";
  return names.every((name) => CHESSMEN.has(name) || name === "x") ? "chequered" : "tray";
}

/**
 * The points that each symbol covers at the start, leaving out blanks and walls.
 * @param {Scene} scene
 */
function startingPieces({ start, symbols, points }) {
  /** @type {Map<string, number[][]>} */
  const pieces = new Map(symbols.map(({ name }) => [name, []]));
  start.cells.forEach(
    (symbol, cell) => symbol !== null && pieces.get(symbols[symbol].name)?.push(points[cell]),
  );
  return new Map([...pieces].filter(([name, covered]) => covered.length > 0 && !["_", "#"].includes(name)));
}

/** @param {number[][]} points */
function isOneClump(points) {
  const all = new Set(points.map(String));
  const reached = new Set([`${points[0]}`]);
  for (const point of reached) {
    const [x, y] = point.split(",").map(Number);
    for (const next of [`${x + 1},${y}`, `${x - 1},${y}`, `${x},${y + 1}`, `${x},${y - 1}`])
      if (all.has(next)) reached.add(next);
  }
  return reached.size === all.size;
}

/**
 * Whether symbols that touch are parts of one piece. Letters that are strewn about are loose things of one kind.
 * @param {Map<string, number[][]>} pieces
 * @param {Surface} surface
 */
function areBulky(pieces, surface) {
  const letters = [...pieces].flatMap(([name, points]) => (/^\p{L}$/u.test(name) ? [points] : []));
  const strewn = letters.filter((points) => !isOneClump(points));
  if (surface === "floor") return strewn.length === 0 && letters.some((points) => points.length > 2);
  return pieces.has("<") || pieces.has("^") || 2 * strewn.length <= letters.length;
}

/**
 * @param {string} name
 * @param {string[]} names Every symbol but the blank, in order.
 * @param {{surface: Surface, bulky: boolean, byInitials: boolean}} style
 * @returns {Piece}
 */
function pieceOf(name, names, { surface, bulky, byInitials }) {
  const rank = names.indexOf(name);
  if (name === "_") return { form: "none", text: "", fill: "" };
  if (surface === "plain") return { form: "word", text: name, fill: "#e4ecfd", dark: true };
  if (surface === "lights") {
    return {
      form: "light",
      text: names.length > 2 ? name : "",
      fill: LIGHTS[Number(name)],
      dark: name !== "0",
    };
  }
  if (name === "#") return { form: "wall", text: "", fill: "#56657a" };
  if (name === "$") return { form: "crate", text: "", fill: "#dfa253" };
  if (surface === "chequered")
    return { form: "figure", text: CHESSMEN.get(name) ?? "•", fill: "", dark: true };
  if (name === "o" && !names.includes("p")) return { form: "peg", text: "", fill: colour(bulky ? rank : 0) };
  if (name === "x" && bulky) return { form: "wall", text: "", fill: "#56657a" };

  const round = surface === "holes" || (surface === "floor" && !bulky);
  if (isNumber(name)) {
    // A sorted board shows as an even run of colour.
    const hue = 215 - (175 * rank) / Math.max(names.length - 1, 1);
    return { form: round ? "peg" : "tile", text: name, fill: `hsl(${hue} 78% 80%)`, dark: true };
  }
  const named = byInitials ? COLOUR_INITIALS.get(name) : undefined;
  // The two ends of a piece drawn as `<>` or `^v` share a colour.
  const head = { ">": "<", v: "^" }[name] ?? name;
  const [fill, dark] = named ?? [colour(names.includes(head) ? names.indexOf(head) : rank), false];
  return { form: round ? "peg" : bulky ? "block" : "tile", text: name, fill, dark };
}

/**
 * Each cell's centre, for a board whose corner is at the origin.
 * @param {Scene} scene
 * @param {number} cellWidth
 * @returns {[number, number][]}
 */
function centresOf({ shape, width, points }, cellWidth) {
  if (shape === "triangle") {
    return points.map(([x, y]) => [(x + (width - y) / 2) * cellWidth, CELL * (0.5 + y * 0.866)]);
  }
  if (shape === "ring" && width > 2) {
    const radius = (cellWidth * 0.53) / Math.sin(Math.PI / width);
    return points.map(([x]) => {
      const angle = (2 * Math.PI * x) / width;
      return [cellWidth / 2 + radius * (1 + Math.sin(angle)), CELL / 2 + radius * (1 - Math.cos(angle))];
    });
  }
  return points.map(([x, y]) => [(x + 0.5) * cellWidth, (y + 0.5) * CELL]);
}

export class Look {
  /** @param {Scene} scene */
  constructor(scene) {
    const names = scene.symbols.map(({ name }) => name).filter((name) => name !== "_");
    names.sort(new Intl.Collator("en", { numeric: true }).compare);
    this.scene = scene;
    this.surface = surfaceOf(scene, names);
    const blank = scene.symbols.findIndex(({ name }) => name === "_");
    /** The blank's symbol, if the puzzle has one. */
    this.blank = blank < 0 ? null : blank;
    const symbolsByName = new Map(scene.symbols.map(({ name }, symbol) => [name, symbol]));
    /** The symbols in an order that does not depend on where the start has them. */
    this.order = ["_", ...names].flatMap((name) => symbolsByName.get(name) ?? []);
    const started = startingPieces(scene);
    const hasRoom = scene.shape === "grid" && names.length > 3 && scene.start.cells.includes(blank);
    const style = {
      surface: this.surface,
      bulky: hasRoom && areBulky(started, this.surface),
      byInitials: (started.size > 1 ? [...started.keys()] : names).every((name) => COLOUR_INITIALS.has(name)),
    };
    this.pieces = scene.symbols.map(({ name }) => pieceOf(name, names, style));
    /** Each cell's mark. */
    this.marks = scene.marks?.under ?? scene.points.map(() => null);
    const longest = names.reduce((most, name) => Math.max(most, lengthOf(name)), 0);
    this.cellWidth = this.surface === "plain" ? 22 + 10.5 * Math.min(longest, 24) : CELL;
    this.centres = centresOf(scene, this.cellWidth);
    this.cellsByPoint = new Map(scene.points.map((point, cell) => [`${point}`, cell]));
  }

  /**
   * The cell at an offset from another, if there is one.
   * @param {number} cell
   * @param {number} dx
   * @param {number} dy
   */
  beside(cell, dx, dy) {
    const [x, y] = this.scene.points[cell];
    return this.cellsByPoint.get(`${x + dx},${y + dy}`);
  }

  /**
   * Whether a cell and its neighbour at that offset hold parts of one piece.
   * @param {(number | null)[]} cells
   * @param {number} cell
   * @param {number} dx
   * @param {number} dy
   */
  joins(cells, cell, dx, dy) {
    const symbol = cells[cell];
    if (symbol === null || this.pieces[symbol].form !== "block") return false;
    const other = cells[this.beside(cell, dx, dy) ?? -1] ?? null;
    if (other === null) return false;
    const [first, second] = (dx + dy > 0 ? [symbol, other] : [other, symbol]).map((s) => this.pieces[s].text);
    if ("<>^v".includes(first)) return first + second === (dy === 0 ? "<>" : "^v");
    return symbol === other;
  }
}
