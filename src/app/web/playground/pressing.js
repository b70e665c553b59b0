// A press and its release make a click only on one element, so nothing may be redrawn or moved between them.

/** A release can be lost, as to a menu that opens. In milliseconds. */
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
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: ended.signal });
    setTimeout(end, LONGEST_PRESS);
  });
});

/** Settles once any click that has begun is over. */
export const afterClick = () => pressed;
