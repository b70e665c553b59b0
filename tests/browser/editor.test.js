import assert from "node:assert/strict";
import test from "node:test";
import {
  append,
  click,
  editor,
  onServer,
  openTab,
  playground,
  resize,
  retype,
  sees,
  serve,
  settles,
  visit,
} from "./browser.js";
import { anotherTab, choose, draftTexts } from "./gallery.js";

const PADDING = "//\n".repeat(60);

/** Whether the middle of an element is on the screen, with nothing but the text area over it. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return top?.id === "text" || element.contains(top);
  });

const selection = (page) =>
  editor(page).evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));

test("a label covers no text, and a click on a problem brings it into view", async (t) => {
  const page = await playground(t, "pegline");
  const long = "rule c: R_ -> _R if unheard_of > 1 // far too long a line";
  await retype(page, `start R_\ngoal _R\nrule a (lfet): R_\nrule b: G_ -> _G\n${PADDING}${long}\n${PADDING}`);
  for (const size of [
    { width: 1280, height: 720 },
    { width: 390, height: 720 },
  ]) {
    await resize(page, size);
    await click(page, "Go to line 3");
    assert.ok(await isInView(page.locator("#colours .error").first()));
    const labels = await page.locator(".remark:visible").evaluateAll((remarks) =>
      remarks.map((remark) => {
        const [own, before] = [remark, remark.previousSibling].map((it) => [...it.getClientRects()].at(-1));
        const middle = (own.top + own.bottom) / 2;
        return own.left >= before.right - 1 && before.top < middle && middle < before.bottom;
      }),
    );
    assert.deepEqual(new Set(labels), new Set([true]));

    const problem = page.getByRole("button", { name: "Error, line 65" });
    await problem.click();
    assert.equal(await selection(page), "unheard_of");
    assert.ok(await isInView(page.locator("#colours .error", { hasText: "unheard_of" })));
    assert.ok(await isInView(problem));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
  }
});

test("a fault that a search meets marks its rule, until the rules change", async (t) => {
  const page = await playground(t, "pegline");
  const rule = "rule down: do n = n - 1 cost 6 / (n - 1)";
  const text = `counter n in 0..3 = 3\ngoal when n == 0\n${PADDING}${rule}`;
  await retype(page, text);
  await openTab(page, "Solve");
  await page.getByRole("button", { name: /line 63: division by zero.*n=1.*down/s }).waitFor();
  assert.ok(await isInView(page.locator("#colours .has-error .error").first()));
  await click(page, "Rules");
  await click(page, "Go to line 63");
  assert.equal(await selection(page), rule);
  await retype(page, text.replace("(n - 1)", "n"));
  await sees(page, "Solved in 3 moves");
  assert.equal(await page.locator("#problems li, .has-error, #notice *").count(), 0);
});

test(
  "a stopped server is no error in the rules, and the edits compile when it is back",
  onServer,
  async (t) => {
    const server = await serve(t, ["pegline"]);
    const page = await visit(t, server.address);
    await settles(page);
    await server.stop();
    await retype(page, 'puzzle "Meanwhile"\nstart R_\ngoal _R\nrule slide: R_ -> _R');
    assert.match(await page.getByRole("alert").textContent(), /^The server does not answer/);
    assert.equal(await page.locator("#problems li").count(), 0);
    await serve(t, ["pegline"], server.port);
    await page.getByRole("heading", { name: "Meanwhile" }).waitFor();
    assert.equal(await page.locator("#notice *").count(), 0);
  },
);

test(
  "the command line's puzzle opens in each new tab and each new run, and no draft is lost",
  onServer,
  async (t) => {
    const server = await serve(t, ["pegline"]);
    const page = await visit(t, server.address);
    const name = (tab) => tab.getByLabel("Draft name").inputValue();
    const reload = () => page.reload().then(() => settles(page));
    await settles(page);
    const original = await editor(page).inputValue();
    await choose(page, "Water jugs");
    await reload();
    assert.equal(await name(page), "jugs.pz");
    const other = await anotherTab(page);
    assert.equal(await name(other), "pegline.pz");
    const edited = await append(other, "// mine");
    await other.close();
    await server.stop();
    await page.goto((await serve(t, ["pegline"], server.port)).address);
    await settles(page);
    assert.equal(await editor(page).inputValue(), original);
    assert.deepEqual(await draftTexts(page), { "pegline.pz": edited });
  },
);
