// A plain text area over a coloured copy of its text, so that typing, undo and screen readers are the browser's own.

import { byId, fill, html, withCode } from "../draw/dom.js";
import { colourText } from "./colours.js";
import { saved } from "./storage.js";

/** @import { Problem } from "./server.js" */
/** @import { Session } from "./session.js" */

/** How long typing must pause before the file is compiled, in milliseconds. */
const PAUSE = 250;

export class Editor {
  #area = /** @type {HTMLTextAreaElement} */ (byId("text"));
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    let timer = 0;
    this.#area.addEventListener("input", () => {
      session.edit(this.#area.value);
      this.#colour([]);
      clearTimeout(timer);
      timer = setTimeout(() => session.compile(), PAUSE);
    });

    const chooser = /** @type {HTMLInputElement} */ (byId("file"));
    byId("open").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const [file] = chooser.files ?? [];
      if (file) session.open(file.name, await file.text());
      chooser.value = "";
    });
    byId("save").addEventListener("click", () => this.#download());
    byId("revert").addEventListener("click", () => {
      if (!confirm(`Discard your changes to ${saved.name}?`)) return;
      session.edit(session.file.original);
      session.compile();
    });
    document.addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#download();
    });
  }

  /** Shows the session's file and its problems. */
  refresh() {
    const { file, problems } = this.#session;
    if (this.#area.value !== file.text) this.#area.value = file.text;
    byId("file-name").textContent = saved.name;
    this.#colour(problems);
    fill(byId("problems"), ...problems.map((problem) => this.#listItem(problem)));
  }

  /** @param {Problem[]} problems */
  #colour(problems) {
    const { text, original } = this.#session.file;
    fill(byId("colours"), colourText(text, problems));
    byId("revert").hidden = text === original;
  }

  /** @param {Problem} problem */
  #listItem({ message, hint, warning, place }) {
    const goThere = () => {
      if (place) this.#area.setSelectionRange(place.from, place.to);
      this.#area.focus();
    };
    const line = place ? `, line ${this.#area.value.slice(0, place.from).split("\n").length}` : "";
    const heading = html("b", {}, `${warning ? "Warning" : "Error"}${line}: `);
    const button = html(
      "button",
      { onclick: goThere },
      heading,
      ...withCode(message),
      hint && html("small", {}, ...withCode(hint)),
    );
    return html("li", { class: warning ? "warning" : "error" }, button);
  }

  #download() {
    const href = URL.createObjectURL(
      new Blob([this.#session.file.text], { type: "application/octet-stream" }),
    );
    html("a", { href, download: saved.name }).click();
    URL.revokeObjectURL(href);
  }
}
