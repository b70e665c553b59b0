// Starts a browser and the binary under test.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import * as chromium from "./chromium.js";
import * as firefox from "./firefox.js";
import { fragmentOf, host } from "./site.js";

export const repository = resolve(import.meta.dirname, "../..");

/** A relative RULESOLVE is taken from the repository's top. */
export const binary = resolve(repository, process.env.RULESOLVE ?? "target/release/rulesolve");

/** The folder of a built site. If there is one, the playground is that, and not a server's. */
export const SITE = process.env.SITE && resolve(repository, process.env.SITE);

/** The options of a test that needs a server, or a site. */
export const [onServer, onSite] = [{ skip: Boolean(SITE) }, { skip: !SITE }];

export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 720 };

/** Only a test that fails waits so long, however busy the machine is. In milliseconds. */
const PATIENCE = 120_000;

/** Chromium logs a request whose server is gone or goes, which the page reports in its own words. */
const LOST_SERVER = /net::ERR_(CONNECTION|EMPTY_RESPONSE|INCOMPLETE_CHUNKED|SOCKET)/;

const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

let browser;
before(async () => (browser = await (IS_FIREFOX ? firefox : chromium).launch()));
after(() => browser.close());

/**
 * A tab in a fresh profile. The test fails if any tab of it throws or asks for anything from elsewhere.
 * `prepare` is given the profile before the tab is opened.
 */
export async function visit(test, address, prepare, first = address) {
  const viewport = { width: 1440, height: 900 };
  const profile = await browser.newContext({ viewport, reducedMotion: "reduce" });
  profile.setDefaultTimeout(PATIENCE);
  const faults = [];
  const isFault = (message) => message.type() === "error" && !LOST_SERVER.test(message.text());
  const isOwn = (url) =>
    url.startsWith(address.split("?")[0]) || url.startsWith(`blob:${new URL(address).origin}/`);
  profile.on("weberror", (fault) => faults.push(fault.error().stack));
  profile.on("console", (message) => isFault(message) && faults.push(message.text()));
  profile.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  test.after(async () => {
    const found = [...faults];
    await profile.close();
    assert.deepEqual(found, []);
  });
  await prepare?.(profile);
  const page = await profile.newPage();
  await page.goto(first);
  return page;
}

/** A server that lives no longer than the test. */
export async function serve(test, flags, port = 0) {
  const options = { stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(binary, ["serve", "--port", `${port}`, ...flags], options);
  // The signal fires when the test and its hooks are done, so the page is closed before its server goes.
  test.signal.addEventListener("abort", () => server.kill());
  await once(server, "spawn");
  const [line] = await once(createInterface(server.stdout), "line");
  const address = line.match(/http:\S+/)[0];
  const stop = () => server.kill() && once(server, "exit");
  return { address, port: new URL(address).port, stop };
}

/** Where the playground is, with no puzzle asked for. */
export const home = async (test) => (SITE ? host(SITE, test.signal) : (await serve(test, [])).address);

/** A link to what a server with these flags would open. */
async function fragmentFor(test, flags) {
  const address = new URL((await serve(test, flags)).address);
  const authorization = `Bearer ${address.searchParams.get("secret")}`;
  const request = {
    method: "POST",
    headers: { "content-type": "application/json", authorization },
    body: "{}",
  };
  const response = await fetch(new URL("api/opening", address), request);
  const { name, ...source } = JSON.parse((await response.text()).trim().split("\n").at(-1)).reply.puzzle;
  return `#${fragmentOf({ name, source })}`;
}

/** A playground of the test's own. */
export async function playground(test, ...flags) {
  const address = SITE ? await home(test) : (await serve(test, flags)).address;
  const fragment = SITE && flags.length > 0 ? await fragmentFor(test, flags) : "";
  const page = await visit(test, address, undefined, address + fragment);
  await page.getByRole("region", { name: "Start" }).waitFor();
  return page;
}

/** The address of the page that `--html` writes. */
export function writeReplay(test, flags, input) {
  const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "replay.html");
  spawnSync(binary, [...flags, "--html", file], { input });
  return pathToFileURL(file).href;
}

export const replay = (test, flags, input) => visit(test, writeReplay(test, flags, input));

/** A game of these rules, ready for its first move. */
export async function play(test, text) {
  const page = await playground(test);
  await retype(page, text);
  await openTab(page, "Play");
  await hasMade(page, "0 moves");
  return page;
}

/** Answers the next request for an address with a page that runs nothing. */
export function blankOnce(profile, address) {
  const blank = { contentType: "text/html", body: '<link rel="icon" href="data:,">' };
  return profile.route(
    (url) => url.href === address,
    (route) => route.fulfill(blank),
    { times: 1 },
  );
}

/** Waits until the page has compiled what it shows. */
export const settles = (page) => page.locator('#view[aria-busy="false"]').waitFor();

/** Waits until a game shows this score, and so takes the next move. */
export const hasMade = (page, moves) => page.locator(".caption").getByText(moves, { exact: true }).waitFor();

/** Waits for what is laid out in the frame after a change of size, and for what is then drawn in the next. */
export const nextFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function resize(page, viewport) {
  await page.setViewportSize(viewport);
  await page.waitForFunction((width) => innerWidth === width, viewport.width);
  await nextFrames(page);
}

/** Waits until Search has all the steps of its searches. Before that, its last step is only the latest. */
export async function searchEnds(page) {
  await page.locator(".search:not(:has(button.late))").waitFor();
  await nextFrames(page);
}

/** From now on no timer of 400 ms or more fires, so that the page takes the slowest test for a quick user. */
export const stopLongTimers = (page) =>
  page.evaluate(() => {
    const set = setTimeout;
    window.setTimeout = (act, delay) => (delay >= 400 ? 0 : set(act, delay));
  });

/** From now on the page gives the engine the same seed on every run. */
export const fixSeeds = (page) =>
  page.evaluate(() => {
    const fill = crypto.getRandomValues.bind(crypto);
    // A draft's id is longer, and must stay its own.
    crypto.getRandomValues = (numbers) => (numbers.length === 1 ? numbers.fill(1) : fill(numbers));
    Math.random = () => 0.5;
  });

/** Keeps the server from hearing the questions of a route until the function that this returns is called. */
export async function holdBack(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}`, (request) => released.then(() => request.continue()));
  return release;
}

export const editor = (page) => page.getByLabel("Rule file");

export const cell = (page, board, point) => page.locator(`[data-key="${board} ${point}"]`);

export async function retype(page, text) {
  await editor(page).fill(text);
  await settles(page);
}

/** Adds to the end of the rules, and returns their whole text. */
export async function append(page, words) {
  await settles(page);
  const text = (await editor(page).inputValue()) + words;
  await retype(page, text);
  return text;
}

/** Chooses a file for Open. */
export const chooseFile = (page, name, contents) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });

export async function setParam(page, name, value) {
  await page.getByLabel(name, { exact: true }).fill(`${value}`);
  await page.keyboard.press("Enter");
}

/** Clicks Save, or does what is given, and returns the file's name and text. */
export async function save(page, act = () => click(page, "Save")) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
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

/** With motion allowed, the states that the large board shows from `act` on, before `last`. */
export async function passesThrough(page, act, last) {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const board = page.locator("#view .centred > svg");
  const labels = await board.evaluateHandle((element) => {
    const seen = [];
    const watcher = new MutationObserver((records) => seen.push(...records.map(({ oldValue }) => oldValue)));
    watcher.observe(element, { attributeFilter: ["aria-label"], attributeOldValue: true });
    return seen;
  });
  await act();
  await shows(page, last);
  return [...new Set(await labels.jsonValue())];
}

export const MARBLE = `alias . = _ on hole
level "</script>" o__.
goal all ? except o at hole
rule tilt (any): then repeat (ahead): o_ -> _o
`;

export const AWKWARD = `puzzle "</script><img src=x>"
start '"' '</script>' '=1+1' _
goal  _ '"' '</script>' '=1+1'
rule slide: ?a _ -> _ ?a
`;
