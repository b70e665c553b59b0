// Undo and redo for a draft's set-up: its params, its level and its drawn boards.

import { areSame, drawnBoards } from "./draft.js";
import { read, remove, write } from "./stores.js";

/** @import { Draft } from "./draft.js" */

/** @typedef {Pick<Draft, "setup" | "aside" | "identity">} Snapshot No part is ever changed in place. */
/** @typedef {{undo: Snapshot[], redo: Snapshot[]}} Stacks */
/** @typedef {keyof Stacks} Way */

const KEY = "rulesolve.undo";

/** How much of each stack outlasts a reload. The store must keep room for the draft itself. */
const MAX_STORED_CHARACTERS = 200_000;

/** By the id of their draft. @type {Map<string, Stacks>} */
const histories = new Map(read("sessionStorage", KEY) ?? []);

/** @param {Draft} draft */
function stacksOf({ id, dropped }) {
  const stacks = histories.get(id) ?? { undo: dropped ? [dropped] : [], redo: [] };
  histories.set(id, stacks);
  return stacks;
}

/** @param {Snapshot[]} stack */
function topOf(stack) {
  let room = MAX_STORED_CHARACTERS;
  const lastLeftOut = stack.findLastIndex((snapshot) => (room -= JSON.stringify(snapshot).length) < 0);
  return stack.slice(lastLeftOut + 1);
}

/** @param {Draft} draft */
function store(draft) {
  const { undo, redo } = stacksOf(draft);
  const isStored = write("sessionStorage", KEY, [[draft.id, { undo: topOf(undo), redo: topOf(redo) }]]);
  if (!isStored) remove("sessionStorage", KEY);
}

/** @type {(draft: Snapshot) => Snapshot} */
export const snapshotOf = ({ setup, aside, identity }) => ({ setup, aside, identity });

/**
 * Dropping a drawing asks no question. So the draft itself remembers the step, and is kept for it, since the stacks
 * last only as long as the tab.
 * @param {Draft} draft
 * @param {Snapshot} before
 */
function noteDroppedDrawing(draft, before) {
  if (drawnBoards(draft, draft.original) < drawnBoards(before, draft.original)) draft.dropped = before;
}

/**
 * Makes a step of whatever has changed in the draft since the snapshot.
 * @param {Draft} draft
 * @param {Snapshot} before
 */
export function recordStep(draft, before) {
  if (areSame(before, snapshotOf(draft))) return;
  const stacks = stacksOf(draft);
  stacks.undo.push(before);
  stacks.redo = [];
  noteDroppedDrawing(draft, before);
  store(draft);
}

/** @type {(draft: Draft, way: Way) => boolean} */
export const canStep = (draft, way) => stacksOf(draft)[way].length > 0;

/**
 * @param {Draft} draft
 * @param {Way} way
 * @returns {boolean} Whether there was a step to take.
 */
export function step(draft, way) {
  const stacks = stacksOf(draft);
  const snapshot = stacks[way].pop();
  if (!snapshot) return false;
  const before = snapshotOf(draft);
  stacks[way === "undo" ? "redo" : "undo"].push(before);
  // Its boards are wanted, whatever size the rules now give the level.
  Object.assign(draft, snapshotOf(snapshot), { size: undefined });
  if (way === "redo") noteDroppedDrawing(draft, before);
  else if (areSame(snapshot, draft.dropped)) delete draft.dropped;
  store(draft);
  return true;
}
