// Keeps a click from going astray when the page redraws under the pointer.
//
// A press and its release make a click only on one element, so nothing may be redrawn or moved between them. And the
// second click of a double click is meant for the button of the first, not for one that has taken its place.

/** A release can be lost, as to a menu that opens. In milliseconds since the pointer last moved. */
const LONGEST_PRESS = 1500;

let pressed = Promise.resolve();

addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Element) || !target.closest("button, [role=button], .palette")) return;
  pressed = new Promise((release) => {
    const ended = new AbortController();
    const end = () => {
      ended.abort();
      // The click follows the release, in the same task.
      setTimeout(release);
    };
    let timer = setTimeout(end, LONGEST_PRESS);
    /** @param {PointerEvent} event */
    const prolong = ({ buttons }) => {
      if (buttons === 0) return;
      clearTimeout(timer);
      timer = setTimeout(end, LONGEST_PRESS);
    };
    addEventListener("pointermove", prolong, { signal: ended.signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: ended.signal });
  });
});

/** Settles once any click that has begun is over. On a busy page, the next may have begun by then. */
export async function afterClick() {
  for (let awaited; awaited !== pressed;) await (awaited = pressed);
}

/** @param {Element} button */
const nameOf = (button) => button.ariaLabel ?? button.textContent;

/** Not every browser counts two quick taps as a double click. In milliseconds. */
export const DOUBLE_TAP = 400;

/** The button that was last clicked, as it then was. @type {{button: Element, name: string | null, box: DOMRect, time: number} | undefined} */
let clicked;

/**
 * @param {MouseEvent} event
 * @param {Element} button
 */
function isStray({ detail, timeStamp, x, y }, button) {
  if (!clicked || button === clicked.button || nameOf(button) === clicked.name) return false;
  // Moves are often made in quick succession, so only a true double click counts against their buttons.
  const isSecond = detail > 1 || (timeStamp - clicked.time < DOUBLE_TAP && !button.matches(".repeats"));
  // A phone also counts quick taps on two neighbours as a double click.
  const { left, right, top, bottom } = clicked.box;
  return isSecond && !clicked.button.isConnected && left <= x && x <= right && top <= y && y <= bottom;
}

/** @param {MouseEvent} event */
function dropStrayClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button && isStray(event, button)) return event.stopPropagation();
  const time = event.timeStamp;
  clicked = button ? { button, name: nameOf(button), box: button.getBoundingClientRect(), time } : undefined;
}

addEventListener("click", dropStrayClick, { capture: true });
