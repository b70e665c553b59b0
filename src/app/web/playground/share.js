// Share: a link to the puzzle as it is shown.

import { byId } from "../draw/dom.js";
import { hasBoards } from "./drawings.js";
import { ask } from "./engine.js";
import { TABS } from "./link.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";

/** @import { Link, LinkedMethod, Tab } from "../draw/types.js" */
/** @import { Session } from "./session.js" */
/** @import { Method } from "./storage.js" */

/** Some mail and chat programs cut an address that is longer. */
const SURE_LENGTH = 2000;

const dialog = /** @type {HTMLDialogElement} */ (byId("sharing"));
const address = /** @type {HTMLInputElement} */ (byId("link"));
const playOnly = /** @type {HTMLInputElement} */ (byId("play-only"));
const fromLevel = /** @type {HTMLInputElement} */ (byId("from-level"));
const copy = /** @type {HTMLButtonElement} */ (byId("copy"));
const remark = byId("link-remark");

/** @type {(method: Method) => LinkedMethod} */
const forLink = ({ strategy, heuristic, depth }) => ({
  strategy,
  heuristic: heuristic || null,
  max_depth: depth === "" ? null : Number(depth),
});

/** A player begins at the beginning, unless the sender says otherwise. A drawn board stays with its level. */
const canChooseLevel = () =>
  playOnly.checked && saved.draft.setup.level !== undefined && !hasBoards(saved.draft.setup);

/** @returns {Link} */
function currentLink() {
  const { draft, solver, watched, comparing } = saved;
  const view = {
    tab: /** @type {Tab} */ ([...TABS].find(([, tab]) => tab === saved.tab)?.[0] ?? "setup"),
    play_only: playOnly.checked,
    solver: forLink(solver),
    watched: watched.slice(0, comparing ? 2 : 1).map(forLink),
  };
  const setup = canChooseLevel() && !fromLevel.checked ? { ...draft.setup, level: undefined } : draft.setup;
  return { name: draft.name, source: { text: draft.text, setup }, view };
}

/** @param {Session} session */
function cautions(session) {
  const isLocal = ["127.0.0.1", "[::1]", "localhost"].includes(location.hostname);
  return [
    session.errors.length > 0 && "The rules have an error.",
    isLocal &&
      "This address works only on this machine. What follows the # also opens on any published playground.",
    address.value.length > SURE_LENGTH && "It is long, and some mail and chat programs may cut it.",
  ].filter(Boolean);
}

let making = new AbortController();

/** @param {Session} session */
async function makeLink(session) {
  making.abort();
  const { signal } = (making = new AbortController());
  [address.value, remark.textContent, copy.disabled] = ["", "", true];
  // The latest change may yet set a drawing aside, or bring one back.
  await session.catchUp();
  fromLevel.closest("label")?.toggleAttribute("hidden", !canChooseLevel());
  byId("from-level-words").textContent = `Start at level ${saved.draft.setup.level}, and not at the first`;
  const refused = onRefusal(({ message }) => (remark.textContent = `There is no link: ${message}.`));
  const fragment = await ask("share", currentLink(), signal).catch(refused);
  if (!fragment) return;
  const link = new URL(`#${fragment}`, location.href);
  link.searchParams.delete("secret");
  address.value = link.href;
  remark.textContent = cautions(session).join(" ");
  copy.disabled = false;
}

async function copyLink() {
  address.select();
  try {
    await navigator.clipboard.writeText(address.value);
    remark.textContent = "Copied.";
  } catch {
    // Only a page that came by https may write to the clipboard.
    remark.textContent = "The link is selected. Copy it from there.";
  }
}

/** @param {Session} session */
export function connectSharing(session) {
  byId("share").addEventListener("click", () => {
    dialog.showModal();
    fromLevel.checked = false;
    makeLink(session);
  });
  for (const box of [playOnly, fromLevel]) box.addEventListener("change", () => makeLink(session));
  address.addEventListener("focus", () => address.select());
  copy.addEventListener("click", copyLink);
}
