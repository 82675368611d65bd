// The page of a compiler with a mutable IR, whose nested pipelines run on two threads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertGraphs, assertPinned, counts, json, pairsOf, testAnyRun } from "./agreement.js";
import { flipbook, run, view } from "./harness.js";
import { MINI_SOURCE, miniPath, nestedDump } from "./runs.js";
import { openTab, TALL } from "./tab.js";

const dump = nestedDump();
const address = view(dump);
const steps = json("log", dump, "--ignore-renames");
const tab = await openTab();
const { page, open, texts } = tab;

const chosen = steps.findLast((step) => step.unit === "sum" && step.changed);
testAnyRun(tab, { address, dump, steps, chosen, sought: ["COPY 5"] });

test("pinned steps differ as the library says", async () => {
  const own = steps.filter((step) => step.unit === "sum" || step.pass === "inline");
  await assertPinned(tab, address, dump, [...pairsOf(own, 15), ...pairsOf(own, 15, "sum")]);
});

test("the adapter's labels and jumps give the page its graphs", async () => {
  await assertGraphs(tab, { address, dump });
  const { step } = steps.findLast((own) => own.unit === "sum" && own.changed);
  await open(`${address}#step=${step}&graph`, TALL);
  assert.equal(await page.locator(".loop").count(), 1);
  assert.deepEqual(await texts(".port"), ["T", "F"]);
});

test("each level of groups folds, down to the nested pipeline", async () => {
  await open(address, TALL);
  const all = await texts(".step");
  for (const name of ["optimize", "function", "simplify"]) {
    const group = page.locator(".group", { hasText: name }).first();
    await group.click();
    const left = await texts(".step");
    assert.ok(left.length < all.length);
    assert.equal(
      left.some((row) => row.includes("inline")),
      name !== "optimize",
    );
    await group.click();
    assert.deepEqual(await texts(".step"), all);
  }
});

test("the input of a run that starts on its functions has them all, and the name of none", async () => {
  // The command parses before it starts the run, so here no step is on the whole source.
  const command = ["-cp", miniPath(), "dev.flipbook.cli.Main", "run", MINI_SOURCE];
  run("java", [...command, "--dump", "functions"]);
  const own = json("log", "functions");
  assert.equal(own[0].unit, "square");
  const input = `${view("functions")}#step=input`;
  const parsed = (...flags) =>
    flipbook("show", dump, "parse", ...flags)
      .split("\n")
      .slice(0, -1);
  await open(input, TALL);
  assert.equal(await page.textContent("#heading"), "input");
  assert.equal((await page.textContent("#step-0")).trim(), "input");
  assert.deepEqual(await texts(".code"), parsed());
  await open(`${input}&unit=area`, TALL);
  assert.equal((await page.textContent(".step")).trim(), "input");
  assert.deepEqual(await texts(".code"), parsed("--unit", "area"));
  const first = own.find((step) => step.changed);
  await open(input.replace("step=input", `base=input&step=${first.step}&exact`));
  assert.equal(await page.textContent("#heading .counts"), counts(first));
});

test("a function that is reached for the first time is no growth", async () => {
  const sizeAfter = async (step) => {
    await open(`${address}#step=${step.step}`);
    return Number.parseInt(await page.textContent("#size-caption"), 10);
  };
  const inline = steps.find((step) => step.pass === "inline");
  const early = steps.filter((step) => step.unit && step.step < inline.step);
  const growth = (some) => some.reduce((all, step) => all + step.added - step.removed, 0);
  const firsts = [...new Map(early.toReversed().map((step) => [step.unit, step])).values()];
  const end = (await sizeAfter(inline)) - growth([inline]);
  for (const first of firsts) {
    assert.equal(await sizeAfter(first), end - growth(early.filter((s) => s.step > first.step)));
  }
});
