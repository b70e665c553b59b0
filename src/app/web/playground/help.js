// Help: the pages that src/app/web/help rendered from the manual, and the buttons in them that open examples.

import { byId, fill, html } from "../draw/dom.js";
import { colourText } from "./colours.js";
import { noSetup } from "./draft.js";
import { ask } from "./engine.js";
import { showGallery } from "./gallery.js";
import { showNote } from "./note.js";
import { onRefusal } from "./refusal.js";
import { saved } from "./storage.js";

/** @import { Session } from "./session.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("help"));
const pages = byId("help-pages");
const menu = byId("help-menu");

/** The text of each rule file, by the id of its listing. @type {Map<string, string>} */
const listings = new Map();

/** How far each page was read, so that a reader who tries an example comes back to it. @type {Map<Element, number>} */
const scrolled = new Map();

const openPage = () => pages.querySelector("article:not([hidden])");

/** @param {Element} page */
function turnTo(page) {
  for (const other of pages.querySelectorAll("article")) other.hidden = other !== page;
  for (const button of menu.children) button.ariaPressed = `${button.textContent === page.ariaLabel}`;
  pages.scrollTop = scrolled.get(page) ?? 0;
}

async function load() {
  fill(pages, html("p", { class: "verdict busy late" }, "Loading"));
  const refused = onRefusal(({ message }) => fill(pages, html("p", { role: "alert" }, message)));
  /** @type {string | undefined} */
  const markup = await ask("help", {}).catch(refused);
  if (!markup) return;
  // The markup was built into the engine, and holds nothing of a user's.
  const articles = [...new DOMParser().parseFromString(markup, "text/html").body.children];
  fill(pages, ...articles);
  for (const listing of pages.querySelectorAll("pre.rules")) {
    listings.set(listing.id, listing.textContent ?? "");
    fill(listing, colourText(listing.textContent?.trimEnd() ?? "", []));
  }
  fill(menu, ...articles.map((page) => html("button", { onclick: () => turnTo(page) }, page.ariaLabel)));
  turnTo(articles[0]);
}

/**
 * @param {Session} session
 * @param {DOMStringMap} example The data of a button, as src/app/web/help/commands.rs writes it.
 */
async function openExample(session, example) {
  const { name = "", listing = "", bundled, tab = "", params, level, strategy, heuristic, depth } = example;
  const refused = onRefusal(({ message }) => showNote(`${name} was not opened: ${message}`));
  const text = listings.get(listing) ?? (await ask("bundled", bundled ?? "").catch(refused));
  dialog.close();
  if (!text) return;
  saved.tab = tab;
  if (tab === "Set up") saved.rulesShown = true;
  session.open(name, text, {
    ...noSetup(),
    params: Object.fromEntries(params?.split(" ").map((setting) => setting.split("=")) ?? []),
    start: example.start ?? null,
    goal: example.goal ?? null,
    level: level ? Number(level) : undefined,
  });
  if (!strategy) return;
  saved.solver = { strategy, heuristic: heuristic ?? "", depth: depth ?? "" };
  saved.watched[0] = { ...saved.solver };
  saved.comparing = false;
}

/**
 * The address belongs to the puzzle, so a link within Help must leave it alone.
 * @param {Session} session
 * @param {HTMLAnchorElement} link
 */
function follow(session, { hash }) {
  if (hash === "#gallery") {
    dialog.close();
    return void showGallery(session);
  }
  const target = pages.querySelector(`#${CSS.escape(hash.slice(1))}`);
  const page = target?.closest("article");
  if (page) turnTo(page);
  target?.scrollIntoView();
}

/** @param {Session} session */
export function connectHelp(session) {
  const show = async () => {
    dialog.showModal();
    const page = openPage();
    if (page) turnTo(page);
    else await load();
    pages.focus({ preventScroll: true });
  };
  for (const id of ["show-help", "show-tutorial"]) byId(id).addEventListener("click", show);
  const keepPlace = () => {
    const page = openPage();
    if (page && dialog.open) scrolled.set(page, pages.scrollTop);
  };
  pages.addEventListener("scroll", keepPlace);
  pages.addEventListener("click", (event) => {
    // A scroll is reported only with the next frame, and by then Help may be closed.
    keepPlace();
    const control = /** @type {Element} */ (event.target).closest("a, button");
    if (control) event.preventDefault();
    if (control instanceof HTMLAnchorElement) follow(session, control);
    else if (control instanceof HTMLElement) openExample(session, control.dataset);
  });
}
