import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import {
  append,
  blankOnce,
  cell,
  click,
  editor,
  onServer,
  openTab,
  playground,
  save,
  sees,
  serve,
  settles,
  shows,
  visit,
} from "./browser.js";
import { anotherTab, choose, draftNames, draftTexts, openGallery } from "./gallery.js";

const MINE = "start R_\ngoal _R\nrule slide: R_ -> _R\n";

async function openFile(page, name, text) {
  await page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForFunction((text) => document.querySelector("#text").value === text, text);
}

async function rename(page, name) {
  await page.getByLabel("Draft name").fill(name);
  await page.keyboard.press("Enter");
}

test("a file with a bundled puzzle's name keeps its edits when that puzzle is chosen", async (t) => {
  const page = await playground(t);
  await openFile(page, "pegline.pz", MINE);
  const edited = await append(page, "// mine");
  await choose(page, "Peg line");
  assert.match(await editor(page).inputValue(), /red_jump/);
  assert.deepEqual(await draftTexts(page), { "pegline.pz": edited });
});

test("each new puzzle is a draft of its own, and a file of that name replaces none", async (t) => {
  const page = await playground(t);
  await choose(page, "New puzzle");
  const first = await append(page, "// first");
  await choose(page, "New puzzle");
  const second = await append(page, "// second");
  assert.doesNotMatch(second, /first/);
  await openFile(page, "new.pz", MINE);
  assert.deepEqual(await draftTexts(page), { "new.pz": first, "new-2.pz": second });
});

test("a file that is opened again is shown as it is, with word of the edits", async (t) => {
  const page = await playground(t);
  await openFile(page, "mine.pz", MINE);
  const edited = await append(page, "// mine");
  await openFile(page, "mine.pz", MINE);
  await sees(page, "They are in the Gallery: mine.pz");
  assert.deepEqual(await draftTexts(page), { "mine.pz": edited });
});

test("a restart after the file changed on disk shows the file and keeps the edits", onServer, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "mine.pz");
  writeFileSync(file, MINE);
  const server = await serve(t, [file]);
  const page = await visit(t, server.address);
  const edited = await append(page, "// in the page");
  await server.stop();
  writeFileSync(file, `${MINE}// on disk`);
  await page.goto((await serve(t, [file], server.port)).address);
  await settles(page);
  assert.equal(await editor(page).inputValue(), `${MINE}// on disk`);
  assert.deepEqual(await draftTexts(page), { "mine.pz": edited });
});

test("two tabs with different drafts keep both", async (t) => {
  const one = await playground(t, "pegline");
  const other = await anotherTab(one);
  await choose(other, "Water jugs");
  const pegs = await append(one, "// one");
  const jugs = await append(other, "// other");
  const third = await anotherTab(one);
  await Promise.all([one.close(), other.close()]);
  assert.deepEqual(await draftTexts(third), { "pegline.pz": pegs, "jugs.pz": jugs });
});

test("two tabs with the same draft keep a version each", async (t) => {
  const one = await playground(t, "pegline");
  const first = await append(one, "// one");
  const other = await anotherTab(one);
  assert.equal(await editor(other).inputValue(), first);
  await editor(other).fill(MINE);
  await sees(one, "This tab's version is kept as pegline-2.pz");
  await one.reload();
  const second = await append(one, " again");
  assert.equal(second, `${first} again`);
  const third = await anotherTab(one);
  await Promise.all([one.close(), other.close()]);
  assert.deepEqual(await draftTexts(third), { "pegline.pz": MINE, "pegline-2.pz": second });
});

test("a tab that was away while its draft changed keeps its own version", async (t) => {
  const one = await playground(t, "pegline");
  const first = await append(one, "// one");
  const other = await anotherTab(one);
  await blankOnce(one.context(), one.url());
  await one.reload();
  await editor(other).fill(MINE);
  await settles(other);
  await one.reload();
  await sees(one, "pegline-2.pz");
  assert.deepEqual(await draftTexts(one), { "pegline.pz": MINE, "pegline-2.pz": first });
});

test("a draft is named, saved under its name, and never takes another's", async (t) => {
  const page = await playground(t, "pegline");
  const pegs = await editor(page).inputValue();
  await rename(page, "<b>frogs");
  await choose(page, "Water jugs");
  const jugs = await append(page, "// mine");
  await rename(page, "<b>frogs.pz");
  assert.equal(await page.getByLabel("Draft name").inputValue(), "<b>frogs-2.pz");
  await rename(page, "milk");
  assert.deepEqual(await save(page), { name: "milk.pz", text: jugs });
  assert.deepEqual(await draftTexts(page), { "<b>frogs.pz": pegs, "milk.pz": jugs });
});

test("a drawn board is a draft, and a puzzle that was only looked at is none", async (t) => {
  const page = await playground(t, "triangle", "--set", "n=2");
  await cell(page, "start", [0, 1]).click();
  await choose(page, "Water jugs");
  assert.deepEqual(await draftNames(page), ["triangle.pz"]);
  await choose(page, "triangle.pz");
  await shows(page, "_ _ o");
  await openTab(page, "Solve");
  await choose(page, "triangle.pz");
  await page.getByRole("region", { name: "Start" }).waitFor();
});

test("a draft is deleted or reverted only when the user agrees", async (t) => {
  const page = await playground(t, "pegline");
  const original = await editor(page).inputValue();
  const deleteIt = async () => {
    await openGallery(page);
    await click(page, "Delete pegline.pz");
    await click(page, "Close");
  };
  for (const discard of [deleteIt, () => click(page, "Revert")]) {
    const edited = await append(page, "// mine");
    page.once("dialog", (dialog) => dialog.dismiss());
    await discard();
    assert.deepEqual(await draftTexts(page), { "pegline.pz": edited });
    page.once("dialog", (dialog) => dialog.accept());
    await discard();
    await page.reload();
    await settles(page);
    assert.deepEqual([await draftNames(page), await editor(page).inputValue()], [[], original]);
  }
});

test("with the storage full, drafts last as long as the page, which asks before it closes", async (t) => {
  const page = await playground(t, "pegline");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  const edited = await append(page, "// mine");
  await sees(page, "The browser cannot store your drafts");
  await choose(page, "Water jugs");
  assert.deepEqual(await draftTexts(page), { "pegline.pz": edited });
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});
