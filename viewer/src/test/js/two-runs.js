// The page of two runs.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { json, padded } from "./agreement.js";
import { flipbook, scratch, view } from "./harness.js";
import { matrices, once, optimize } from "./pages.js";
import { clickOn, TALL } from "./tab.js";

const UNIT = "Matrices.multiply";

const both = once(() => {
  const [first, second] = [
    matrices().dump,
    optimize("Matrices.java", "lazy", "--disable", "cse", "--disable", "unroll"),
  ];
  const show = (dump, step) =>
    flipbook("show", dump, step, "--unit", UNIT).split("\n").slice(0, -1);
  return {
    address: view(first, second),
    second,
    steps: json("log", second),
    ours: show(first, "cse"),
    theirs: show(second, "inline"),
    later: show(second, "licm"),
  };
});

/** Two directories, of which one run differs, one is the same, one is alone and one is damaged. */
const tables = once(() => {
  const [eager, lazy] = [matrices().dump, both().second];
  const runs = {
    "a/same": eager,
    "b/same": eager,
    "a/tuned": eager,
    "b/tuned": lazy,
    "b/new": lazy,
    "a/bad": eager,
    "b/bad": eager,
  };
  for (const [to, from] of Object.entries(runs))
    cpSync(join(scratch, from), join(scratch, to), { recursive: true });
  writeFileSync(join(scratch, "a/bad/.flipbook/manifest.jsonl"), "no\nmanifest\n");
  return { one: view("b"), two: view("a", "b") };
});

export function testTwoRuns({ page, open, texts, heading, press }) {
  const sides = async () => [await texts(".old .code"), await texts(".now .code")];
  const at = (place = "") => `${both().address}#unit=${UNIT}&unfolded${place}`;

  test("at a step that one run lacks, each side still shows its own run's code", async () => {
    const { second, ours, theirs } = both();
    await open(at(), TALL);
    assert.equal(await heading(), "A003 B––– cse");
    assert.deepEqual(await texts("#sides span"), [`− A: ${matrices().dump}`, `+ B: ${second}`]);
    assert.deepEqual(await sides(), [ours, theirs]);
  });

  test("no step is called alike once the runs differ, and each has both numbers", async () => {
    await open(at("&unchanged"), TALL);
    const rows = await page.$$eval(".step", (all) =>
      all.map((row) => [row.firstChild.textContent, row.matches(".quiet")]),
    );
    assert.deepEqual(
      rows.map(([, quiet]) => quiet),
      rows.map((_, i) => i < 3),
    );
    const licm = both().steps.find(({ pass }) => pass === "licm");
    await page.fill("#filter", `B${licm.step}`);
    await press("Enter");
    assert.equal(await heading(), `A009 B${padded(licm.step)} licm`);
  });

  test("search finds text that both runs have", async () => {
    await open(at("&find=func @Matrices.multiply"));
    assert.match(await page.textContent("#trail button"), /^in both/);
    assert.ok((await texts("#diff .hit")).length);
  });

  test("a pin holds the first run still, and a value has its own run's history", async () => {
    const { ours, later } = both();
    await open(at(), TALL);
    await press("b");
    await page.fill("#filter", "licm");
    await press("Enter");
    assert.deepEqual(await sides(), [ours, later]);
    await open(at("&step=A10"), TALL);
    await clickOn(page.locator('.old [data-name="%limit"]').first());
    assert.match(await page.textContent("#trail"), /of run A/);
    assert.equal(await page.textContent("#trail button"), "appeared A010 B––– unroll");
  });

  test("the graph shows the loop that only one run has", async () => {
    await open(at("&step=A10&graph"), TALL);
    assert.ok((await texts(".is-removed b")).includes("^for.3"));
    assert.deepEqual(await texts(".is-added b"), []);
  });

  test("directories open on a table of their runs, which leads to each and back", async () => {
    await open(tables().one);
    assert.deepEqual(await texts("#runs a"), ["bad", "new", "same", "tuned"]);
    await open(tables().two);
    const [names, verdicts] = [
      await texts("#runs td:first-child"),
      await texts("#runs td:nth-child(2)"),
    ];
    const said = Object.fromEntries(names.map((name, i) => [name, verdicts[i].trim()]));
    assert.deepEqual([names[0], names.at(-1)], ["bad", "same"]);
    assert.match(said.bad, /^unreadable .*manifest/);
    assert.match(said.tuned, /^cse in .*Matrices.multiply/);
    assert.deepEqual([said.new, said.same], ["only in B", "no difference"]);
    await page.click('#runs a:text-is("tuned")');
    await page.waitForSelector('#heading h2:text-is("A003 B––– cse")');
    await press("ArrowRight");
    assert.match(await page.evaluate(() => location.hash), /^#run=tuned&/);
    await page.click("#all-runs");
    await page.waitForSelector("#runs table");
  });
}
