// Reads what version 0.1.0 stored: every file and setting under one key, in both stores.

import { areSame, holdsWork, newDraft, noSetup, stemOf, upgraded } from "./draft.js";
import { freeName, storeDraft, storedDrafts } from "./draft-store.js";
import { read, remove } from "./stores.js";

/** @import { Draft } from "./draft.js" */
/** @import { Store } from "./stores.js" */

const OLD_KEY = "rulesolve";

/**
 * Shelves the edited files of one store, and clears its old key once they are all safe.
 * @param {Store} store
 * @returns {{draft: Draft} | undefined} The page's settings, with the file that was open.
 */
export function migrate(store) {
  const old = read(store, OLD_KEY);
  if (!old?.files) return undefined;
  const { name: openName, files, setup, game, ...settings } = old;
  delete settings.basis;
  let open = newDraft("", "");
  let areAllSafe = true;
  for (const [name, { original, text }] of Object.entries(files)) {
    let draft = { ...newDraft(name, original), text };
    if (name === openName) {
      const played = game.source ? { source: JSON.parse(game.source), played: game.played } : null;
      draft = upgraded({ ...draft, setup, game: played });
    }
    if (holdsWork(draft)) {
      draft = alreadyShelved(draft) ?? { ...draft, name: freeName(draft) };
      areAllSafe = storeDraft(draft) && areAllSafe;
    }
    if (name === openName) open = draft;
  }
  if (areAllSafe) remove(store, OLD_KEY);
  return { ...settings, draft: open };
}

/**
 * The two stores, and those of other tabs, mostly hold the same files.
 * @param {Draft} draft
 */
function alreadyShelved({ name, text, setup }) {
  const namesakes = storedDrafts().filter((other) => stemOf(other.name) === stemOf(name));
  return namesakes.find(
    (other) => other.text === text && (areSame(setup, noSetup()) || areSame(setup, other.setup)),
  );
}
