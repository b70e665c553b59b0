// The "Play" tab: the puzzle by hand, with hints, and word when it can no longer be won.

import { drawGoals } from "../draw/goals.js";
import { counted, fill, grouped, html, splitView, withCode } from "../draw/dom.js";
import { GraphBoard, destinationOf, startingBoard } from "../draw/graph-board.js";
import { keepGame, keptGame } from "./kept-game.js";
import { Pad } from "./pad.js";
import { narrow, shareHandle, touchedBy } from "./picking.js";
import { ask, onRefusal } from "./server.js";

/** @import { Look } from "../draw/look.js" */
/** @import { Cost, Frame, Move, State } from "../draw/types.js" */
/** @import { Source } from "./server.js" */

/** @typedef {{state: State, between: Frame[], moves: Move[], cost: Cost, goal: boolean}} Position */
/** @typedef {{outlook: "winnable", plan: number[], optimal: boolean} | {outlook: "lost" | "unknown"}} Advice */

/** More legal moves than this are left to the board. */
const MOST_LISTED = 200;

export class Game {
  #look;
  #source;
  #signal;
  #board;
  #pad;
  #isKept;
  #turn = new AbortController();
  /** The moves that the engine has answered for. @type {number[]} */
  #played = [];
  /** Where they lead. @type {Position | undefined} */
  #position;
  /** @type {Advice | undefined} */
  #advice;
  /** The moves that the cell picked so far could begin. @type {Move[]} */
  #candidates = [];
  /** The symbol of the piece that was picked and then steered, which stays picked. @type {number | null} */
  #steered = null;
  /** While a move is awaited, the directions that were pressed since. @type {string[] | undefined} */
  #typedAhead;
  #status = html("div", { role: "status" });
  #caption = html("p", { class: "caption" });
  #list = html("ol", { class: "moves", "aria-label": "Legal moves", tabindex: -1 });
  #undo = html("button", { disabled: true, onclick: () => this.#go(this.#played.slice(0, -1)) }, "Undo");
  #hint = html("button", { class: "primary", onclick: () => this.#showHint() }, "Hint");

  /**
   * @param {Source} source
   * @param {Look} look
   * @param {AbortSignal} signal
   * @param {{isKept?: boolean}} [options] A game that is not kept leaves the draft's own game alone.
   */
  constructor(source, look, signal, { isKept = true } = {}) {
    this.#isKept = isKept;
    this.#look = look;
    this.#source = source;
    this.#signal = signal;
    this.#board = startingBoard(look);
    this.#board.onPick("play", (cell, byPointer) => this.#pick(cell, byPointer));
    this.#pad = new Pad(look, { steer: (way) => this.#steer(way), make: (move) => this.#make(move) }, signal);
    const restart = html("button", { onclick: () => this.#go([]) }, "Restart");
    const table = html(
      "div",
      { class: "table" },
      html("div", { class: "centred" }, this.#board.element),
      this.#pad.element,
      this.#caption,
    );
    const buttons = html("div", { class: "transport middle" }, this.#undo, restart, this.#hint);
    this.element = splitView(
      [table, buttons],
      [this.#status, drawGoals(look), html("h3", {}, "Legal moves"), this.#list],
    );
    if (isKept) this.#resume();
    else this.#go([]);
  }

  async #resume() {
    const kept = await keptGame(this.#source, this.#signal).catch(this.#offerAgain(() => this.#resume()));
    if (kept) this.#go(kept.played, undefined, kept);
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
      this.#typedAhead = undefined;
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
    const unanswered = this.#offerAgain(() => this.#go(played, advice, resumed));
    const onSlow = () => this.#status.querySelector(".busy") ?? this.#say("busy", "Working out the moves");
    this.#typedAhead ??= [];
    /** @type {Position | undefined} */
    const position = await this.#ask("position", { played }, onSlow).catch(unanswered);
    if (!position) return;
    // A hint that was asked for meanwhile is about the position before.
    this.#dropQuestions();
    const isOneMoveOn = !resumed && played.length === this.#played.length + 1;
    const typedAhead = this.#typedAhead ?? [];
    this.#typedAhead = undefined;
    this.#played = played;
    this.#position = position;
    this.#advice = advice;
    if (!resumed && this.#isKept) keepGame(this.#source, played);
    this.#board.show(position.state, 220, isOneMoveOn ? position.between : []);
    const ofSteered = position.moves.filter(
      ({ handles }) => position.state.cells[handles[0]] === this.#steered,
    );
    if (shareHandle(ofSteered)) this.#offer(ofSteered, ofSteered[0].handles[0]);
    else this.#offer([]);
    this.#undo.disabled = played.length === 0;
    this.#hint.disabled = position.goal;
    const score =
      counted(played.length, "move") +
      (position.cost === played.length ? "" : `, cost ${grouped(position.cost)}`);
    this.#caption.textContent = score;
    if (position.goal) return this.#say("solved", `✓ Solved in ${score}.`);
    const how = this.#howToMove(position);
    this.#say("neutral", resumed?.isCut ? `The rules now allow only this much of your game. ${how}` : how);
    typedAhead.forEach((direction) => this.#steer(direction));
    if (this.#typedAhead) return;
    if (!advice) await this.#seekAdvice(false);
    if (this.#advice?.outlook === "lost") this.#sayLost();
  }

  /** @param {Position} position */
  #howToMove({ state, moves }) {
    if (this.#look.scene.graph) return "Click a neighbour, or choose a move.";
    if (this.#look.scene.steering.length === 0)
      return state.cells.length > 1 ? "Click the board, or choose a move." : "Choose a move.";
    const hasOneMover = moves.length === 0 || shareHandle(moves.filter(({ direction }) => direction));
    return hasOneMover ? "Use the arrow keys, or choose a move." : "Click a piece, and use the arrow keys.";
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

  /** @param {string} direction */
  #steer(direction) {
    if (this.#typedAhead) return void this.#typedAhead.push(direction);
    if (!this.#position) return;
    const { state, moves } = this.#position;
    const isPicked = shareHandle(this.#candidates);
    const meant = (isPicked ? this.#candidates : moves).filter((move) => move.direction === direction);
    if (meant.length === 1) this.#make(meant[0], isPicked ? state.cells[meant[0].handles[0]] : null);
    else if (meant.length > 1) this.#offer(meant);
  }

  /**
   * @param {Move} move
   * @param {number | null} steered The symbol of the piece that stays picked.
   */
  #make(move, steered = null) {
    this.#steered = steered;
    const known = this.#advice;
    // Keeping to a plan stops hints from going round in circles when they are not the shortest.
    const followed = known?.outlook === "winnable" && known.plan[0] === move.id;
    this.#go([...this.#played, move.id], followed ? { ...known, plan: known.plan.slice(1) } : undefined);
  }

  /**
   * @param {number} cell
   * @param {boolean} byPointer
   */
  #pick(cell, byPointer) {
    if (!this.#position) return;
    const { moves } = this.#position;
    if (this.#look.scene.graph) {
      // What is picked is a node, and several arrows may lead there.
      const ways = moves.filter((move) => destinationOf(move) === cell);
      return ways.length === 1 ? this.#make(ways[0]) : this.#offer(ways);
    }
    const holds = (/** @type {Move} */ move) => move.handles.includes(cell);
    const lands = (/** @type {Move} */ move) => move.target === cell;
    const touches = (/** @type {Move} */ move) => touchedBy(move).includes(cell);
    if (this.#candidates.length > 0 && this.#candidates.every(holds)) return this.#offer([]);
    const finished = this.#candidates.filter((move) => lands(move) || holds(move));
    // Any cell of a tube will do for pouring into it.
    const continues = (/** @type {Move} */ move) => this.#candidates.includes(move) && touches(move);
    const meant = finished.length > 0 ? finished : narrow(moves, holds, continues, lands, touches);
    // The player of a piece that is steered goes on to press a key, even if it has only one way to go.
    const awaitsKey = (/** @type {Move} */ move) =>
      move.direction && move.matched.length === 0 && holds(move);
    if (meant.length === 1 && !awaitsKey(meant[0])) this.#make(meant[0]);
    else this.#offer(meant, cell);
    // While a cell has the focus, the arrow keys only move that.
    const isSteered = this.#look.scene.steering.length > 0 || this.#candidates.some((move) => move.direction);
    if (byPointer && isSteered && document.activeElement instanceof SVGElement) document.activeElement.blur();
  }

  /**
   * Outlines and lists the moves on offer.
   * @param {Move[]} candidates None for all the legal moves.
   * @param {number} [picked]
   * @param {Move} [hinted]
   */
  #offer(candidates, picked, hinted) {
    if (!this.#position) return;
    const { state, moves } = this.#position;
    const handles = (/** @type {Move[]} */ some) => some.flatMap((move) => move.handles);
    const ends = (/** @type {Move[]} */ some) => [
      ...handles(some),
      ...some.flatMap((move) => move.target ?? []),
    ];
    const offered = candidates.length > 0 ? candidates : moves;
    this.#pad.show(state, offered, hinted);
    this.#candidates = candidates;
    if (this.#board instanceof GraphBoard) this.#board.trace(this.#played, offered, hinted);
    else if (hinted) this.#board.outline({ hinted: ends([hinted]) });
    else if (picked !== undefined && candidates.length > 0) {
      this.#board.outline({ target: ends(candidates).filter((cell) => cell !== picked), chosen: [picked] });
    } else {
      const movable = new Set(handles(offered));
      this.#board.outline({ movable: movable.size < state.cells.length ? [...movable] : [] });
    }

    const listed = offered.filter((move, i) => i < MOST_LISTED || move === hinted);
    const items = listed.map((move) => {
      const price = move.cost !== 1 && html("small", {}, `+${grouped(move.cost)}`);
      const button = html("button", { onclick: () => this.#make(move) }, move.label, price);
      return html("li", { "aria-current": move === hinted && "true" }, button);
    });
    const hadFocus = this.#list.contains(document.activeElement);
    fill(this.#list, ...items, moves.length === 0 && html("li", { class: "quiet" }, "None."));
    this.#list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    if (hadFocus) this.#list.focus();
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
    const move = this.#position.moves.find(({ id }) => id === advice.plan[0]);
    const left = counted(advice.plan.length, "move");
    this.#say("neutral", `Try ${move?.label}. ${advice.optimal ? "The best way" : "One way"} takes ${left}.`);
    this.#offer([], undefined, move);
  }
}
