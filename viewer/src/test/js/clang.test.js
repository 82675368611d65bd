// The page of a real clang log.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertCounts,
  assertPinned,
  blameOf,
  json,
  padded,
  pairsOf,
  testAnyRun,
  titleOf,
} from "./agreement.js";
import { view } from "./harness.js";
import { clangLog, SUM } from "./runs.js";
import { clickOn, NARROW, openTab, TALL } from "./tab.js";

const log = clangLog(SUM);
const clang = view(log);
const steps = json("log", log, "--ignore-renames");
const tab = await openTab();
const { page, open, texts, heading, press } = tab;

const sroa = steps.find((step) => step.pass === "SROAPass" && step.unit === "sum").step;
const isLoop = (step) => step.unit.startsWith("loop");
const loop = steps.find((step) => isLoop(step) && step.added);
const chosen = steps.findLast((step) => step.pass === "InstCombinePass" && step.changed);

testAnyRun(tab, { address: clang, dump: log, steps, chosen, sought: ["$rdi", "@SQUARE(i32"] });

test("with a function chosen, the counts are that function's", async () => {
  await assertCounts(
    tab,
    `${clang}#unit=sum`,
    json("log", log, "--ignore-renames", "--unit", "sum"),
  );
});

test("pinned steps agree with the library, exactly and with renames ignored", async () => {
  const on = (...units) => steps.filter((step) => units.includes(step.unit));
  await assertPinned(tab, clang, log, [
    ...pairsOf(steps, 60),
    ...pairsOf(steps.filter(isLoop), 20),
    ...pairsOf(on("sum"), 50),
    ...pairsOf(on("sum", "(sum)", ""), 30, "sum"),
    ...pairsOf(on(loop.unit), 10),
  ]);
});

test("a followed value stays marked through renumbering", async () => {
  await open(`${clang}#step=${sroa}&unit=sum&unfolded`, TALL);
  const call = page.locator(".now .code:has-text('@weigh')");
  const name = await call.locator(".value").first().textContent();
  await clickOn(call.locator(".value").first());
  const events = json("blame", log, `${sroa}`, "--value", name, "--unit", "sum");
  const changes = events.filter(
    (event) => event.step !== null && !Object.values(event).includes("renamed"),
  );
  const shown = (await texts("#trail button")).filter((text) => !text.startsWith("first seen"));
  assert.deepEqual(
    shown.map((text) => text.split(" ")[1]),
    changes.map(({ step }) => padded(step)),
  );
  const names = new Set();
  await press("ArrowLeft");
  for (let flip = 0; flip < 4; flip++) {
    const result = call.locator(".value").first();
    assert.match(await result.getAttribute("class"), /hit/);
    names.add(await result.textContent());
    await press("ArrowRight");
  }
  assert.ok(names.size > 1);
});

test("a click on the label 10: marks its uses, and not the constant 10", async () => {
  const [{ step }] = json("find", log, "^10:", "--unit", "sum");
  await open(`${clang}#step=${step}&unit=sum&unfolded`, TALL);
  await clickOn(page.locator('.now .label:text-is("10")').first());
  assert.ok((await texts(".now .number")).includes("10"));
  assert.deepEqual(await texts(".number.hit"), []);
  const uses = await texts('.now [data-name="%10"]');
  assert.ok(uses.length);
  assert.deepEqual((await texts(".now .hit")).sort(), [...uses, "10"]);
});

test("a loop's step is not called the same as its function's", async () => {
  await open(`${clang}#base=${sroa}&step=${loop.step}`);
  assert.deepEqual(await texts("#heading .tag"), ["can't be compared"]);
});

test("a unit's name keeps its end where there is no room for it", async () => {
  await open(`${clang}#step=${loop.step}`, { width: 660, height: 500 });
  for (const place of ['.step[aria-selected="true"]', "#heading"]) {
    const { isCut, showsEnd } = await page.$eval(`${place} .unit`, (unit) => {
      const [text, room, bar] = [unit.firstChild, unit, unit.parentNode].map((own) =>
        own.getBoundingClientRect(),
      );
      return {
        isCut: text.left < room.left,
        showsEnd: text.right <= Math.min(room.right, bar.right) + 1 && room.width > 20,
      };
    });
    assert.deepEqual({ place, isCut, showsEnd }, { place, isCut: true, showsEnd: true });
  }
});

test("the picker finds a function by a part of its name, and the arrows then flip its steps", async () => {
  await open(`${clang}#step=${sroa}`);
  assert.match(await page.getAttribute("#unit", "placeholder"), /^All functions/);
  await press("f");
  await page.keyboard.type("QUAR");
  await press("Enter");
  const own = json("log", log, "--ignore-renames", "--unit", "square").filter(
    (step) => step.step > sroa && step.changed,
  );
  for (const step of own.slice(0, 3)) {
    assert.equal(await heading(), titleOf(step));
    assert.equal(await page.inputValue("#unit"), "square");
    await press("ArrowRight");
  }
});

test("a click on the largest jump in size opens the step that made it", async () => {
  const growth = (step) => step.added - step.removed;
  const [largest] = steps.filter((step) => !isLoop(step)).sort((a, b) => growth(b) - growth(a));
  await open(clang, NARROW);
  const { width } = await page.locator("#size").boundingBox();
  for (const miss of [-2, 2]) {
    await press("Home");
    await page.click("#size", {
      position: { x: ((largest.step + 1) / (steps.length + 1)) * width + miss, y: 30 },
    });
    assert.equal(await heading(), titleOf(largest));
  }
});

test("two compiles do not differ by the addresses of their instructions", async () => {
  const own = clangLog("int f(int x) { return x * 8; }", "-mllvm", "-print-inst-addrs");
  const text = readFileSync(own, "utf8");
  assert.match(text, /; 0x/);
  writeFileSync(`${own}.moved`, text.replaceAll("; 0x", "; 0x1"));
  await open(view(own, `${own}.moved`));
  assert.match(await page.textContent("#summary"), /differ at 0 steps/);
});

test("a link's pass is the chosen function's, and another's step is not called idle", async () => {
  await open(`${clang}#step=SROAPass&unit=square`);
  assert.match(await page.textContent("#heading"), /on square/);
  await open(`${clang}#step=${sroa}&unit=square`);
  assert.deepEqual(await texts("#heading .tag"), ["no line changed in square"]);
});

test("two logs open where compare points, and each side has its own run's blame", async () => {
  const other = clangLog(SUM, "-mllvm", "-inline-threshold=-100000");
  const both = view(log, other);
  await open(both);
  assert.match(await heading(), /InlinerPass$/);
  const [ours, theirs] = [steps, json("log", other)].map((own) =>
    own.find(
      (step) => step.pass === "InstCombinePass" && step.unit === "sum" && step.occurrence === 2,
    ),
  );
  await open(`${both}#step=${ours.step}&blame&unfolded`, TALL);
  const [left, right] = [blameOf(log, ours.step), blameOf(other, theirs.step)];
  assert.notDeepEqual(left, right);
  assert.deepEqual(await texts(".old .origin"), left);
  assert.deepEqual(await texts(".now .origin"), right);
});
