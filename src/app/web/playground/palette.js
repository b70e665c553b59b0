// The choice of what a click on a board does, in Set up.

import { html } from "../draw/dom.js";
import { markSample } from "../draw/marks.js";
import { pieceSample } from "../draw/piece.js";

/** @import { Look } from "../draw/look.js" */

/** What a click does: steps to the next symbol, swaps two cells, lays, lifts or erases marks, or paints the symbol
 * with this place in the palette (`null` is "anything").
 * @typedef {"next" | "swap" | "erase" | `mark ${number}` | number | null} Tool */

/** More symbols than this are not offered one by one. */
const MOST_IN_PALETTE = 400;

const ADVICE = new Map([
  ["next", "Click a cell to change it to the next symbol."],
  ["swap", "Click two cells of a board to swap them."],
  ["mark", "Click or drag on the start to lay this mark, or to lift it."],
  ["erase", "Click or drag to take the marks off cells."],
  ["null", "Click cells of the goal that may hold anything."],
]);

/** The tool last chosen, and the symbols that it was chosen among. @type {{symbols: string, tool: Tool} | undefined} */
let chosen;

export class Palette {
  #symbols;
  #advice = html("p", { class: "quiet" });

  /** @param {Look} look */
  constructor(look) {
    const { symbols, points, marks } = look.scene;
    this.#symbols = JSON.stringify([look.order.map((symbol) => symbols[symbol].name), marks?.names]);
    const shuffled = symbols.length > 4 && points.length > 1 && look.surface !== "lights";
    /** @type {Tool} */
    this.tool = chosen?.symbols === this.#symbols ? chosen.tool : shuffled ? "swap" : "next";
    const swatches = look.order
      .slice(0, MOST_IN_PALETTE)
      .map((symbol, place) =>
        symbol === look.blank
          ? this.#option(place, "Blank")
          : this.#option(place, symbols[symbol].name, pieceSample(look, symbol)),
      );
    const markers = (marks?.names ?? [])
      .slice(0, MOST_IN_PALETTE)
      .map((name, mark) => this.#option(`mark ${mark}`, `Mark: ${name}`, markSample(look, mark)));
    const tools = [this.#option("next", "Next symbol"), this.#option("swap", "Swap two")];
    const eraser = marks ? [this.#option("erase", "Erase marks")] : [];
    const options = html("div", { class: "palette", role: "radiogroup", "aria-label": "What a click does" });
    options.append(...tools, ...swatches, ...markers, ...eraser, this.#option(null, "Anything"));
    this.advise();
    this.element = html("div", { class: "card tools" }, options, this.#advice);
  }

  /** An empty board has nothing to swap. */
  leaveSwapping() {
    if (this.tool === "swap") chosen = { symbols: this.#symbols, tool: "next" };
  }

  /** @param {string} [words] In place of what the tool does. */
  advise(words) {
    this.#advice.textContent =
      words ?? ADVICE.get(`${this.tool}`.split(" ")[0]) ?? "Click or drag to paint cells.";
  }

  /**
   * @param {Tool} tool
   * @param {string} name
   * @param {Element} [sample]
   */
  #option(tool, name, sample) {
    const onchange = () => {
      this.tool = tool;
      chosen = { symbols: this.#symbols, tool };
      this.advise();
    };
    const attributes = {
      type: "radio",
      name: "tool",
      "aria-label": name,
      "data-key": `tool ${tool}`,
      onchange,
    };
    const input = html("input", { ...attributes, checked: tool === this.tool });
    return html("label", { class: sample ? "swatch" : "", title: name }, input, sample ?? name);
  }
}
