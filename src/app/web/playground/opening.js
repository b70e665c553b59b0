// Whether a page that loads shows the command line's puzzle, or the draft that it had open.

import { areSame, plainText } from "./draft.js";
import { showNote } from "./note.js";
import { saved } from "./storage.js";

/** @import { Opening } from "../draw/types.js" */
/** @import { Session } from "./session.js" */

function isReturnToPage() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "reload" || arrival?.type === "back_forward";
}

/** @param {Opening} opening */
function keepsDraft({ puzzle, asked, run }) {
  const { name, isNamed, text, setup, original } = saved.draft;
  if (name === "") return false;
  if (!asked) return true;
  const source = { text: plainText(puzzle.text), setup: puzzle.setup };
  // If the draft is that very puzzle, opening it again would only lose the game.
  if (saved.served !== run) return name === puzzle.name && areSame({ text, setup }, source);
  return isReturnToPage() || (!isNamed && areSame(original, source));
}

/**
 * @param {Session} session
 * @param {Opening} opening
 */
export function openFirst(session, opening) {
  const { name, text, setup } = opening.puzzle;
  if (keepsDraft(opening)) session.compile();
  else session.open(name, text, setup);
  if (opening.withheld)
    showNote("To see the puzzle that is being served, open the address that the command printed.");
}
