// Swipes and drags across a picture, by finger, pen or mouse.

/** A pointer that travels fewer pixels than this has clicked. */
const SHORTEST_SWIPE = 18;

/**
 * @typedef {object} Swipe
 * @property {Element} from What it began on.
 * @property {Element | null} to What it ended on.
 * @property {number[]} vector In the picture's own units.
 */

/**
 * @param {SVGSVGElement} picture
 * @param {(swipe: Swipe) => void} swiped
 * @param {AbortSignal} signal
 */
export function onSwipe(picture, swiped, signal) {
  /** @type {PointerEvent | undefined} */
  let press;
  let hasSwiped = false;
  picture.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    press = event.isPrimary && event.button === 0 ? event : undefined;
    hasSwiped = false;
  });
  picture.addEventListener("pointercancel", () => (press = undefined));
  // A mouse that is dragged within one cell also clicks it.
  picture.addEventListener("click", (event) => hasSwiped && event.stopPropagation(), { capture: true });

  /** @param {PointerEvent} release */
  const finish = (release) => {
    const begun = press;
    press = undefined;
    if (begun?.pointerId !== release.pointerId) return;
    const pixels = [release.clientX - begun.clientX, release.clientY - begun.clientY];
    if (Math.hypot(...pixels) < SHORTEST_SWIPE) return;
    hasSwiped = true;
    setTimeout(() => (hasSwiped = false));
    const scale = picture.getScreenCTM()?.a ?? 1;
    swiped({
      from: /** @type {Element} */ (begun.target),
      to: document.elementFromPoint(release.clientX, release.clientY),
      vector: pixels.map((part) => part / scale),
    });
  };
  document.addEventListener("pointerup", finish, { signal });
}
