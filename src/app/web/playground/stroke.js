// A drag across the cells of a board, by mouse, pen or finger.

/** @import { Board } from "../draw/board.js" */

/** A quick drag reports few points, so the way between them is sampled this many pixels apart. */
const SAMPLE_EVERY = 6;

/**
 * A press that stays in its cell is no stroke, and is left to be a click.
 * @param {Board} board
 * @param {(cells: number[]) => void} extend Is given all the cells so far, each time that the pointer reaches another.
 * @param {(cells: number[]) => void} finish
 */
export function onStroke(board, extend, finish) {
  /** @type {number[]} */
  let cells = [];
  board.element.addEventListener("click", (event) => cells.length > 1 && event.stopPropagation(), {
    capture: true,
  });
  board.element.addEventListener("pointerdown", (press) => {
    const first = board.cellOf(/** @type {Element} */ (press.target));
    if (first === undefined || !press.isPrimary || press.button !== 0) return;
    cells = [first];
    let last = press;
    const ended = new AbortController();
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== press.pointerId) return;
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const samples = Math.ceil(Math.hypot(dx, dy) / SAMPLE_EVERY);
      for (let sample = 1; sample <= samples; sample++) {
        const share = sample / samples;
        const cell = board.cellOf(
          document.elementFromPoint(last.clientX + dx * share, last.clientY + dy * share),
        );
        if (cell === undefined || cell === cells.at(-1)) continue;
        cells.push(cell);
        extend(cells);
      }
      last = event;
    };
    const end = () => {
      ended.abort();
      if (cells.length > 1) finish(cells);
    };
    addEventListener("pointermove", follow, { signal: ended.signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: ended.signal });
  });
}
