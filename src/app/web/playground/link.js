// Opens the link in the page's address. src/app/api/link.rs has the format.

import { byId } from "../draw/dom.js";
import { areSame, plainText, setupKey, workOf } from "./draft.js";
import { ask } from "./engine.js";
import { clearNote, showNote } from "./note.js";
import { progressOn, recordPlace } from "./progress.js";
import { onRefusal } from "./refusal.js";
import { storedDraft } from "./draft-store.js";
import { FIRST_VISIT, saved } from "./storage.js";

/** @import { Link, LinkedMethod } from "../draw/types.js" */
/** @import { Session } from "./session.js" */
/** @import { Method } from "./storage.js" */

/**
 * What the history keeps with each address, so that a reload, Back and Forward show what was there.
 * @typedef {object} Visit
 * @property {string} draft Its id.
 * @property {string} [work] The puzzle of the link that was opened.
 * @property {boolean} [isPlayOnly]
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

/** @param {Omit<Visit, "draft">} [ofLink] */
function noteVisit(ofLink) {
  history.replaceState({ draft: saved.draft.id, ...ofLink }, "");
  showAsVisited();
}

export const isPlayOnly = () => history.state?.isPlayOnly === true;

const showsLink = () => history.state?.draft === saved.draft.id && history.state.work === workOf(saved.draft);

const showAsVisited = () => document.body.classList.toggle("play-only", isPlayOnly());

/** Back returns to the link. */
function leaveLink() {
  history.pushState(null, "", location.pathname + location.search);
  noteVisit();
}

/**
 * @param {Session} session
 * @param {Link} link
 */
function show(session, { name, source, view }) {
  // Back to a link that is for more than playing should show what the link names.
  const resumesPlace = view.play_only || (view.tab === "play" && history.state?.work === undefined);
  const place = progressOn(plainText(source.text)).places[setupKey(source.setup)];
  noteVisit();
  saved.tab = view.play_only ? "Play" : (TABS.get(view.tab) ?? FIRST_VISIT.tab);
  // If the draft is that very puzzle, opening it again would only lose the game.
  const { text, setup } = saved.draft;
  if (areSame([text, setup], [plainText(source.text), source.setup])) session.resume(saved.draft);
  else session.open(name || "link.pz", source.text, source.setup);
  if (view.play_only || view.tab === "play") saved.draft.link = source.setup;
  if (resumesPlace && place && place.level !== source.setup.level) session.chooseLevel(place.level);
  if (view.solver) saved.solver = fromLink(view.solver);
  view.watched.slice(0, 2).forEach((method, lane) => (saved.watched[lane] = fromLink(method)));
  saved.comparing = view.watched.length > 1;
  if (saved.comparing && view.tab === "search") saved.rulesShown = false;
  if (view.play_only) clearNote();
  noteVisit({ work: workOf(saved.draft), isPlayOnly: view.play_only });
}

/**
 * A link opens as a file does, so it replaces no draft.
 * @param {Session} session
 * @param {() => void} [otherwise] Is called if the address holds no link that can be opened.
 */
export async function openLink(session, otherwise) {
  const { hash } = location;
  showAsVisited();
  if (!hash) return otherwise?.();
  if (showsLink()) {
    if (isPlayOnly()) {
      saved.tab = "Play";
      // A draft from an earlier release does not have it.
      saved.draft.link ??= saved.draft.original.setup;
    }
    // Only a page that has just loaded has no view to replace.
    return session.look ? session.resume(saved.draft) : session.compile();
  }
  const refused = onRefusal(({ message }) => {
    noteVisit();
    otherwise?.();
    showNote(`This link cannot be opened: ${message}. The puzzle below is another one.`);
  });
  const link = await ask("link", hash.slice(1)).catch(refused);
  if (link && hash === location.hash) show(session, link);
}

/**
 * For Back or Forward to an address with no link.
 * @param {Session} session
 */
function returnToDraft(session) {
  showAsVisited();
  const draft = storedDraft(history.state?.draft);
  if (draft && draft.id !== saved.draft.id) session.resume(draft);
}

/** @param {Session} session */
export function connectLinks(session) {
  addEventListener("hashchange", () => (location.hash ? openLink(session) : returnToDraft(session)));
  session.addEventListener("compiled", () => {
    const { link, text, setup, original } = saved.draft;
    if (link && text === original.text) recordPlace({ text, setup: link }, setup);
    // Compiling may have brought back the board that was shared.
    if (isPlayOnly() && history.state.draft === saved.draft.id)
      noteVisit({ work: workOf(saved.draft), isPlayOnly: true });
  });
  session.addEventListener("changed", () => {
    if (history.state?.work === undefined) {
      if (history.state?.draft !== saved.draft.id) noteVisit();
      return;
    }
    if (showsLink()) return;
    // A player may choose another level. After any other change, the address names a puzzle that is not shown.
    if (isPlayOnly()) noteVisit({ work: workOf(saved.draft), isPlayOnly: true });
    else leaveLink();
  });
  byId("leave-game").addEventListener("click", leaveLink);
}
