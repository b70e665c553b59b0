// One output of a Python notebook: a state or an answer, from data in the page itself.

import { answerView } from "../draw/answer.js";
import { byId, fill, html } from "../draw/dom.js";
import { startingBoard } from "../draw/graph-board.js";
import { Look } from "../draw/look.js";

/** @import { Answer, Scene, State } from "../draw/types.js" */

/** @type {{scene: Scene, state: State, answer: Answer | null}} */
const output = JSON.parse(byId("replay").textContent ?? "");
const outputLook = new Look(output.scene);

if (output.answer) {
  fill(byId("view"), answerView(outputLook, output.answer, new AbortController().signal));
} else {
  const board = startingBoard(outputLook);
  board.show(output.state, 0);
  fill(byId("view"), html("div", { class: "centred" }, board.element));
}
