// The gallery's cards for the drafts that the browser keeps.

import { byId, fill, html } from "../draw/dom.js";
import { storedDraft, storedDrafts } from "./draft-store.js";
import { saved } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Session } from "./session.js" */

const LINES_SHOWN = 5;

const when = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "numeric",
}).format;

/**
 * What tells a draft from the others: the lines that were typed, or else the boards that were drawn.
 * @param {Draft} draft
 */
function excerptOf({ text, setup, aside, original }) {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const given = new Set(original.text.split("\n"));
  const drawn = [setup, ...aside].flatMap(({ start, goal }) => [
    start && `start ${start}`,
    goal && `goal ${goal}`,
  ]);
  const own = [...lines.filter((line) => !given.has(line)), ...drawn.filter(Boolean)];
  return (own.length > 0 ? own : lines).slice(0, LINES_SHOWN).join("\n");
}

/**
 * @param {Session} session
 * @param {() => void} onChosen
 */
export function showDraftCards(session, onChosen) {
  const card = (/** @type {Draft} */ draft) => {
    const resume = () => {
      onChosen();
      // Another tab may have changed it since the card was drawn.
      session.resume(storedDraft(draft.id) ?? draft);
    };
    const discard = () => {
      if (!confirm(`Delete the draft ${draft.name}? This cannot be undone.`)) return;
      session.discard(draft);
      showDraftCards(session, onChosen);
    };
    const opener = html(
      "button",
      { class: "exhibit", "aria-label": draft.name, onclick: resume },
      html("strong", {}, draft.name, draft.id === saved.draft.id && html("i", { class: "tag good" }, "open")),
      html("pre", {}, excerptOf(draft)),
      html("small", {}, when(draft.changed)),
    );
    const deleter = html("button", { "aria-label": `Delete ${draft.name}`, onclick: discard }, "Delete");
    return html("div", { class: "draft" }, opener, deleter);
  };
  const drafts = storedDrafts();
  byId("drafts").hidden = drafts.length === 0;
  fill(byId("draft-cards"), ...drafts.map(card));
}
