// A board as it is being drawn. The rules may refuse it for now, so the engine cannot describe it, and the page does.

import { Look } from "../draw/look.js";
import { areSame } from "./draft.js";
import { partMarks, readPicture } from "./pictures.js";
import { lineAt } from "./problems.js";

/** @import { Scene, Setup } from "../draw/types.js" */
/** @import { Drawn, Layout } from "./pictures.js" */
/** @import { Refusal } from "./refusal.js" */

/**
 * Whether the file's goal is worked out for each board, as every goal is but a plain picture.
 * @param {string} text
 */
export const hasFittedGoal = (text) => /^\s*goal\b\s*("[^"]*"\s*)?((all|sorted|when)\b|[(:])/m.test(text);

/**
 * The scene without all that is tied to the places of its cells. Only the words of its goals are left.
 * @param {Scene} scene
 * @param {Layout} layout
 * @returns {Scene}
 */
function emptied(scene, layout) {
  return {
    ...scene,
    ...layout,
    map: null,
    clues: { regions: [], maps: [], edges: [] },
    pencil: scene.pencil && { ...scene.pencil, cells: [] },
    scenery: { ...scene.scenery, wanted: [], rooms: null, boxes: null, tubes: null },
    goals: scene.goals.map(({ text, condition }) => ({ text, condition })),
  };
}

/**
 * The puzzle with another start, which may have another size.
 * @param {Look} look
 * @param {Drawn & {layout: Layout}} start
 */
export function withStart(look, start) {
  const { changing, fixed } = partMarks(look, start);
  const scene = areSame(start.layout.points, look.scene.points)
    ? look.scene
    : emptied(look.scene, start.layout);
  return new Look({
    ...scene,
    start: { ...scene.start, cells: start.cells, marks: changing },
    marks: scene.marks && { ...scene.marks, under: fixed },
  });
}

/**
 * The puzzle with the drawn boards of a set-up, whatever the rules say to them.
 * @param {Look} compiled
 * @param {Setup} setup
 */
export function sketchOf(compiled, setup) {
  const start = readPicture(compiled, setup.start);
  const look = start ? withStart(compiled, start) : compiled;
  const { scene } = look;
  const goal = readPicture(look, setup.goal);
  if (goal && areSame(goal.layout.points, scene.points))
    return new Look({ ...scene, goals: [{ text: null, picture: { ...scene.start, ...goal } }] });
  if (areSame(look.fixedMarks, compiled.fixedMarks)) return look;
  // The goal's picture may have been worked out from marks that have since moved.
  const { goals, scenery } = emptied(scene, scene);
  return new Look({ ...scene, goals, scenery: { ...scene.scenery, wanted: scenery.wanted } });
}

/**
 * Why a drawing is no puzzle yet. If the author has a comment on the statement that refuses it, that says it best.
 * @param {Refusal} refusal
 * @param {string} text The rules.
 */
export function whatIsMissing({ problems: [{ message, place }] }, text) {
  const line = place ? text.split("\n")[lineAt(text, place.to) - 1] : "";
  const comment = line.match(/\/\/\s*(.*\S)/)?.[1];
  return comment && message.includes(comment.replace(/\.$/, "")) ? comment : `${message.split("\n")[0]}.`;
}
