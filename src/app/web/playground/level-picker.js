// The choice of a level, which stands above every tab and ticks the levels that have been won.

import { byId, fill, grouped, html, levelName } from "../draw/dom.js";
import { START, Scores, scoreEvents, scoreInWords } from "./scores.js";
import { saved } from "./storage.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function connectLevelPicker(session) {
  const list = html("select", { "aria-label": "Level" });
  const number = html("input", {
    type: "number",
    min: 1,
    step: 1,
    required: true,
    "aria-label": "Level number",
  });
  /** @type {(name: string, sign: string, by: number) => HTMLButtonElement} */
  const stepper = (name, sign, by) =>
    html("button", { "aria-label": name, title: name, onclick: () => choose(chosen() + by) }, sign);
  const [previous, next] = [stepper("Previous level", "‹", -1), stepper("Next level", "›", 1)];
  /** It outlasts an error in the rules, so that the bar keeps still while they are typed. */
  let levels = session.levels;
  const first = () => (levels?.has_start ? START : 1);
  const chosen = () => saved.draft.setup.level ?? first();

  function show() {
    levels = session.levels ?? (session.problems.length > 0 ? levels : undefined);
    byId("levels").hidden = !levels || levels.count <= first();
    if (!levels) return;
    const { count, has_start, near, skipped } = levels;
    const entries = near.map(({ title }, index) => ({ number: skipped + index + 1, title }));
    if (has_start) entries.unshift({ number: START, title: null });
    const scores = new Scores(saved.draft, levels).of(entries.map(({ number }) => number));
    const options = entries.map((level, index) => {
      const [name, score] = [level.number === START ? "Start" : levelName(level), scores[index]];
      return html("option", { value: level.number }, score ? `✓ ${name} (${scoreInWords(score)})` : name);
    });
    fill(list, ...options);
    list.value = number.value = number.dataset.shown = `${chosen()}`;
    Object.assign(number, { hidden: near.length === count, max: count, title: `1 to ${grouped(count)}` });
    previous.disabled = chosen() <= first();
    next.disabled = chosen() >= count;
  }

  /** @param {number} level */
  function choose(level) {
    const existing = Math.min(level, levels?.count ?? 0);
    session.chooseLevel(existing > first() ? existing : undefined);
  }

  let isByKey = false;
  list.addEventListener("pointerdown", () => (isByKey = false));
  list.addEventListener("keydown", () => (isByKey = true));
  list.addEventListener("change", () => {
    // The arrow keys should go on to move a piece, and not to the next level.
    if (!isByKey) list.blur();
    choose(Number(list.value));
  });
  number.addEventListener("change", () => number.reportValidity() && choose(number.valueAsNumber));
  fill(byId("levels"), previous, list, number, next);
  session.addEventListener("replaced", () => (levels = session.levels));
  session.addEventListener("compiled", show);
  scoreEvents.addEventListener("changed", show);
}
