// Starts Chromium and the binary under test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

const repository = resolve(import.meta.dirname, "../..");

/** A relative RULESOLVE is taken from the repository's top. */
export const binary = resolve(repository, process.env.RULESOLVE ?? "target/release/rulesolve");

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

let browser;
before(async () => (browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] })));
after(() => browser.close());

/** A fresh page, which fails the test if it throws or asks for anything from elsewhere. */
export async function visit(test, address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    const found = [...faults];
    await page.close();
    assert.deepEqual(found, []);
  });
  await page.goto(address);
  return page;
}

/** The playground of a server that lives as long as the test. */
export async function playground(test, ...flags) {
  const server = spawn(binary, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  // The signal fires when the test and its hooks are done, so the page is closed before its server goes.
  test.signal.addEventListener("abort", () => server.kill());
  await once(server, "spawn");
  const [line] = await once(createInterface(server.stdout), "line");
  const page = await visit(test, line.match(/http:\S+/)[0]);
  await page.getByRole("region", { name: "Start" }).waitFor();
  return page;
}

export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const openTab = (page, name) => page.getByRole("tab", { name }).click();

export const sees = (page, text) => page.getByText(text).first().waitFor();

/** Waits until the large board reads like this to a screen reader. */
export const shows = (page, symbols) =>
  page
    .locator(`#view .centred > [aria-label=${JSON.stringify(symbols)}]`)
    .first()
    .waitFor();

export const AWKWARD = `puzzle "</script><img src=x>"
start '"' '</script>' '=1+1' _
goal  _ '"' '</script>' '=1+1'
rule slide: ?a _ -> _ ?a
`;
