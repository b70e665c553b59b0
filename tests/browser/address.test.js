// The secret in the server's address, the names of the site's files, and a browser that is too old.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { click, editor, home, onServer, repository, sees, serve, settles, visit } from "./browser.js";
import { anotherTab } from "./gallery.js";
import { host } from "./site.js";

const MINE = "// Private\nstart R_\ngoal _R\nrule slide: R_ -> _R\n";

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "rulesolve-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test(
  "only the printed address shows the served file, and no link or cookie holds its secret",
  onServer,
  async (t) => {
    const file = join(scratch(t), "mine.pz");
    writeFileSync(file, MINE);
    const { address } = await serve(t, [file]);
    const [bare] = address.split("?");

    const stranger = await visit(t, bare);
    await sees(stranger, "open the address that the command printed");
    await settles(stranger);
    assert.doesNotMatch(await editor(stranger).inputValue(), /Private/);

    const owner = await visit(t, address);
    await settles(owner);
    assert.equal(owner.url(), bare);
    assert.equal(await editor(await anotherTab(owner)).inputValue(), MINE);
    assert.deepEqual(await owner.context().cookies(), []);
    await click(owner, "Share");
    await owner.locator("#copy:enabled").waitFor();
    const link = await owner.getByLabel("Link", { exact: true }).inputValue();
    assert.ok(link.startsWith(`${bare}#v1.`), link);
    await stranger.goto(link);
    await stranger.locator("#about", { hasText: "Private" }).waitFor();
  },
);

test("a browser without AbortSignal.any is told so", async (t) => {
  const page = await visit(t, await home(t), (profile) =>
    profile.addInitScript(() => delete AbortSignal.any),
  );
  await sees(page, "This browser is too old");
});

test("each build of the site has file names of its own, and loads no others", async (t) => {
  const [site, engine] = [scratch(t), scratch(t)];
  const assemble = () => spawnSync(join(repository, "examples/site/assemble"), [site, engine]).status;
  const build = (bytes) => {
    for (const name of ["engine.bin", "engine.js", "unpack.wasm"]) writeFileSync(join(engine, name), bytes);
    assert.equal(assemble(), 0);
    return readFileSync(join(site, "index.html"), "utf8").match(/src="(\w+)\//)[1];
  };
  const [first, again, second] = ["one", "one", "two"].map(build);
  assert.equal(again, first);
  assert.deepEqual(readdirSync(site).sort(), ["index.html", first, second].sort());

  const address = await host(site, t.signal);
  const asked = [];
  const page = await visit(t, address, (profile) =>
    profile.on("request", (request) => asked.push(request.url())),
  );
  // The stand-ins are no WebAssembly, but everything else has been found by now.
  await sees(page, "The engine could not be loaded");
  assert.ok(asked.includes(`${address}${second}/playground/engine.bin`));
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(`${address}${second}/`)),
    [address],
  );

  writeFileSync(join(site, "index.html"), "<h1>My course</h1>");
  assert.equal(assemble(), 2);
  assert.equal(readFileSync(join(site, "index.html"), "utf8"), "<h1>My course</h1>");
});
