// The colours of pieces: those that a `look` can name, and those that are dealt out to the rest.

/** @typedef {{fill: string, dark: boolean}} Paint `dark` says that text on it must be dark. */

/** @type {Record<string, Paint>} */
export const NAMED_PAINTS = {
  red: { fill: "#d6352f", dark: false },
  orange: { fill: "#ff9a3c", dark: true },
  yellow: { fill: "#ffd23f", dark: true },
  green: { fill: "#1b8a5a", dark: false },
  teal: { fill: "#0c8296", dark: false },
  blue: { fill: "#2f6fde", dark: false },
  purple: { fill: "#8a4fd0", dark: false },
  pink: { fill: "#ff9fc6", dark: true },
  brown: { fill: "#8f5a2b", dark: false },
  grey: { fill: "#66748a", dark: false },
  black: { fill: "#222a3a", dark: false },
  white: { fill: "#ffffff", dark: true },
};

/** The colours that a file of single letters most likely means. */
export const INITIALS = new Map(
  Object.entries({ R: "red", B: "blue", G: "green", Y: "yellow", O: "orange", W: "white" }),
);

/** Each with the named colour that it could be taken for. */
const DEALT = [
  ["#2f6fde", "blue"],
  ["#d6452f", "red"],
  ["#1b8a5a", "green"],
  ["#8a4fd0", "purple"],
  ["#b8690a", "orange"],
  ["#0c8296", "teal"],
  ["#c23b84", "red"],
  ["#5f7a16", "green"],
  ["#44519e", "blue"],
  ["#8f4a2b", "brown"],
  ["#3d7068", "teal"],
  ["#7a3566", "purple"],
  ["#56657a", "grey"],
  ["#9a7b00", "yellow"],
];

/**
 * @param {number} rank
 * @param {Set<string>} taken The colours that the file names. Only its red car may be red.
 * @returns {Paint}
 */
export function dealtPaint(rank, taken) {
  const free = DEALT.filter(([, name]) => !taken.has(name));
  const deck = free.length > 2 ? free : DEALT;
  return { fill: deck[rank % deck.length][0], dark: false };
}

/** Liquids are told apart by colour alone, so the most different ones come first. */
const LIQUIDS = [
  "red",
  "blue",
  "yellow",
  "green",
  "purple",
  "orange",
  "pink",
  "teal",
  "brown",
  "grey",
  "black",
];

/** For a puzzle with more liquids than there are named colours. */
const PALE_LIQUIDS = ["#9fdcff", "#a9e86b", "#d9c2ff", "#e8d3a9", "#7df0d2"];

/**
 * @param {number} rank Among the symbols that the file gives no colour.
 * @param {Set<string>} taken The colours that the file names.
 * @returns {Paint}
 */
export function liquidPaint(rank, taken) {
  const named = LIQUIDS.filter((name) => !taken.has(name)).map((name) => NAMED_PAINTS[name]);
  const deck = [...named, ...PALE_LIQUIDS.map((fill) => ({ fill, dark: true }))];
  return deck[Math.max(rank, 0) % deck.length];
}

/**
 * A sorted board shows as an even run of colour.
 * @param {number} share From 0 for the lowest number to 1 for the highest.
 * @returns {Paint}
 */
export const gradedPaint = (share) => ({ fill: `hsl(${215 - 175 * share} 78% 80%)`, dark: true });
