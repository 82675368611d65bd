// The page of a compiler with a mutable IR, whose nested pipelines run on two threads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertPinned, json, pairsOf, testAnyRun } from "./agreement.js";
import { view } from "./harness.js";
import { nestedDump } from "./runs.js";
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
