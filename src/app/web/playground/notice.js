// The line above the view that says what is amiss: the server, the rules, the set-up or a move.

import { byId, fill, html, withCode } from "../draw/dom.js";
import { lineAt } from "./problems.js";
import { saved } from "./storage.js";

/** @import { Place, Problem } from "../draw/types.js" */
/** @import { Child } from "../draw/dom.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {(place: Place) => void} goTo
 */
export function showNotice(session, goTo) {
  const { look, outage, errors, setupRefusal, faults } = session;
  /** @type {(words: string, button: Child) => void} */
  const say = (words, button) => fill(byId("notice"), html("span", {}, ...withCode(words)), button);
  /** @param {Problem[]} problems */
  const wayTo = (problems) => {
    const place = problems.find(({ place }) => place)?.place;
    return (
      place &&
      html("button", { onclick: () => goTo(place) }, `Go to line ${lineAt(saved.draft.text, place.from)}`)
    );
  };

  if (outage) {
    const again = html("button", { onclick: () => session.compile() }, "Try again");
    say(`${outage.message} Your changes are kept, but not checked.`, again);
  } else if (errors.length > 0) {
    const count = errors.length > 1 ? `${errors.length} errors` : "an error";
    say(`The rules have ${count}.${look ? " This is the last puzzle that compiled." : ""}`, wayTo(errors));
  } else if (setupRefusal && !session.isHalfDrawn) {
    const reset = session.canReset && html("button", { onclick: () => session.reset() }, "Reset");
    say(`This setup cannot be used: ${setupRefusal.message}`, reset);
  } else if (faults.length > 0) say("The rules fail in a state that can be reached.", wayTo(faults));
  else fill(byId("notice"));
}
