// The "Play" tab: the puzzle by hand, with hints, and word when it can no longer be won.

import { Board } from "../draw/board.js";
import { counted, fill, grouped, html, splitView, withCode } from "../draw/dom.js";
import { drawGoals } from "../draw/goals.js";
import { ask } from "./engine.js";
import { MoveInput } from "./move-input.js";
import { keepGame, keptGame } from "./kept-game.js";
import { PencilInput, isLarge } from "./pencil-input.js";
import { afterClick } from "./pressing.js";
import { Outage, onRefusal } from "./refusal.js";

/** @import { Advice, LegalMove, Position, Source } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */

/** If presses have waited this long for a position, its question may have been lost. In milliseconds. */
const PATIENCE = 3000;

/**
 * The second click of a double click on the board would play whatever the first one brought under the pointer.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const isRepeatable = /** @type {Element} */ (event.target).closest(".repeats");
  if (event.detail > 1 && !isRepeatable) event.stopPropagation();
}

export class Game {
  #look;
  #source;
  #signal;
  #input;
  #isKept;
  #record;
  /** What the player has done while a position was awaited, in order. @type {(() => void)[]} */
  #doneAhead = [];
  #turn = new AbortController();
  /** The moves that the engine has answered for. @type {number[]} */
  #played = [];
  /** The question about a position that is yet to be answered. @type {{askAgain: () => void} | undefined} */
  #awaited;
  /** The game that Restart ended, which Undo brings back until a move is made. @type {number[]} */
  #restarted = [];
  /** The games before and after each rubbing out, which Undo takes back too. @type {{before: number[], after: number[]}[]} */
  #rubbings = [];
  /** As in the `KeptGame` that this one went on from. @type {string | undefined} */
  #carriedFrom;
  /** Where the moves lead. @type {Position | undefined} */
  #position;
  /** @type {Advice | undefined} */
  #advice;
  #status = html("div", { role: "status" });
  #caption = html("p", { class: "caption" });
  #undo = html(
    "button",
    { class: "repeats", disabled: true, onclick: () => this.#whenReady(() => this.#takeBack()) },
    "Undo",
  );
  #hint = html("button", { class: "primary", onclick: () => this.#showHint() }, "Hint");
  #next = html(
    "button",
    { class: "primary", hidden: true, onclick: () => this.#record?.goOn?.() },
    "Next level →",
  );

  /**
   * @param {Source} source
   * @param {Look} look
   * @param {AbortSignal} signal
   * @param {{isKept?: boolean, record?: ReturnType<typeof import("./scores.js").levelRecord>}} [options] A game that
   *   is not kept leaves the draft's own game alone.
   */
  constructor(source, look, signal, { isKept = true, record } = {}) {
    this.#record = record;
    this.#isKept = isKept;
    this.#look = look;
    this.#source = source;
    this.#signal = signal;
    const { pencil } = look.scene;
    const make = (/** @type {LegalMove} */ move) => this.#make(move);
    const input = (this.#input = pencil
      ? new PencilInput(look, pencil, { make, takeOut: (index) => this.#takeOut(index) }, signal)
      : new MoveInput(look, { make, whenReady: (act) => this.#whenReady(act) }, signal));
    const { board, pad } = input;
    const list = input instanceof MoveInput ? [html("h3", {}, "Legal moves"), input.list.element] : [];
    const restart = html("button", { onclick: () => this.#restart() }, "Restart");
    const table = html(
      "div",
      { class: "table" },
      html("div", { class: "centred" }, board.element),
      pad.element,
      this.#caption,
    );
    const toggleZoom = () => zoom.setAttribute("aria-pressed", `${table.classList.toggle("zoomed")}`);
    const zoom = html("button", { "aria-pressed": "false", onclick: toggleZoom }, "Zoom");
    const buttons = html(
      "div",
      { class: "transport middle" },
      this.#undo,
      restart,
      this.#hint,
      this.#next,
      pencil && isLarge(look) && zoom,
    );
    this.element = splitView([table, buttons], [this.#status, record?.element, drawGoals(look), ...list]);
    this.element.classList.toggle("boardless", look.scene.points.length === 0);
    this.element.addEventListener("click", dropSecondClick, { capture: true });
    if (isKept) this.#resume();
    else this.#go([]);
  }

  async #resume() {
    const kept = await keptGame(this.#source, this.#signal).catch(this.#offerAgain(() => this.#resume()));
    if (!kept) return;
    this.#carriedFrom = kept.carriedFrom;
    this.#go(kept.played, undefined, kept);
  }

  /**
   * Acts now or, if a position is awaited, in its turn after that has come. So no press is lost on a slow connection.
   * @param {() => void} act
   */
  #whenReady(act) {
    if (!this.#input.isWaiting) return act();
    if (this.#doneAhead.push(act) > 1) return;
    const awaited = this.#awaited;
    setTimeout(() => awaited === this.#awaited && !this.#signal.aborted && awaited?.askAgain(), PATIENCE);
  }

  #restart() {
    this.#doneAhead = [];
    if (this.#played.length > 0) this.#restarted = this.#played;
    this.#rubbings = [];
    this.#go([]);
  }

  /** @param {number} index */
  #takeOut(index) {
    const [before, after] = [this.#played, this.#played.toSpliced(index, 1)];
    this.#input.wait();
    this.#dropQuestions();
    // Where the order of moves matters, the later ones may not be legal without this one.
    this.#ask("position", { played: after, retrace: true }).then(
      (position) => {
        this.#rubbings.push({ before, after });
        this.#arrive(after, position);
      },
      onRefusal((refusal) => {
        if (refusal instanceof Outage) this.#offerAgain(() => this.#takeOut(index))(refusal);
        else {
          this.#input.stopWaiting("Later moves need that one. Undo them first.");
          this.#doneAhead = [];
        }
      }),
    );
  }

  get #hasJustRubbedOut() {
    return `${this.#rubbings.at(-1)?.after}` === `${this.#played}`;
  }

  #takeBack() {
    if (this.#hasJustRubbedOut) return void this.#go(this.#rubbings.pop()?.before ?? []);
    this.#go(this.#played.length > 0 ? this.#played.slice(0, -1) : this.#restarted);
  }

  /**
   * @param {string} route
   * @param {object} more
   * @param {() => void} [onSlow] Is called now and then, if the answer takes a while.
   */
  #ask(route, more, onSlow) {
    const question = { source: this.#source, played: this.#played, ...more };
    return ask(route, question, AbortSignal.any([this.#signal, this.#turn.signal]), onSlow);
  }

  #dropQuestions() {
    this.#turn.abort();
    this.#turn = new AbortController();
  }

  /** @param {() => void} again */
  #offerAgain(again) {
    return onRefusal(({ message }) => {
      this.#input.stopWaiting();
      this.#doneAhead = [];
      this.#say("stopped", message);
      this.#status.append(html("button", { class: "again", onclick: again }, "Try again"));
    });
  }

  /**
   * @param {string} kind
   * @param {string} words
   */
  #say(kind, words) {
    fill(this.#status, html("p", { class: `verdict ${kind}` }, html("span", {}, ...withCode(words))));
  }

  /**
   * Nothing changes until the engine answers, so a move that it never answers was never made.
   * @param {number[]} played
   * @param {Advice} [advice] What is already known about the position.
   * @param {{isCut: boolean}} [resumed] Given if the moves are the kept game's.
   */
  async #go(played, advice, resumed) {
    this.#dropQuestions();
    const awaited = (this.#awaited = { askAgain: () => this.#go(played, advice, resumed) });
    const unanswered = this.#offerAgain(awaited.askAgain);
    const onSlow = () => this.#status.querySelector(".busy") ?? this.#say("busy", "Working out the moves");
    this.#input.wait();
    const retrace = this.#look.scene.scenery.trails.length > 0 || this.#look.scene.pencil !== null;
    /** @type {Position | undefined} */
    const position = await this.#ask("position", { played, retrace }, onSlow).catch(unanswered);
    // Showing it replaces the buttons, and one of them may be half pressed.
    await afterClick();
    if (awaited !== this.#awaited || this.#signal.aborted) return;
    this.#awaited = undefined;
    if (position) await this.#arrive(played, position, advice, resumed);
  }

  /**
   * Shows the position that the engine has answered with.
   * @param {number[]} played
   * @param {Position} position
   * @param {Advice} [advice]
   * @param {{isCut: boolean}} [resumed]
   */
  async #arrive(played, position, advice, resumed) {
    // A hint that was asked for meanwhile is about the position before.
    this.#dropQuestions();
    const isOneMoveOn = !resumed && played.length === this.#played.length + 1;
    this.#played = played;
    this.#position = position;
    this.#advice = advice;
    if (!resumed && this.#isKept) keepGame(this.#source, played, this.#carriedFrom);
    if (played.length > 0) this.#restarted = [];
    const { state, moves, between, before } = position;
    this.#input.board.show(state, 220, isOneMoveOn ? between : [], before.counters);
    if (this.#input.board instanceof Board) this.#input.board.numberTrail(position.made);
    this.#undo.disabled = played.length === 0 && this.#restarted.length === 0 && !this.#hasJustRubbedOut;
    this.#hint.disabled = position.goal;
    this.#hint.hidden = position.goal && this.#record?.goOn !== undefined;
    this.#next.hidden = !this.#hint.hidden;
    if (position.goal) this.#record?.noteWin(position.cost, played.length);
    // Enter then goes on, but nobody who is typing elsewhere loses their place.
    if (position.goal && isOneMoveOn && !document.activeElement?.matches("input, select, textarea"))
      this.#next.focus({ preventScroll: true });
    const score =
      counted(played.length, "move") +
      (position.cost === played.length ? "" : `, cost ${grouped(position.cost)}`);
    this.#caption.textContent = score;
    const how = this.#howToMove(position);
    if (position.goal) this.#say("solved", `✓ Solved in ${score}.`);
    else
      this.#say("neutral", resumed?.isCut ? `The rules now allow only this much of your game. ${how}` : how);
    if (this.#input instanceof MoveInput) this.#input.list.isIncomplete = position.has_more_moves;
    this.#input.show(state, moves, played, position.made);
    while (!this.#input.isWaiting && this.#doneAhead.length > 0) this.#doneAhead.shift()?.();
    // In a pencil puzzle, word that the game is lost would check each guess, so it comes only with a hint.
    if (position.goal || this.#input.isWaiting || (this.#look.scene.pencil && moves.length > 0)) return;
    if (!advice) await this.#seekAdvice(false);
    if (this.#advice?.outlook === "lost") this.#sayLost();
  }

  /** @param {Position} position */
  #howToMove({ state, moves }) {
    const { graph, steering, pencil } = this.#look.scene;
    const isTouched = matchMedia("(pointer: coarse)").matches;
    const click = isTouched ? "Tap" : "Click";
    if (graph) return `${click} a neighbour, or choose a move.`;
    if (pencil?.symbols.length === 1) return `${click} a cell to fill it, and again to rub it out.`;
    if (pencil) return `${click} a cell, and then ${isTouched ? "tap" : "type or click"} what goes there.`;
    if (this.#look.tubes.length > 0) return `${click} a tube, and then the one to pour into.`;
    if (steering.length > 0) return `${isTouched ? "Swipe" : "Use the arrow keys"}, or choose a move.`;
    if (moves.some(({ direction }) => direction))
      return isTouched
        ? "Tap a piece, or swipe it."
        : "Click or drag a piece. Arrow keys move the one that is picked.";
    return state.cells.length > 1 ? `${click} the board, or choose a move.` : "Choose a move.";
  }

  #sayLost() {
    const words =
      this.#played.length > 0 ? "This can no longer be won. Undo, or restart." : "This cannot be won.";
    this.#say("unsolvable", `✕ ${words}`);
  }

  /** @param {boolean} patient */
  async #seekAdvice(patient) {
    /** @type {Advice | undefined} */
    const advice = await this.#ask("advice", { patient }).catch(
      onRefusal(({ message }) => this.#say("stopped", message)),
    );
    if (advice && (!this.#advice || this.#advice.outlook === "unknown")) this.#advice = advice;
    return advice !== undefined;
  }

  /** @param {LegalMove} move */
  #make(move) {
    const known = this.#advice;
    this.#undo.disabled = false;
    // Keeping to a plan stops hints from going round in circles when they are not the shortest.
    const followed = known?.outlook === "winnable" && known.forced === null && known.plan[0] === move.id;
    this.#go([...this.#played, move.id], followed ? { ...known, plan: known.plan.slice(1) } : undefined);
  }

  async #showHint() {
    if (!this.#position) return;
    if (!this.#advice || this.#advice.outlook === "unknown") {
      this.#say("busy", "Thinking");
      if (!(await this.#seekAdvice(true))) return;
    }
    const advice = this.#advice;
    if (advice?.outlook === "lost") return this.#sayLost();
    if (advice?.outlook !== "winnable") return this.#say("stopped", "No way to win was found in time.");
    const move = this.#position.moves.find(({ id }) => id === (advice.forced ?? advice.plan[0]));
    const why = advice.forced === null ? "" : ", which is forced";
    const left = counted(advice.plan.length, "move");
    const way = advice.optimal ? "The best way" : "One way";
    this.#say("neutral", `Try ${move?.label}${why}. ${way} takes ${left}.`);
    this.#input.hint(move);
  }
}
