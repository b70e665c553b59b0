// One strategy's search at one of its steps: the counters, the state taken, the tree and the frontier.

import { drawStart } from "./answer.js";
import { Chips } from "./chips.js";
import { drawCloseUp } from "./close-up.js";
import { figures, fill, html } from "./dom.js";
import { undrawnNote } from "./goals.js";
import { drawSearch } from "./graph-search.js";
import { planLane, remSize } from "./lane-plan.js";
import { endingOf, legendOf, meetingNote } from "./lane-status.js";
import { SearchLog } from "./search-log.js";
import { StepTable } from "./step-table.js";
import { arrange } from "./tree-layout.js";
import { drawTree } from "./tree-picture.js";

/** @import { Plan } from "./lane-plan.js" */
/** @import { Look } from "./look.js" */
/** @import { Moment } from "./search-log.js" */

/** The graphs whose search was last seen as a tree. @type {WeakMap<Look, boolean>} */
const seenAsTree = new WeakMap();

/** A lane of fewer rems than this has room for the picture or the table, and not for both. */
const ROOM_FOR_BOTH = 54;

/** Whether the table is wanted, beside the picture and in place of it. The choice outlasts any one view. */
const wantsTable = { beside: true, instead: false };

/** @param {string} name */
const scrollingStrip = (name) =>
  html("div", { class: "strip", tabindex: 0, role: "group", "aria-label": name });

/** @param {Element} element */
const sizeOf = ({ clientWidth, clientHeight }) => ({ width: clientWidth, height: clientHeight });

/**
 * Scrolls a box, and never the page, as little as it takes to show a node with its neighbours.
 * @param {Element} box
 * @param {Element | null} node
 */
function keepInView(box, node) {
  if (!node) return;
  const [view, { x, y, width, height }] = [box.getBoundingClientRect(), node.getBoundingClientRect()];
  /** @type {(offset: number, room: number) => number} */
  const excess = (offset, room) => offset - Math.max(0.3 * room, Math.min(offset, 0.7 * room));
  box.scrollBy(excess(x + width / 2 - view.x, view.width), excess(y + height / 2 - view.y, view.height));
}

export class Lane {
  log = new SearchLog();
  #look;
  #position = 0;
  #asTree = html("input", { type: "checkbox" });
  #withTable = html("input", { type: "checkbox" });
  #table = new StepTable();
  #title = html("h2");
  #said = html("div", { class: "said" });
  #figures = html("div", { class: "counters" });
  #stage = html("div", { class: "stage" });
  #taken = html("div", { class: "taken-state", role: "group", "aria-label": "State taken" });
  #overview = html("div", { class: "overview" });
  #canvas = html("div", { class: "canvas" });
  #mapView = html("div", { class: "map-view" });
  #step = scrollingStrip("This step");
  #frontier = scrollingStrip("Frontier");

  /**
   * @param {Look} look
   * @param {HTMLElement} [controls] They stand in for the name of the method.
   */
  constructor(look, controls) {
    this.#look = look;
    this.#asTree.checked = seenAsTree.get(look) ?? false;
    this.#asTree.addEventListener("change", () => {
      seenAsTree.set(look, this.#asTree.checked);
      this.show(this.#position);
    });
    this.#withTable.addEventListener("change", () => {
      wantsTable[this.#tablePlace] = this.#withTable.checked;
      this.show(this.#position);
    });
    const switches = html(
      "div",
      { class: "switches" },
      look.scene.graph && html("label", { class: "as-tree" }, this.#asTree, "As a tree"),
      html("label", {}, this.#withTable, "Table"),
    );
    this.#stage.append(this.#taken, this.#overview, this.#canvas, this.#step, this.#frontier);
    this.element = html(
      "section",
      { class: "card lane" },
      html("header", {}, controls ?? this.#title, this.#figures),
      html("div", { class: "status" }, this.#said, switches, undrawnNote(look.scene)),
      html("div", { class: "panes" }, this.#stage, this.#table.element),
    );
  }

  get #tablePlace() {
    return this.element.clientWidth < ROOM_FOR_BOTH * remSize() ? "instead" : "beside";
  }

  /** @param {number} wanted How many steps have been taken. */
  show(wanted) {
    const { log, element } = this;
    const { scene } = this.#look;
    const position = (this.#position = Math.min(wanted, log.length));
    const moment = log.length > 0 ? log.momentAt(position) : undefined;
    const graph = this.#asTree.checked ? null : scene.graph;
    this.#title.textContent = log.method ?? log.answer?.method ?? "";
    fill(this.#figures, figures(log.countersAt(position, moment)));
    fill(
      this.#said,
      ...(position === log.length ? endingOf(log) : [moment && legendOf(log, moment, graph !== null)]),
      moment && meetingNote(scene, moment),
    );
    element.dataset.picture = !moment ? "start" : graph ? "graph" : "tree";
    const place = this.#tablePlace;
    this.#withTable.checked = wantsTable[place];
    element.dataset.table = moment && wantsTable[place] ? place : "none";
    if (!moment) return fill(this.#canvas, html("div", { class: "centred" }, drawStart(this.#look)));
    if (element.clientWidth === 0) return;

    if (wantsTable[place]) this.#table.show(log, position, Boolean(scene.graph));
    if (element.dataset.table === "instead") return;

    const plan = planLane(this.#look, element, this.#stage.clientWidth, graph !== null);
    element.dataset.picture = plan.picture;
    element.classList.toggle("stacked", plan.isStacked);
    element.style.setProperty("--small", `${plan.small}rem`);
    element.style.setProperty("--large", `${plan.large}rem`);
    // An empty frontier is as high as any other, so that the tree keeps still.
    const isTall = plan.listsBoards && !graph;
    element.style.setProperty("--strip", isTall ? `calc(${plan.board.height}px + 1.75rem)` : null);
    const chips = new Chips(this.#look, moment);
    this.#showStrips(moment, chips, plan);
    if (!graph) return this.#showTree(moment, chips, plan);
    fill(this.#mapView, drawSearch(scene, graph, moment, log));
    if (!this.#mapView.isConnected) fill(this.#canvas, this.#mapView);
    keepInView(this.#mapView, this.#mapView.querySelector(moment.step ? ".taken" : ".frontier"));
  }

  /**
   * @param {Moment} moment
   * @param {Chips} chips
   * @param {Plan} plan
   */
  #showStrips({ step, begin, frontier }, chips, { picture, listsBoards }) {
    const half = begin.strategy === "bidirectional" && (step?.backward ? "from the goal" : "from the start");
    /** @type {(name: string, aside: string | false) => HTMLElement} */
    const heading = (name, aside) => html("h3", {}, name, aside && html("small", {}, aside));
    const taken = [heading(step ? "Taken" : "Start", half), chips.taken()];
    const arrow = Boolean(step?.successors.length) && html("p", { class: "arrow" }, "→");
    // A close-up has the successors in its tree.
    const successors = picture === "close-up" ? [] : chips.successors(listsBoards);
    fill(this.#taken, ...(picture === "graph" ? [] : taken));
    fill(
      this.#step,
      ...(picture === "graph" ? [...taken, arrow] : [heading("Leads to", false)]),
      ...successors,
    );
    const order = half || (frontier.isOrdered && "next first");
    fill(this.#frontier, heading("Frontier", order), ...chips.frontier(listsBoards));
  }

  /**
   * @param {Moment} moment
   * @param {Chips} chips
   * @param {Plan} plan
   */
  #showTree(moment, chips, plan) {
    const columns = arrange(moment.branches);
    fill(this.#canvas);
    const [room, rem] = [sizeOf(this.#canvas), plan.rem];
    if (plan.picture === "dots") {
      fill(this.#overview);
      return fill(this.#canvas, drawTree(moment, columns, { ...room, rem }));
    }
    const { element, middle, shown } = drawCloseUp(moment, chips, plan, room);
    fill(this.#overview, drawTree(moment, columns, { ...sizeOf(this.#overview), rem }, shown));
    fill(this.#canvas, element);
    element.scrollLeft = middle - room.width / 2;
  }
}
