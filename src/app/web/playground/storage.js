// What a tab remembers across a reload: its settings, and its own copy of the draft that it has open.

import { holdsWork, newDraft, newId, upgraded, workOf } from "./draft.js";
import { migrate } from "./migration.js";
import { recordGame } from "./progress.js";
import { freeName, isStoreFull, storeDraft, storedDraft, deleteDraft } from "./draft-store.js";
import { read, write } from "./stores.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {{strategy: string, heuristic: string, depth: string}} Method */

const KEY = "rulesolve.page";

/** @type {(strategy: string) => Method} */
const method = (strategy) => ({ strategy, heuristic: "", depth: "" });

export const FIRST_VISIT = {
  /** It has no name until a file is opened. */
  draft: newDraft("", ""),
  /** The work in the store's copy of the draft, when this tab last read or wrote that. */
  shelved: "",
  /** The run of `rulesolve serve` that this page last came from. */
  served: "",
  tab: "Set up",
  /** A narrow screen has no room for the rules beside the board. */
  rulesShown: matchMedia("(width >= 56rem)").matches,
  solver: method("auto"),
  watched: [method("bfs"), method("astar")],
  comparing: false,
};

/** Sends `saved`, and before it `split` if the draft had to become a new one. */
export const storageEvents = new EventTarget();

const [oldOwn, oldShared] = [migrate("sessionStorage"), migrate("localStorage")];
// A tab prefers its own copy, so that a reload never brings in what another tab did.
const own = read("sessionStorage", KEY);

/** @type {typeof FIRST_VISIT} */
export const saved = {
  ...structuredClone(FIRST_VISIT),
  ...(own ?? oldOwn ?? read("localStorage", KEY) ?? oldShared),
};

// An earlier release kept the game on a link only here, where the next puzzle to be opened would replace it.
const { game } = /** @type {Parameters<typeof upgraded>[0]} */ (saved.draft);
saved.draft = upgraded(saved.draft);
if (game && !holdsWork(saved.draft)) recordGame(game.source, game.played);

if (!own) {
  // A new tab has no work of its own, and must not bring back a draft that was since changed or deleted.
  const isDeleted = saved.shelved !== "" && !storedDraft(saved.draft.id);
  takeUp(storedDraft(saved.draft.id) ?? (isDeleted ? FIRST_VISIT.draft : saved.draft));
}

/**
 * Makes a draft this tab's, and forgets the one that was.
 * @param {Draft} draft As the store has it, or new.
 */
export function takeUp(draft) {
  saved.draft = draft;
  saved.shelved = storedDraft(draft.id) ? workOf(draft) : "";
}

export function save() {
  keepDraft();
  write("localStorage", KEY, saved);
}

function isChangedElsewhere() {
  const theirs = storedDraft(saved.draft.id);
  return theirs !== undefined && ![saved.shelved, workOf(saved.draft)].includes(workOf(theirs));
}

/** If another tab has changed the draft, it keeps that one, and this tab's copy becomes a new draft. */
function keepDraft() {
  const { draft } = saved;
  const isSplit = isChangedElsewhere();
  if (isSplit) draft.id = newId();
  if (holdsWork(draft)) {
    if (saved.shelved !== workOf(draft)) draft.changed = Date.now();
    if (storedDraft(draft.id)?.name !== draft.name) draft.name = freeName(draft);
    storeDraft(draft);
    if (isSplit) storageEvents.dispatchEvent(new Event("split"));
  } else deleteDraft(draft.id);
  takeUp(draft);
  write("sessionStorage", KEY, saved);
  storageEvents.dispatchEvent(new Event("saved"));
}

// At once, because this tab may be closed before it next saves.
addEventListener("storage", () => isChangedElsewhere() && keepDraft());
addEventListener("beforeunload", (event) => isStoreFull() && event.preventDefault());
