// Save: the puzzle that is being solved, as one rule file.

import { html } from "../draw/dom.js";
import { areSame, noSetup } from "./draft.js";
import { ask } from "./engine.js";
import { showNote } from "./note.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export async function download(session) {
  const { draft } = saved;
  // The file holds its own levels already, so choosing one is no change.
  const isSetUp = () => !areSame({ ...draft.setup, level: undefined }, noSetup());
  // The latest change may yet set a drawing aside, or bring one back.
  if (isSetUp() || draft.aside.length > 0) await session.catchUp();
  let { text } = draft;
  if (isSetUp()) {
    await ask("save", { text, setup: draft.setup }).then(
      (whole) => {
        if (whole !== text)
          showNote(`Saved ${draft.name}, with the boards and params from Set up written in.`);
        text = whole;
      },
      onRefusal(({ message }) => showNote(`Saved ${draft.name} without its set-up: ${message}`)),
    );
  }
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: draft.name }).click();
  URL.revokeObjectURL(href);
}
