// Editing a start or a goal by clicking its cells.

import { Board } from "../draw/board.js";
import { html } from "../draw/dom.js";
import { markSample } from "../draw/marks.js";
import { pieceSample } from "../draw/piece.js";

/** @import { Look } from "../draw/look.js" */
/** @import { State } from "../draw/types.js" */

/** What a click does: steps to the next symbol, swaps two cells, lays or lifts a mark, or paints the symbol
 * with this place in the palette (`null` is "anything").
 * @typedef {"next" | "swap" | `mark ${number}` | number | null} Tool */

/** More symbols than this are not offered one by one. */
const MOST_IN_PALETTE = 30;

/**
 * How a symbol is written on a mark, if it can be.
 * @param {Look} look
 * @param {number | null} symbol
 * @param {number | null | undefined} mark
 */
const markedSpelling = ({ scene }, symbol, mark) =>
  scene.marks?.spellings.find((it) => it.symbol === symbol && it.mark === mark)?.spelling;

/**
 * The cells as `--start` and `--goal` read them.
 * @param {Look} look
 * @param {State["cells"]} cells
 * @param {Look["marks"]} marks
 */
export function pictureOf(look, cells, marks = []) {
  const { scene, cellsByPoint } = look;
  /** @type {(x: number, y: number) => string} */
  const spell = (x, y) => {
    const cell = cellsByPoint.get(`${x},${y}`);
    if (cell === undefined) return "-";
    const symbol = cells[cell];
    return symbol === null
      ? "?"
      : (markedSpelling(look, symbol, marks[cell]) ?? scene.symbols[symbol].spelling);
  };
  const row = (/** @type {number} */ y) =>
    Array.from({ length: scene.shape === "triangle" ? y + 1 : scene.width }, (_, x) => spell(x, y)).join(" ");
  // Without a final slash, one row of a grid could be folded into several.
  const end = scene.height === 1 && ["grid", "torus"].includes(scene.shape) ? "/" : "";
  return Array.from({ length: scene.height }, (_, y) => row(y)).join("/") + end;
}

/** The tool last chosen, and the symbols that it was chosen among. @type {{symbols: string, tool: Tool} | undefined} */
let chosen;

export class Painter {
  #look;
  #symbols;
  /** @type {Tool} */
  #tool;
  #advice = html("p", { class: "quiet" });

  /** @param {Look} look */
  constructor(look) {
    const { symbols, points, marks } = look.scene;
    this.#look = look;
    this.#symbols = JSON.stringify([look.order.map((symbol) => symbols[symbol].name), marks?.names]);
    const shuffled = symbols.length > 4 && points.length > 1 && look.surface !== "lights";
    this.#tool = chosen?.symbols === this.#symbols ? chosen.tool : shuffled ? "swap" : "next";
  }

  palette() {
    const look = this.#look;
    const { symbols, marks } = look.scene;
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
    const options = html("div", { class: "palette", role: "radiogroup", "aria-label": "What a click does" });
    options.append(...tools, ...swatches, ...markers, this.#option(null, "Anything"));
    this.#advise();
    return html("div", { class: "card tools" }, options, this.#advice);
  }

  /**
   * @param {Tool} tool
   * @param {string} name
   * @param {Element} [sample]
   */
  #option(tool, name, sample) {
    const onchange = () => {
      this.#tool = tool;
      chosen = { symbols: this.#symbols, tool };
      this.#advise();
    };
    const attributes = {
      type: "radio",
      name: "tool",
      "aria-label": name,
      "data-key": `tool ${tool}`,
      onchange,
    };
    const input = html("input", { ...attributes, checked: tool === this.#tool });
    return html("label", { class: sample ? "swatch" : "", title: name }, input, sample ?? name);
  }

  #advise() {
    const advice = {
      next: "Click a cell of either board to change it to the next symbol.",
      swap: "Click two cells of either board to swap them.",
      mark: "Click cells of the start to lay this mark, or to lift it.",
      null: "Click cells of the goal that may hold anything.",
    };
    const [kind] = `${this.#tool}`.split(" ");
    this.#advice.textContent = new Map(Object.entries(advice)).get(kind) ?? "Click cells to paint them.";
  }

  /**
   * Lays a mark under a cell of the start, or lifts it, if the start can then still be written.
   * @param {Look["marks"]} marks
   * @param {number | null} symbol What the cell holds.
   * @param {number} cell
   * @param {number} mark
   * @returns {string | undefined} Why it cannot be done.
   */
  #toggleMark(marks, symbol, cell, mark) {
    const isLifted = marks[cell] === mark;
    if (!isLifted && !markedSpelling(this.#look, symbol, mark))
      return "The rules have no alias for this symbol on this mark.";
    // A start that lays no mark keeps those of its level.
    if (isLifted && marks.every((other, at) => other === null || at === cell))
      return "This is the last mark. Lay another before you lift it.";
    marks[cell] = isLifted ? null : mark;
  }

  /**
   * @param {"start" | "goal"} which
   * @param {State} state
   * @param {(picture: string) => void} onChange
   */
  board(which, state, onChange) {
    const look = this.#look;
    const { cells, counters } = structuredClone(state);
    const marks = which === "start" ? [...look.marks] : [];
    const board = new Board(look, state);
    /** @type {number | undefined} */
    let held;
    board.onPick(which, (cell) => {
      const tool = this.#tool;
      if (tool === null && which === "start") return;
      if (typeof tool === "string" && tool !== "next" && tool !== "swap") {
        if (which === "goal") return;
        const obstacle = this.#toggleMark(marks, cells[cell], cell, Number(tool.split(" ")[1]));
        return obstacle ? this.#advice.replaceChildren(obstacle) : onChange(pictureOf(look, cells, marks));
      }
      if (!cells.some((symbol) => symbol !== null) && tool !== null) {
        // The first click on a goal that is no picture yet begins one: "just this piece", or the start to rearrange.
        if (tool === "swap") cells.splice(0, cells.length, ...look.scene.start.cells);
        else cells.fill(look.blank);
        board.show({ cells, counters });
      }
      if (tool === "swap" && held === undefined) {
        held = cell;
        return board.outline({ chosen: [cell] });
      }
      if (tool === "swap") [cells[cell], cells[held ?? cell]] = [cells[held ?? cell], cells[cell]];
      else if (tool === "next")
        cells[cell] = look.order[(look.order.indexOf(cells[cell] ?? -1) + 1) % look.order.length];
      else cells[cell] = tool === null ? null : look.order[tool];
      held = undefined;
      board.outline({});
      board.show({ cells, counters });
      onChange(pictureOf(look, cells, marks));
    });
    return board.element;
  }
}
