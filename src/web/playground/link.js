// Opens the link in the page's address. src/api/link.rs has the format.

import { byId } from "../draw/dom.js";
import { workOf } from "./draft.js";
import { ask } from "./engine.js";
import { showNote } from "./note.js";
import { onRefusal } from "./refusal.js";
import { FIRST_VISIT, saved } from "./storage.js";

/** @import { Source } from "./engine.js" */
/** @import { Session } from "./session.js" */
/** @import { Method } from "./storage.js" */

/** @typedef {{strategy: string, heuristic: string | null, max_depth: number | null}} LinkedMethod */
/** @typedef {{tab: string, play_only: boolean, solver: LinkedMethod | null, watched: LinkedMethod[]}} LinkedView */
/** @typedef {{name: string, source: Source, view: LinkedView}} Link */

/**
 * What the history keeps with an address whose link was opened, so that a reload goes on with the game.
 * @typedef {{draft: string, work: string, isPlayOnly: boolean}} Visit
 */

/** By their names in a link. */
export const TABS = new Map(
  ["Set up", "Solve", "Play", "Search", "States", "Review"].map((tab) => [
    tab.replace(" ", "").toLowerCase(),
    tab,
  ]),
);

/** @type {(method: LinkedMethod) => Method} */
const fromLink = ({ strategy, heuristic, max_depth }) => ({
  strategy,
  heuristic: heuristic ?? "",
  depth: `${max_depth ?? ""}`,
});

/** @returns {Visit | undefined} */
const currentVisit = () => (history.state?.draft === saved.draft.id ? history.state : undefined);

const showAsLinked = () => document.body.classList.toggle("play-only", currentVisit()?.isPlayOnly === true);

/** Back returns to the link. */
function leaveLink() {
  history.pushState(null, "", location.pathname + location.search);
  showAsLinked();
}

/**
 * @param {Session} session
 * @param {Link} link
 */
function show(session, { name, source, view }) {
  // Until it is marked, the change would count as leaving the link.
  history.replaceState(null, "");
  saved.tab = view.play_only ? "Play" : (TABS.get(view.tab) ?? FIRST_VISIT.tab);
  session.open(name || "link.pz", source.text, source.setup);
  if (view.solver) saved.solver = fromLink(view.solver);
  view.watched.slice(0, 2).forEach((method, lane) => (saved.watched[lane] = fromLink(method)));
  saved.comparing = view.watched.length > 1;
  if (saved.comparing && view.tab === "search") saved.rulesShown = false;
  history.replaceState({ draft: saved.draft.id, work: workOf(saved.draft), isPlayOnly: view.play_only }, "");
  showAsLinked();
}

/**
 * A link opens as a file does, so it replaces no draft.
 * @param {Session} session
 * @param {() => void} [otherwise] Is called if the address holds no link that can be opened.
 */
export async function openLink(session, otherwise) {
  const { hash } = location;
  if (!hash) return otherwise?.();
  const visit = currentVisit();
  if (visit && (visit.isPlayOnly || visit.work === workOf(saved.draft))) {
    showAsLinked();
    if (visit.isPlayOnly) saved.tab = "Play";
    return session.compile();
  }
  const refused = onRefusal(({ message }) => {
    showAsLinked();
    otherwise?.();
    showNote(`This link cannot be opened: ${message}.`);
  });
  const link = await ask("link", hash.slice(1)).catch(refused);
  if (link && hash === location.hash) show(session, link);
}

/** @param {Session} session */
export function connectLinks(session) {
  addEventListener("hashchange", () => (location.hash ? openLink(session) : showAsLinked()));
  // The address must not go on naming a puzzle that is no longer shown. A player may choose another level.
  session.addEventListener("changed", () => {
    const visit = currentVisit();
    if (history.state && !visit?.isPlayOnly && visit?.work !== workOf(saved.draft)) leaveLink();
  });
  byId("leave-game").addEventListener("click", leaveLink);
}
