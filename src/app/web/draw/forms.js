// Decides how each symbol is drawn: as its `look` says, and otherwise as the puzzle's shape and symbols suggest.

import { lengthOf } from "./dom.js";
import { INITIALS, NAMED_PAINTS, dealtPaint, gradedPaint, liquidPaint } from "./palette.js";

/** @import { AuthorsLook, Scene } from "./types.js" */

/**
 * @typedef {object} Piece How a symbol is drawn.
 * @property {NonNullable<AuthorsLook["form"]> | "none" | "light" | "word" | "shade" | "liquid"} form
 * @property {string} text
 * @property {string} fill
 * @property {boolean} [dark] Whether its text is dark, on a pale fill.
 * @property {number} [share] Its rank among the symbols of its form, up to 1. It is a bar's length.
 */

/** @typedef {"holes" | "lights" | "tray" | "floor" | "chequered" | "paper" | "posts" | "tubes" | "plain"} Surface */

/** @typedef {{surface: Surface, bulky: boolean, byInitials: boolean, taken: Set<string>, uncoloured: string[]}} Style */

const LIGHTS = ["#39445c", "#ffd23f", "#5fd4ff", "#ff8fb8", "#8fe58a"];

/** The fills of forms that are known by their shape, and so carry no letter. @type {Record<string, string | undefined>} */
const UNLETTERED = { wall: "#56657a", crate: "#dfa253", hole: "#222a3a", floor: "#c9bfa5", shade: "#222a3a" };

// The variation selector keeps a system from drawing these as emoji.
const CHESSMEN = new Map(Object.entries({ Q: "♛\ufe0e", K: "♚\ufe0e", N: "♞\ufe0e" }));

const STAR = "★";

/** @param {string} name */
const isNumber = (name) => /^-?\d+$/.test(name);

/**
 * A label that fits on a piece. A longer one goes in the legend.
 * @param {AuthorsLook | null | undefined} look
 */
export const shortLabel = (look) => (look?.label && lengthOf(look.label) <= 2 ? look.label : undefined);

/**
 * Whether all but bars lies on the bottom row.
 * @param {Scene} scene
 */
const holdsOnlyStacks = ({ start, symbols, points, height }) =>
  start.cells.every((symbol, cell) => {
    const { name, look } = symbols[symbol ?? 0];
    return name === "_" || look?.form === "bar" || points[cell][1] === height - 1;
  });

/**
 * @param {Scene} scene
 * @param {string[]} names Every symbol but the blank.
 * @returns {Surface}
 */
export function surfaceOf(scene, names) {
  const forms = new Set(scene.symbols.map(({ look }) => look?.form));
  const isWordy = scene.symbols.some(
    ({ name, look }) => !isNumber(name) && lengthOf(name) > 3 && !look?.form && !shortLabel(look),
  );
  const hasBlank = scene.start.cells.some((symbol) => symbol !== null && scene.symbols[symbol].name === "_");
  const dimmable = names.includes("0") && names.every((name) => isNumber(name) && LIGHTS[Number(name)]);
  if (scene.sprites) return "floor";
  if (scene.graph || scene.undrawn || isWordy) return "plain";
  if (forms.has("bar")) return scene.height > 1 && holdsOnlyStacks(scene) ? "posts" : "tray";
  if (scene.scenery.tubes) return "tubes";
  if (scene.scenery.fills && scene.height > 1 && names.length > 0 && names.every(isNumber)) return "paper";
  if (dimmable && !hasBlank && (names.length < scene.points.length || names.length === 2)) return "lights";
  const areChessmen = names.every((name) => CHESSMEN.has(name) || name === "x");
  if (scene.pencil && scene.height > 1 && scene.shape !== "triangle" && !areChessmen) return "paper";
  if (names.includes("#") || names.includes("@") || forms.has("floor")) return "floor";
  if (scene.shape === "triangle" || scene.shape === "ring" || scene.scenery.circles) return "holes";
  if (names.length > 0 && names.every(isNumber)) return "tray";
  if (scene.shape === "line" || names.every((name) => name === "o")) return "holes";
  return areChessmen && scene.shape !== "hex" ? "chequered" : "tray";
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
 * @param {Style} style
 * @returns {Piece}
 */
function guessedPiece(name, names, { surface, bulky, byInitials, taken, uncoloured }) {
  const rank = names.indexOf(name);
  if (name === "_") return { form: "none", text: "", fill: "" };
  if (surface === "plain") return { form: "word", text: name, fill: "#e4ecfd", dark: true };
  if (surface === "tubes") {
    const paint =
      (byInitials && NAMED_PAINTS[INITIALS.get(name) ?? ""]) || liquidPaint(uncoloured.indexOf(name), taken);
    return { form: "tile", text: name, ...paint };
  }
  if (surface === "paper") {
    if (name === "#") return { form: "shade", text: "", fill: "" };
    if (name === ".") return { form: "floor", text: "", fill: "" };
    if (name !== "o") return { form: "sign", text: name === "*" ? STAR : name, fill: "" };
  }
  if (surface === "lights") {
    const text = names.length > 2 ? name : "";
    return { form: "light", text, fill: LIGHTS[Number(name)], dark: name !== "0" };
  }
  if (name === "#" || (name === "x" && bulky)) return { form: "wall", text: "", fill: "" };
  if (name === "$") return { form: "crate", text: "", fill: "" };
  if (surface === "chequered") return { form: "sign", text: CHESSMEN.get(name) ?? "•", fill: "" };
  if (name === "o" && !names.includes("p"))
    return { form: "peg", text: "", ...dealtPaint(bulky ? rank : 0, taken) };

  const round = surface === "holes" || (surface === "floor" && !bulky);
  if (isNumber(name)) {
    const paint = gradedPaint(rank / Math.max(names.filter(isNumber).length - 1, 1));
    return { form: round ? "peg" : "tile", text: name, ...paint };
  }
  // The two ends of a piece drawn as `<>` or `^v` share a colour.
  const head = { ">": "<", v: "^" }[name] ?? name;
  const dealt = dealtPaint(names.includes(head) ? names.indexOf(head) : rank, taken);
  const paint = (byInitials && NAMED_PAINTS[INITIALS.get(name) ?? ""]) || dealt;
  return { form: round ? "peg" : bulky ? "block" : "tile", text: name, ...paint };
}

/**
 * @param {Piece} guess
 * @param {AuthorsLook | null} look
 * @param {import("./palette.js").Paint} spare For a form that needs a colour which neither of them gives.
 * @returns {Piece}
 */
function dressed(guess, look, spare) {
  const form = look?.form ?? (guess.form === "none" && look?.colour ? "floor" : guess.form);
  const usual = UNLETTERED[form];
  const own = usual
    ? { fill: usual, dark: form === "crate" || form === "floor" }
    : guess.fill
      ? guess
      : spare;
  const { fill, dark } = look?.colour ? NAMED_PAINTS[look.colour] : form === "sign" ? { fill: "" } : own;
  return { form, text: shortLabel(look) ?? (usual ? "" : guess.text), fill, dark };
}

/**
 * A piece as it looks on a surface that has its own way with some forms.
 * @param {Piece} piece
 * @param {string} name
 * @param {Scene} scene
 * @param {Surface} surface
 * @returns {Piece}
 */
function suited(piece, name, { scenery, shape }, surface) {
  const isBox = piece.form === "tile" || piece.form === "block";
  if (surface === "tubes" && isBox) return { ...piece, form: scenery.tubes?.pours ? "liquid" : "peg" };
  // A number on a wall is a clue.
  if (surface === "paper" && piece.form === "wall")
    return { ...piece, form: "shade", text: piece.text || (isNumber(name) ? name : "") };
  if (surface === "paper" && isBox) return { ...piece, form: "shade" };
  if (piece.form !== "sign" && name === "*" && piece.text === STAR) return { ...piece, text: "" };
  return shape === "hex" && isBox ? { ...piece, form: "tile" } : piece;
}

/**
 * @param {Scene} scene
 * @param {string[]} names Every symbol but the blank, in order.
 * @param {Surface} surface
 * @returns {Piece[]} By symbol.
 */
export function piecesOf(scene, names, surface) {
  const started = startingPieces(scene);
  const hasBlank = scene.start.cells.some((symbol) => symbol !== null && scene.symbols[symbol].name === "_");
  const coloured = new Set(scene.symbols.flatMap(({ name, look }) => (look?.colour ? name : [])));
  const style = {
    surface,
    bulky: scene.shape === "grid" && names.length > 3 && hasBlank && areBulky(started, surface),
    byInitials: (started.size > 1 ? [...started.keys()] : names).every((name) => INITIALS.has(name)),
    taken: new Set(scene.symbols.flatMap(({ look }) => look?.colour ?? [])),
    uncoloured: names.filter((name) => !coloured.has(name)),
  };
  const barred = new Set(scene.symbols.flatMap(({ name, look }) => (look?.form === "bar" ? name : [])));
  // Lengths are spread over the bars that are on this board, unless others can still come.
  const shown = names.filter((name) => barred.has(name));
  const longest = shown.findLastIndex((name) => started.has(name)) + 1 || shown.length;
  return scene.symbols.map(({ name, look }, symbol) => {
    const own = dressed(guessedPiece(name, names, style), look, dealtPaint(symbol, style.taken));
    const piece = suited(own, name, scene, surface);
    return barred.has(name) ? { ...piece, share: Math.min((shown.indexOf(name) + 1) / longest, 1) } : piece;
  });
}
