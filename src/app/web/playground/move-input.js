// Turns clicks, keys and swipes into moves, and asks when they could mean several.

import { Board } from "../draw/board.js";
import { GraphBoard, destinationOf, startingBoard } from "../draw/graph-board.js";
import { LegalMoves } from "./legal-moves.js";
import { Pad } from "./pad.js";
import {
  distinctMoves,
  firstPick,
  furtherPick,
  nextCells,
  steeredMoves,
  swipedDirection,
  swipedMoves,
} from "./picking.js";
import { onSwipe } from "./swipe.js";
import { DOUBLE_TAP } from "./pressing.js";

/** @import { LegalMove, State } from "../draw/types.js" */
/** @import { Look } from "../draw/look.js" */
/** @import { Pick } from "./picking.js" */

export class MoveInput {
  #look;
  #play;
  /** @type {State | undefined} */
  #state;
  /** @type {number[]} */
  #played = [];
  /** @type {LegalMove[]} */
  #legal = [];
  /** Those of them that a player can tell apart. @type {LegalMove[]} */
  #moves = [];
  /** @type {Pick | undefined} */
  #pick;
  /** The last move, if an arrow made it with a picked piece, which then stays picked. @type {LegalMove | undefined} */
  #steered;
  #whenReady;
  /** Whether the position after a move is awaited. */
  isWaiting = false;

  /**
   * @param {Look} look
   * @param {{make: (move: LegalMove) => void, whenReady: (act: () => void) => void}} game
   * @param {AbortSignal} signal
   */
  constructor(look, { make, whenReady }, signal) {
    this.#look = look;
    this.#play = make;
    this.#whenReady = whenReady;
    const board = (this.board = startingBoard(look));
    this.pad = new Pad(
      look,
      { steer: (way) => whenReady(() => this.#steer(way)), make: (move) => this.#choose(move) },
      signal,
    );
    let scrolling = 0;
    this.list = new LegalMoves(look, (move) => {
      this.#choose(move);
      // On a phone this takes the list from under the finger, so it waits until the presses have stopped.
      clearTimeout(scrolling);
      scrolling = setTimeout(() => board.element.scrollIntoView({ block: "nearest" }), DOUBLE_TAP);
    });
    board.onPick("play", (cell, byPointer) => {
      whenReady(() => this.#click(cell));
      if (byPointer) this.#freeArrowKeys();
    });
    if (board instanceof Board) {
      onSwipe(
        board.element,
        ({ from, to, vector }) => whenReady(() => this.#swipe(board.cellOf(from), board.cellOf(to), vector)),
        signal,
      );
    }
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#pick && this.#offer(), {
      signal,
    });
  }

  wait() {
    this.isWaiting = true;
  }

  stopWaiting() {
    this.isWaiting = false;
  }

  /**
   * Offers a position's moves.
   * @param {State} state
   * @param {LegalMove[]} legal
   * @param {number[]} played
   */
  show(state, legal, played) {
    const [before, steered] = [this.#state, this.#steered];
    const isOneMoveOn = played.length === this.#played.length + 1;
    this.#state = state;
    this.#legal = legal;
    this.#moves = distinctMoves(this.#look, state, legal);
    this.#played = played;
    this.#steered = undefined;
    this.isWaiting = false;
    // Otherwise a finger on the board scrolls the page.
    if (legal.some(({ direction, carried }) => direction || (carried.length > 0 && !this.#look.scene.graph)))
      this.board.element.classList.add("swiped");
    this.#offer({
      pick: before && steered && isOneMoveOn ? this.#follow(steered, before, state) : undefined,
    });
  }

  /** @param {LegalMove | undefined} hinted */
  hint(hinted) {
    this.#offer({ hinted });
  }

  /**
   * Picks a piece again where its move has left it.
   * @param {LegalMove} move
   * @param {State} before
   * @param {State} after
   */
  #follow({ carried, handles }, before, after) {
    const [from, to] = carried.find(([cell]) => cell === this.#pick?.cells[0]) ?? carried[0] ?? [handles[0]];
    const cell = to ?? after.cells.indexOf(before.cells[from]);
    if (after.cells[cell] !== before.cells[from]) return undefined;
    const pick = firstPick(this.#look, after, this.#moves, cell);
    return pick.moves.some(({ direction }) => direction) ? pick : undefined;
  }

  /** While a cell has the focus, the arrow keys only move that. */
  #freeArrowKeys() {
    const focused = document.activeElement;
    if (focused instanceof SVGElement && this.#legal.some(({ direction }) => direction)) focused.blur();
  }

  /**
   * @param {LegalMove} move
   * @param {boolean} staysPicked
   */
  #make(move, staysPicked = false) {
    this.#steered = staysPicked ? move : undefined;
    this.#play(move);
  }

  /**
   * A move's button may be pressed again before the page shows where the first press led. It then means that very move
   * if that is still legal, or else the one move with the same words.
   * @param {LegalMove} move
   */
  #choose({ id, label }) {
    this.#whenReady(() => {
      const namesakes = this.#legal.filter((move) => move.label === label);
      const move = this.#legal.find((move) => move.id === id) ?? (namesakes.length === 1 && namesakes[0]);
      if (move) this.#make(move);
    });
  }

  /** @param {Pick} pick */
  #makeOrAsk(pick) {
    if (pick.moves.length === 1) this.#make(pick.moves[0]);
    else this.#offer({ pick: pick.moves.length > 0 ? pick : undefined });
  }

  /** @param {number} cell */
  #click(cell) {
    const [look, state] = [this.#look, this.#state];
    if (!state) return;
    // What is picked on a graph is a node, and several arrows may lead there.
    if (look.scene.graph)
      return this.#makeOrAsk({
        cells: [],
        moves: this.#moves.filter((move) => destinationOf(move) === cell),
      });
    if (this.#pick?.cells.includes(cell)) return this.#offer();
    const further = this.#pick && furtherPick(look, this.#pick, cell);
    if (further?.moves.length) return this.#makeOrAsk(further);

    const pick = firstPick(look, state, this.#moves, cell);
    const [move] = pick.moves;
    if (!move) {
      const isPiece = state.cells[cell] !== look.blank && this.#moves.length > 0;
      return this.#offer({ remark: isPiece ? "That cannot move." : undefined });
    }
    // Whoever clicks a robot goes on to press a key, even if it has only one way to go.
    const awaitsKey = move.direction && move.matched.length === 0 && move.handles.includes(cell);
    // Whoever clicks a tube goes on to click the one to pour into.
    const awaitsTube = look.tubes.length > 0 && nextCells(pick).length > 0;
    if (awaitsKey || awaitsTube) this.#offer({ pick });
    else this.#makeOrAsk(pick);
  }

  /** @param {string} direction */
  #steer(direction) {
    const isPicked = this.#look.scene.steering.length === 0 && Boolean(this.#pick?.cells.length);
    const pick = isPicked && this.#pick ? this.#pick : { cells: [], moves: this.#moves };
    const moves = steeredMoves(this.#look, pick.moves, direction);
    if (moves.length === 1) this.#make(moves[0], isPicked);
    else if (moves.length > 1) this.#offer({ pick: { cells: pick.cells, moves } });
  }

  /**
   * @param {number | undefined} from
   * @param {number | undefined} to
   * @param {number[]} vector
   */
  #swipe(from, to, vector) {
    const [look, state] = [this.#look, this.#state];
    this.#freeArrowKeys();
    const direction = swipedDirection(look, vector);
    const isOnPiece =
      state && from !== undefined && (state.cells[from] !== look.blank || look.tubes.length > 0);
    const pick = isOnPiece ? firstPick(look, state, this.#moves, from) : this.#pick;
    const moves = pick ? swipedMoves(look, pick, vector) : [];
    // A piece that is dragged says more than a direction does.
    const isDragged = isOnPiece && moves.length === 1 && moves[0].handles.includes(from);
    if (direction && !isDragged) return this.#steer(direction);
    if (!pick) return;
    // A move with no direction is made by dragging its piece to where it lands.
    const aimless = { cells: pick.cells, moves: pick.moves.filter((move) => !move.direction) };
    const isDropped = moves.length === 0 && to !== undefined && !pick.cells.includes(to);
    this.#makeOrAsk(isDropped ? furtherPick(look, aimless, to) : { cells: pick.cells, moves });
  }

  /**
   * Outlines and lists the moves on offer.
   * @param {{pick?: Pick, hinted?: LegalMove, remark?: string}} situation
   */
  #offer(situation = {}) {
    const { pick, hinted } = situation;
    if (!this.#state) return;
    this.#pick = pick;
    this.pad.show(this.#state, this.#moves, situation);
    this.list.show(pick?.moves ?? this.#legal, hinted);
    if (this.board instanceof GraphBoard) this.board.trace(this.#played, pick?.moves ?? this.#legal, hinted);
    else if (hinted) {
      const [{ handles, targets }] = distinctMoves(this.#look, this.#state, [hinted]);
      this.board.outline({ hinted: [...handles, ...targets] });
    } else if (pick) this.board.outline({ target: nextCells(pick), chosen: pick.cells });
    else {
      const movable = new Set(this.#moves.flatMap(({ handles }) => handles));
      this.board.outline({
        movable: movable.size < this.#state.cells.length && this.#look.tubes.length === 0 ? [...movable] : [],
      });
    }
  }
}
