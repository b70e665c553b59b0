// Drives the gallery and its drafts.

import { click, editor, settles } from "./browser.js";

/** The bundled puzzles come later than the drafts, and move what is there. */
export async function openGallery(page) {
  await click(page, "Gallery");
  await page.locator("#cards .exhibit").first().waitFor();
}

/** Opens the card whose name begins so. */
export async function choose(page, name) {
  await openGallery(page);
  await page
    .getByRole("dialog")
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .click();
  await settles(page);
}

export async function draftNames(page) {
  await openGallery(page);
  const names = await page.locator(".draft .exhibit").evaluateAll((all) => all.map((card) => card.ariaLabel));
  await click(page, "Close");
  return names.sort();
}

/** Opens every draft, and returns their texts by name. */
export async function draftTexts(page) {
  const texts = {};
  for (const name of await draftNames(page)) {
    await choose(page, name);
    texts[name] = await editor(page).inputValue();
  }
  return texts;
}

/** Another tab of the same browser, with nothing of its own stored. */
export async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await settles(tab);
  return tab;
}
