// Holds a page against what the commands say of the same run.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, flipbook, run, scratch, seeded } from "./harness.js";
import { clickOn, TALL } from "./tab.js";

export const json = (...args) => JSON.parse(flipbook(...args, "--json"));
export const padded = (step) => String(step).padStart(3, "0");
/** Returns what the heading calls a step. */
export const titleOf = ({ step, pass, occurrence }) =>
  `${padded(step)} ${pass}${occurrence > 1 ? `#${occurrence}` : ""}`;
/** A step in which no line differs is left out, though the run may not prove it idle. */
const isListed = ({ changed, added, removed, note }) =>
  changed ?? (added + removed > 0 || !/don't define/.test(note));
export const counts = ({ added, removed }) =>
  [added && `+${added}`, removed && `−${removed}`].filter(Boolean).join(" ");

/** @param steps As `flipbook log` gives them. */
export async function assertCounts({ page, open }, address, steps) {
  await open(address, TALL);
  const expected = steps.filter(counts).map((step) => `${padded(step.step)} ${counts(step)}`);
  assert.ok(expected.length > 3);
  const listed = await page.$$eval(".step:has(.plus:not(:empty), .minus:not(:empty))", (rows) =>
    rows.map((row) => `${row.firstChild.textContent} ${row.querySelector(".counts").textContent}`),
  );
  assert.deepEqual(listed, expected);
}

/** Returns what the gutter of blame should say after a step. */
export function blameOf(dump, after) {
  return json("blame", dump, `${after}`).map(({ step, pass, certain }) => {
    const name = step === null ? (certain ? "input" : "") : `${padded(step)} ${pass}`;
    return certain ? name : `? ${name}`;
  });
}

/**
 * Adds the tests that the page of any run must pass.
 * @param subject Its page, its dump, its steps with renames ignored, a late step that changed some
 *     lines, and texts to search for.
 */
export function testAnyRun(tab, { address, dump, steps, chosen, sought }) {
  const { page, open, texts, heading, press } = tab;
  const at = `${address}#step=${chosen.step}`;
  const title = titleOf(chosen);

  test("counts are the library's, without renames and exactly", async () => {
    await assertCounts(tab, address, steps);
    await assertCounts(tab, `${address}#exact`, json("log", dump));
  });

  test("the lines of a diff are the library's, and r switches to the exact ones", async () => {
    await open(at, TALL);
    for (const flags of [["--ignore-renames"], []]) {
      const diff = flipbook("diff", dump, `${chosen.step}`, ...flags)
        .split("\n")
        .slice(2);
      const signed = (sign) => diff.filter((line) => line[0] === sign).map((line) => line.slice(1));
      assert.deepEqual(await texts(".added .code"), signed("+"));
      assert.deepEqual(await texts(".removed .code"), signed("-"));
      await press("r");
    }
  });

  test("blame is the library's, and a click goes to the step", async () => {
    await open(`${at}&blame&unfolded`, TALL);
    const expected = blameOf(dump, chosen.step);
    assert.deepEqual(await texts(".now .origin"), expected);
    const origin = expected.findLast((name) => /^\d/.test(name) && !title.startsWith(name));
    await clickOn(page.locator(`.origin:text-is("${origin}")`).first());
    assert.equal((await heading()).replace(/#\d+$/, ""), origin);
    assert.equal(await page.textContent(".marked .now .origin"), origin);
  });

  test("search lists the steps that find does", async () => {
    for (const text of sought) {
      await open(`${address}#${new URLSearchParams({ find: text })}`, TALL);
      const found = json("find", dump, "-F", "-i", text, "--ignore-renames");
      assert.ok(found.length);
      assert.deepEqual(
        await texts(".step:not(.group) .ordinal"),
        found.map(({ step }) => padded(step)),
      );
    }
  });

  test("the list can be filtered and sorted, and goes to a number or a name", async () => {
    await open(address, TALL);
    await page.selectOption("#sort", "lines");
    const most = Math.max(...steps.map(({ added, removed }) => added + removed));
    const largest = steps.find(({ added, removed }) => added + removed === most);
    assert.equal((await texts(".step .ordinal"))[0], padded(largest.step));
    await page.fill("#filter", chosen.pass.toUpperCase());
    const named = steps.filter((step) => step.pass.includes(chosen.pass) && isListed(step));
    assert.deepEqual(
      (await texts(".step .ordinal")).sort(),
      named.map(({ step }) => padded(step)),
    );
    for (const name of [`${chosen.step}`, `${chosen.pass}#${chosen.occurrence}@${chosen.unit}`]) {
      await open(address);
      await page.fill("#filter", name);
      await press("Enter");
      assert.equal(await heading(), title);
    }
  });

  testCopyingAndHistory(tab, { address, dump, chosen });
}

/** Adds the tests in which browsers differ most. */
export function testCopyingAndHistory(tab, { address, dump, chosen }) {
  const { page, open, heading, press, pasted } = tab;
  const at = `${address}#step=${chosen.step}`;
  const show = (...flags) => flipbook("show", dump, `${chosen.step}`, ...flags);

  test("the buttons copy the text before, after, and a patch from one to the other", async () => {
    await open(at);
    const copy = async (name) => {
      await page.click(`#copy-${name}`);
      await page.waitForSelector("#copied:text-is('Copied')");
      return pasted();
    };
    const [before, after] = [show("--before"), show()];
    assert.equal(await copy("before"), before);
    assert.equal(await copy("after"), after);
    writeFileSync(join(scratch, "patched"), before);
    writeFileSync(join(scratch, "patch"), await copy("diff"));
    run("patch", ["--fuzz=0", "patched", "patch"]);
    assert.equal(readFileSync(join(scratch, "patched"), "utf8"), after);
  });

  test("a link brings back a marked line, and Back and Forward move between views", async () => {
    await open(at);
    const title = await heading();
    await clickOn(page.locator(".now [data-line]").last());
    const line = await page.textContent(".marked .now .code");
    const link = await page.evaluate(() => location.href);
    await press("ArrowLeft");
    const previous = await heading();
    assert.notEqual(previous, title);
    await page.evaluate(() => history.back());
    await page.waitForSelector(`#heading h2:text-is("${title}")`);
    assert.equal(await page.textContent(".marked .now .code"), line);
    await page.evaluate(() => history.forward());
    await page.waitForSelector(`#heading h2:text-is("${previous}")`);
    await open(link);
    assert.equal(await page.textContent(".marked .now .code"), line);
  });
}

/** Returns seeded pairs of these steps, both near and far, each both exact and not. */
export function pairsOf(steps, count, unit = "") {
  const random = seeded();
  return Array.from({ length: count }).flatMap(() => {
    const first = random(steps.length - 1);
    const second = first + 1 + random(steps.length - 1 - first);
    return [...new Set([first + 1, second])].flatMap((end) =>
      [false, true].map((exact) => ({
        base: steps[first].step,
        step: steps[end].step,
        unit,
        exact,
      })),
    );
  });
}

/** Returns every pair of these steps, each both exact and not. */
export function allPairsOf(steps, unit = "") {
  return steps.flatMap((first, i) =>
    steps
      .slice(i + 1)
      .flatMap(({ step }) =>
        [false, true].map((exact) => ({ base: first.step, step, unit, exact })),
      ),
  );
}

/**
 * Pins each pair. It must refuse the pairs that the library does, find a change wherever that does,
 * and give the same diff if one step lies between. An exact diff must turn one text into the other.
 * Returns the pairs, with what the page showed of each.
 * @param seen What is compared of each line of the diff.
 */
export async function assertPinned({ page, open }, address, dump, pairs, seen = String) {
  const names = pairs.map(
    (own) => `${own.base},${own.step},${own.unit},${own.exact ? "exact" : ""}`,
  );
  const answers = ask("diffs", dump, ...names).split("\0");
  const [diffs, inputs] = [0, 1].map((kind) => answers.filter((_, i) => i % 2 === kind));
  await open(address);
  // To draw hundreds of views would take most of the tests' time, so this asks for their scenes.
  const scenes = await page.evaluate(async (all) => {
    const modules = ["main", "copy", "queries", "address", "comparison"].map(
      (name) => import(`${name}.js`),
    );
    const { viewer, unified, queriesOf, findStep, tally } = Object.assign(
      {},
      ...(await Promise.all(modules)),
    );
    const { run } = viewer;
    const ask = queriesOf(run);
    return all.map((pair) => {
      const [base, step] = [pair.base, pair.step].map((number) => findStep(run, `${number}`));
      const scene = ask.scene({ ...pair, base, step });
      const { old, now, edits } = scene.comparison;
      const [before, after] = [old, now].map(({ lines }) =>
        Array.from(lines, (id) => `${run.line(id)}\n`).join(""),
      );
      return {
        ...pair,
        ...tally(edits),
        tag: scene.status,
        before,
        after,
        diff: unified(run, scene, edits),
      };
    });
  }, pairs);
  const shown = scenes.map((own) => ({ ...own, counts: counts(own) }));
  const body = (diff) =>
    diff
      .split("\n")
      .slice(2, -1)
      .map((line) => seen(line.replace(/^(@@.*?@@).*/, "$1")));
  shown.forEach((own, i) => {
    const lines = body(diffs[i]);
    const [added, removed] = ["+", "-"].map(
      (sign) => lines.filter((line) => line[0] === sign).length,
    );
    const refused = diffs[i] === "?";
    assert.notEqual(own.tag, "can't tell", names[i]);
    assert.deepEqual([names[i], own.tag === "can't be compared"], [names[i], refused]);
    if (!own.counts) assert.deepEqual([names[i], ...lines], [names[i]]);
    if (own.exact && own.counts) assertPatches(own, names[i]);
    if (own.step !== own.base + 1 || refused) return;
    if (own.before !== inputs[i]) return;
    assert.deepEqual(
      [names[i], own.counts, ...body(own.diff)],
      [names[i], counts({ added, removed }), ...lines],
    );
  });
  assert.ok(shown.some((own) => own.counts));
  return shown;
}

/** Even an exact comparison overlooks the numbers of metadata, slots and aliases, and indentation. */
const steady = (line) =>
  line
    .replace(/affine_map<.*?\)>/g, "#map")
    .replace(/([#!][a-z]*)\d+|^\d+B\t/g, "$1")
    .trim();

/** Takes a diff back out of the later text, which must give the earlier one. */
function assertPatches({ before, after, diff }, name) {
  const now = after.split("\n");
  const patched = [];
  let done = 0;
  for (const line of diff.split("\n").slice(2, -1)) {
    const [, start, length] = line.match(/^@@ \S+ \+(\d+)(?:,(\d+))?/) ?? [];
    if (start) while (done < start - (length === "0" ? 0 : 1)) patched.push(now[done++]);
    else if (line[0] === "-") patched.push(line.slice(1));
    else {
      assert.equal(now[done++], line.slice(1), name);
      if (line[0] === " ") patched.push(line.slice(1));
    }
  }
  const result = [...patched, ...now.slice(done)];
  // Definitions may change places, and an alias counts only where it is used.
  // In MLIR, names may depend on how much was printed.
  const bare = (line) => (before.includes("func.func") ? line.replace(/[%^]\w+/g, "%") : line);
  const seen = (lines) =>
    lines
      .map(steady)
      .map(bare)
      .filter((line) => !/^(attributes )?[#!][a-z]* = /.test(line));
  assert.deepEqual([name, ...seen(result)], [name, ...seen(before.split("\n"))]);
}

const graphs = new Map();

/** Holds the graph of each unit at each step that changed the IR against the library's. */
export async function assertGraphs({ page, open }, { address, dump }) {
  if (!graphs.has(dump)) graphs.set(dump, ask("graphs", dump).trimEnd().split("\n"));
  const expected = graphs.get(dump).map((line) => line.split("\t"));
  await open(address);
  const shown = await page.evaluate(
    async (all) => {
      const [{ viewer }, { queriesOf }] = await Promise.all([
        import("main.js"),
        import("queries.js"),
      ]);
      const ask = queriesOf(viewer.run);
      return all.map(([number, unit]) => {
        const step = viewer.run.steps.findIndex((own) => own.number === Number(number));
        const { nodes } = ask.flow({ ...viewer.view, step, of: unit });
        const edges = nodes
          .flatMap(({ ways }) => ways)
          .map(({ from, to, change }) => `${from.name} → ${to.name} ${change}`);
        return [number, unit, ...nodes.map(({ name, change }) => `${name} ${change}`), ...edges];
      });
    },
    expected.map((own) => own.slice(0, 2)),
  );
  assert.ok(expected.some((own) => own.some((part) => part.endsWith(" removed"))));
  // The page calls a block that has no name the entry.
  const named = (part) => part.replace(/^ /, "entry ");
  for (const [i, own] of shown.entries()) {
    const sorted = ([step, unit, ...parts]) => [step, unit, ...parts.map(named).sort()];
    assert.deepEqual(sorted(own), sorted(expected[i]));
  }
}
