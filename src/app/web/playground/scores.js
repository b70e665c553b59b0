// The levels that a player has won, each with the best cost so far and the least that is possible.
//
// They are stored under a hash of the rules alone, and each under a hash of its level. So they outlast new levels,
// another order and new comments, but no change that could make a score untrue.

import { fill, grouped, html } from "../draw/dom.js";
import { hasBoards } from "./drawings.js";
import { ask } from "./engine.js";
import { hashOf } from "./progress.js";
import { onRefusal } from "./refusal.js";
import { read, write } from "./stores.js";

/** @import { Cost, Levels, Source } from "../draw/types.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Score
 * @property {Cost} best
 * @property {Cost} [least] It is left out until it is proved.
 * @property {"moves" | "cost" | "none"} measure A pencil puzzle has none, since all its solutions are equally long.
 */

/** Stands for the file's `start`, which comes before its levels. */
export const START = 0;

/** Sends `changed`. */
export const scoreEvents = new EventTarget();

/** The scores on the levels of one source. */
export class Scores {
  #key;
  #levels;
  #setup;
  #listed;

  /**
   * @param {Source} source
   * @param {Levels} listed
   */
  constructor({ text, setup }, listed) {
    const statements = text.split(/^(?=[a-z])/m).map((it) => it.replace(/[ \t]*\/\/.*/g, "").trim());
    const rules = statements.filter((statement) => !/^(level|expect|look|puzzle)\b|^$/.test(statement));
    this.#key = `rulesolve.scores.${hashOf(rules.join("\n"))}`;
    this.#levels = statements.filter((statement) => /^level\b/.test(statement));
    this.#setup = setup;
    this.#listed = listed;
  }

  /** @param {number} level */
  #entryOf(level) {
    const { params, pack } = this.#setup;
    const { count, identities, pack_checksum } = this.#listed;
    const own = pack ? undefined : this.#levels[level - 1]?.replace(/^level\s*"[^"]*"/, "level");
    // The page cannot tell which level of a served pack has changed, or which statement holds a level that follows it.
    const isAdded = level > count - identities.length;
    const version = pack && (isAdded ? hashOf(this.#levels.join("\n")) : pack_checksum);
    return JSON.stringify([own ? hashOf(own) : level, version, Object.entries(params).sort()]);
  }

  /** @returns {Record<string, Score | undefined>} */
  #stored() {
    return read("localStorage", this.#key) ?? {};
  }

  /** @param {number[]} levels */
  of(levels) {
    const stored = this.#stored();
    return levels.map((level) => stored[this.#entryOf(level)]);
  }

  /**
   * @param {number} level
   * @param {Score} score
   */
  record(level, score) {
    write("localStorage", this.#key, { ...this.#stored(), [this.#entryOf(level)]: score });
    scoreEvents.dispatchEvent(new Event("changed"));
  }
}

/**
 * Such as "best 18, shortest 16".
 * @param {Score} score
 */
export function scoreInWords({ best, least, measure }) {
  if (measure === "none") return "done";
  const bound =
    least === undefined ? "" : `, ${measure === "cost" ? "cheapest" : "shortest"} ${grouped(least)}`;
  return `best ${grouped(best)}${bound}`;
}

/**
 * What a game on one of several levels shows and keeps. A drawn board is no level, and has none of it.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function levelRecord(session, signal) {
  const { source, levels, look } = session;
  if (!levels || levels.count === 0 || hasBoards(source.setup)) return undefined;
  const level = source.setup.level ?? (levels.has_start ? START : 1);
  const scores = new Scores(source, levels);
  const element = html("p", { class: "quiet score" });
  const show = () => {
    const [score] = scores.of([level]);
    const done = scores.of(Array.from({ length: levels.count }, (_, index) => index + 1)).filter(Boolean);
    const total =
      levels.count > 1 && done.length > 0 && `${done.length} of ${grouped(levels.count)} levels done.`;
    fill(element, score && `This level: ${scoreInWords(score)}.\n`, total);
  };
  scoreEvents.addEventListener("changed", show, { signal });
  show();

  /** @type {(cost: Cost, moves: number) => Promise<void>} */
  const noteWin = async (cost, moves) => {
    const [earlier] = scores.of([level]);
    const measure = look?.scene.pencil ? "none" : cost === moves ? "moves" : "cost";
    const best = earlier && Number(earlier.best) < Number(cost) ? earlier.best : cost;
    scores.record(level, { ...earlier, best, measure: earlier?.measure === "cost" ? "cost" : measure });
    if (measure === "none" || earlier?.least !== undefined) return;
    // The answer is wanted even if the player has gone on to the next level. Without one, the next win asks again.
    const least = await ask("least", source).catch(onRefusal(() => {}));
    const [latest] = scores.of([level]);
    if (latest && least !== null && least !== undefined) scores.record(level, { ...latest, least });
  };
  const goOn = level < levels.count ? () => session.chooseLevel(level + 1) : undefined;
  return { element, noteWin, goOn };
}
