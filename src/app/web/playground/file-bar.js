// The bar above the editor: the draft's name, Revert, Open and Save.

import { byId } from "../draw/dom.js";
import { download } from "./download.js";
import { stemOf } from "./draft.js";
import { clearNote, showNote } from "./note.js";
import { openFile } from "./open-file.js";
import { isStoreFull, storedDrafts } from "./draft-store.js";
import { save, saved, storageEvents } from "./storage.js";

/** @import { Session } from "./session.js" */

const nameInput = /** @type {HTMLInputElement} */ (byId("file-name"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));

function refresh() {
  const { name, text, original } = saved.draft;
  if (document.activeElement !== nameInput) nameInput.value = name;
  byId("revert").hidden = text === original.text;
  if (isStoreFull()) showNote("The browser cannot store your drafts. Save them before you close this page.");
}

function rename() {
  const name = nameInput.value.trim();
  if (name !== "")
    Object.assign(saved.draft, { name: name.endsWith(".pz") ? name : `${name}.pz`, isNamed: true });
  save();
  nameInput.value = saved.draft.name;
}

/** Someone who opens a file that they have edited may expect to see the edits. */
function mentionNamesakes() {
  const { id, name } = saved.draft;
  const drafts = storedDrafts();
  const namesakes = drafts.map((draft) => draft.name).filter((other) => stemOf(other) === stemOf(name));
  if (namesakes.length === 0 || drafts.some((draft) => draft.id === id)) clearNote();
  else showNote(`This is ${name} without your edits. They are in the Gallery: ${namesakes.join(", ")}.`);
}

/**
 * A field gives up its value when it loses the focus, which a click on Save sees to and a key does not.
 * @returns {boolean} False if the value cannot be used. The browser then says why.
 */
function finishTyping() {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement)) return true;
  if (!field.reportValidity()) return false;
  field.blur();
  field.focus();
  return true;
}

/** @param {Session} session */
export function connectFileBar(session) {
  nameInput.addEventListener("change", rename);
  byId("revert").addEventListener("click", () => {
    if (confirm(`Discard your changes to ${saved.draft.name}?`)) session.revert();
  });
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (file) await openFile(session, file);
    chooser.value = "";
  });
  byId("save").addEventListener("click", () => download(session));
  document.addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (finishTyping()) download(session);
  });

  session.addEventListener("replaced", mentionNamesakes);
  storageEvents.addEventListener("saved", refresh);
  storageEvents.addEventListener("split", () =>
    showNote(`Another tab has changed this draft. This tab's version is kept as ${saved.draft.name}.`),
  );
  refresh();
}
