// What the file says of itself, and the params that it was compiled with.

import { fill, html, withCode } from "./dom.js";

/**
 * @param {HTMLElement} section
 * @param {import("./types.js").Scene | undefined} scene
 */
export function showAbout(section, scene) {
  const { about = [], params = [] } = scene ?? {};
  const settings = params.map(([name, value]) => html("li", {}, `${name} = ${value}`));
  fill(
    section,
    ...about.map((paragraph) => html("p", {}, ...withCode(paragraph))),
    settings.length > 0 && html("ul", { "aria-label": "Params" }, ...settings),
  );
}
