// The drafts that the browser keeps. Each has a key of its own, so a tab writes only the one that it has open.

import { stemOf, upgraded } from "./draft.js";
import { keysOf, read, remove, write } from "./stores.js";

/** @import { Draft } from "./draft.js" */

const PREFIX = "rulesolve.draft.";

/** Those that the store had no room for. They last as long as the page. @type {Map<string, Draft>} */
const unstored = new Map();

export const isStoreFull = () => unstored.size > 0;

/**
 * @param {string} id
 * @returns {Draft | undefined}
 */
export function storedDraft(id) {
  const stored = structuredClone(unstored.get(id)) ?? read("localStorage", PREFIX + id);
  return stored ? upgraded(stored) : undefined;
}

/** The latest first. */
export function storedDrafts() {
  const keys = keysOf("localStorage").filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...unstored.keys(), ...keys.map((key) => key.slice(PREFIX.length))]);
  return [...ids].flatMap((id) => storedDraft(id) ?? []).sort((a, b) => b.changed - a.changed);
}

/**
 * @param {Draft} draft
 * @returns {boolean} Whether it will outlast the page.
 */
export function storeDraft(draft) {
  const isStored = write("localStorage", PREFIX + draft.id, draft);
  if (isStored) unstored.delete(draft.id);
  else unstored.set(draft.id, structuredClone(draft));
  return isStored;
}

/** @param {string} id */
export function deleteDraft(id) {
  unstored.delete(id);
  remove("localStorage", PREFIX + id);
  [...unstored.values()].forEach(storeDraft);
}

/**
 * The draft's name or, if another draft has that, the first free one of `name-2.pz`, `name-3.pz` and so on.
 * @param {Draft} draft
 */
export function freeName({ id, name }) {
  const taken = new Set(storedDrafts().flatMap((other) => (other.id === id ? [] : other.name)));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${stemOf(name)}-${number}.pz`;
  return free;
}
