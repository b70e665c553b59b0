// Elements are built from nodes and never from markup, so an author's words stay text.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Replaces an element's children, leaving out those that are false or missing.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onclick` listens for `click`.
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that the page's own markup holds.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number | string} number A string holds the digits of a decimal, or of one that is too large for a double. */
export function grouped(number) {
  if (typeof number !== "string") return number.toLocaleString("en");
  return number.replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en"));
}

/**
 * Such as "1 move" or "1,200 moves".
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Such as "Level 3: Two boxes". A title that only repeats the number is left out.
 * @param {import("./types.js").Level} level
 */
export const levelName = ({ number, title }) =>
  title && title !== `${number}` ? `Level ${number}: ${title}` : `Level ${number}`;

/**
 * Large figures, each with its name.
 * @param {Record<string, number | undefined>} values
 */
export function figures(values) {
  const shown = Object.entries(values).map(
    ([name, value]) =>
      value !== undefined && html("div", {}, html("dt", {}, name), html("dd", {}, grouped(value))),
  );
  return html("dl", { class: "figures" }, ...shown);
}

/**
 * A large card with a narrow one beside it.
 * @param {Child[]} main
 * @param {Child[]} side
 */
export function splitView(main, side) {
  const cards = [
    html("section", { class: "card stack" }, ...main),
    html("aside", { class: "card side" }, ...side),
  ];
  return html("div", { class: "split" }, ...cards);
}

/**
 * Sets what a message holds between backticks as code.
 * @param {string} text
 */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** @param {string} text */
export const lengthOf = (text) => [...text].length;
