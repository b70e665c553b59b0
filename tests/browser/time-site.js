// For the benchmark: `time-site.js FOLDER PUZZLE STRATEGY` prints the seconds and the expanded states of three searches in one page.

import { readFileSync } from "node:fs";
import { launch } from "./chromium.js";
import { host } from "./site.js";

const [folder, puzzle, strategy] = process.argv.slice(2);
const text = readFileSync(new URL(`../../rules/${puzzle}.pz`, import.meta.url), "utf8");
const hosting = new AbortController();
const browser = await launch();
const page = await browser.newPage();
await page.goto(await host(folder, hosting.signal));
await page.locator('#view[aria-busy="false"]').waitFor();
// A person takes this long to ask, and the browser is done with loading by then.
await page.waitForTimeout(1000);
const question = { source: { text, setup: { params: {} } }, strategy };
const search = () =>
  page.evaluate(async (question) => {
    const { ask } = await import(new URL("engine.js", document.querySelector("script").src));
    const began = performance.now();
    const { stats } = await ask("solve", question);
    return [(performance.now() - began) / 1000, stats.expanded];
  }, question);
console.log(JSON.stringify([await search(), await search(), await search()]));
await browser.close();
hosting.abort();
