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

/** Settles once any click that has begun is over. */
export const afterClick = () => pressed;

/** @param {Element} button */
const nameOf = (button) => button.ariaLabel ?? button.textContent;

/** The button that was last clicked, as it then was. @type {{button: Element, name: string | null, box: DOMRect} | undefined} */
let clicked;

/** @param {MouseEvent} event */
function dropStrayClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (clicked && button && event.detail > 1 && button !== clicked.button && nameOf(button) !== clicked.name) {
    // A phone also counts quick taps on two neighbours as a double click.
    const { left, right, top, bottom } = clicked.box;
    const isInItsPlace = left <= event.x && event.x <= right && top <= event.y && event.y <= bottom;
    if (isInItsPlace) return event.stopPropagation();
  }
  clicked = button ? { button, name: nameOf(button), box: button.getBoundingClientRect() } : undefined;
}

addEventListener("click", dropStrayClick, { capture: true });
