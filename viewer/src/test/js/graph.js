// The control-flow graph.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertGraphs, blameOf, json, padded, titleOf } from "./agreement.js";
import { clang, large, matrices, once } from "./pages.js";
import { clickOn, TALL } from "./tab.js";

const MULTIPLY = "unit=Matrices.multiply&graph";
const unroll = () => matrices().steps.find(({ pass }) => pass === "unroll").step;
const blamed = once(() => new Set(blameOf(matrices().dump, unroll())));
const unrolled = once(() =>
  json("graph", matrices().dump, "unroll", "--unit", "Matrices.multiply"),
);

export function testGraph(tab) {
  const { page, open, texts, heading, press } = tab;

  /** Returns the boxes that are drawn, with their places in the window. */
  const boxes = (selector = ".block") =>
    page.$$eval(selector, (all) => {
      const frame = document.getElementById("graph").getBoundingClientRect();
      for (const animation of document.getAnimations()) animation.finish();
      return all.map((box) => {
        const { left, top, right, bottom } = box.getBoundingClientRect();
        const inSight =
          right > frame.left && left < frame.right && bottom > frame.top && top < frame.bottom;
        const name = box.querySelector("b")?.textContent;
        const isRemoved = box.matches(".is-removed");
        return { id: box.dataset.identity, name, left, top, right, bottom, inSight, isRemoved };
      });
    });
  const named = async (name) => (await boxes()).find((box) => box.name === name);
  const contains = (outer, inner) =>
    outer.left < inner.left &&
    outer.right > inner.right &&
    outer.top < inner.top &&
    outer.bottom > inner.bottom;

  test("every graph has the blocks and edges that the library gives it", async () => {
    for (const own of [clang, matrices(), large()]) await assertGraphs(tab, own);
  });

  test("one key shows the graph, whose changes are told in words and signs too", async () => {
    await open(`${matrices().address}#step=${unroll()}&unit=Matrices.multiply`, TALL);
    await press("c");
    const { blocks, edges } = unrolled();
    for (const change of ["added", "changed", "same"]) {
      const names = blocks.filter((block) => block.change === change).map(({ name }) => name);
      assert.deepEqual((await texts(`.is-${change} b`)).sort(), names.sort());
    }
    assert.deepEqual(new Set(await texts(".fate")), new Set(["+ added", "± changed"]));
    const count = (change) => edges.filter((edge) => edge.change === change).length;
    const signs = (await texts(".port")).map((text) => text[0]);
    assert.deepEqual(
      ["+", "−"].map((sign) => signs.filter((own) => own === sign).length),
      [count("added"), count("removed")],
    );
    assert.notEqual(
      await page.$eval(".wire.removed .line", (line) => getComputedStyle(line).strokeDasharray),
      "none",
    );
    const own = await texts(".is-changed .added .code");
    await press("c");
    const all = await texts("#diff .added .code");
    assert.ok(own.length && own.every((line) => all.includes(line)));
  });

  test("a loop is a box around its blocks, with its exit below it, and it folds", async () => {
    await open(`${matrices().address}#step=input&${MULTIPLY}`, TALL);
    const loops = await boxes(".loop");
    assert.equal(loops.length, 3);
    assert.ok(contains(loops[0], loops[1]) && contains(loops[1], loops[2]));
    assert.ok(contains(loops[2], await named("^for.2")));
    assert.ok((await named("^for.2.end")).top > loops[2].bottom);
    const before = await named("^for.1");
    await clickOn(page.locator(".loop > button").nth(1));
    assert.match(await page.textContent(".folded"), /loop of \d+ blocks/);
    assert.equal(await named("^for.2"), undefined);
    assert.equal((await boxes(".folded"))[0].top, before.top);
    await press("ArrowRight");
    await open(await page.evaluate(() => location.href), TALL);
    await clickOn(page.locator(".folded button"));
    assert.ok(await named("^for.2"));
  });

  test("no two boxes overlap, no wire crosses one, and true leaves on the left", async () => {
    await open(`${large().address}#graph&whole`);
    const faults = await page.evaluate(async () => {
      const modules = ["main", "queries", "loops", "outline", "layout", "camera"].map(
        (name) => import(`${name}.js`),
      );
      const { viewer, queriesOf, nest, outline, layOutGraph, overlap } = Object.assign(
        {},
        ...(await Promise.all(modules)),
      );
      const no = () => false;
      const choices = {
        folded: new Set(),
        wanted: new Set(),
        showsAllLines: no,
        isSought: no,
        isBareLabel: no,
        width: 400,
      };
      return viewer.run.steps.flatMap(({ index }) =>
        [false, true].flatMap((near) => {
          const { nodes } = queriesOf(viewer.run).flow({ ...viewer.view, step: index });
          const { boxes, wires, ports } = layOutGraph(
            outline(nest(nodes), { ...choices, near }),
            new Map(),
          );
          const leaves = boxes.filter(({ kind }) => kind !== "loop");
          const stretches = wires.flatMap(({ lines }) =>
            lines.flatMap((points) =>
              points.slice(1).map(([x, y], i) => {
                const [left, top] = points[i];
                return {
                  x: Math.min(x, left),
                  y: Math.min(y, top),
                  width: Math.abs(x - left),
                  height: Math.abs(y - top),
                };
              }),
            ),
          );
          const sides = (box, when) =>
            ports
              .get(box)
              .filter(({ edge }) => edge?.when === when)
              .map(({ x }) => x);
          const ends = (wire) => wire.lines.map((points) => `${points.at(-1)}`);
          return [
            leaves.some((a, i) => leaves.slice(0, i).some((b) => overlap(a, b))) && "boxes overlap",
            stretches.some((own) => leaves.some((box) => overlap(own, box, -1))) &&
              "a wire crosses a box",
            stretches.some(({ width, height }) => !(width === 0 || height === 0)) &&
              "a wire is askew",
            wires.some((wire) => !ends(wire).includes(`${wire.to.x + wire.tip},${wire.to.y}`)) &&
              "a wire ends early",
            leaves.some((box) => Math.max(...sides(box, "T")) > Math.min(...sides(box, "F"))) &&
              "true is on the right",
            leaves.flatMap((box) => box.nodes).length !== nodes.length && "a block is lost",
          ].flatMap((fault) => (fault ? `${index}: ${fault}` : []));
        }),
      );
    });
    assert.deepEqual(faults, []);
  });

  test("flipping keeps the block in focus still, and those around it close", async () => {
    await open(`${large().address}#step=2&graph&whole`);
    await press("PageDown", "PageDown", "PageDown", "-", "-");
    const moves = [];
    for (let flip = 0; flip < 7; flip++) {
      const before = (await boxes()).filter(({ inSight, isRemoved }) => inSight && !isRemoved);
      await press("ArrowRight");
      const after = await boxes();
      const own = before.flatMap((box) =>
        after
          .filter(({ id }) => id === box.id)
          .map(({ left, top }) => Math.hypot(left - box.left, top - box.top)),
      );
      assert.ok(Math.min(...own) <= 1, await heading());
      moves.push(...own);
    }
    assert.ok(moves.sort((a, b) => a - b)[moves.length >> 1] < 40);
  });

  test("a large function opens near its changes, and the rest can be brought out", async () => {
    const { step } = large().steps.find(({ pass }) => pass === "JumpThreadingPass");
    await open(`${large().address}#step=${step}&graph`);
    assert.equal(await page.getAttribute("#near", "aria-pressed"), "true");
    assert.ok((await boxes(".is-changed, .is-added, .is-removed")).some(({ inSight }) => inSight));
    await press("0");
    const near = (await boxes()).length;
    await page.locator(".far button").first().dispatchEvent("click");
    await press("0");
    assert.ok((await boxes()).length > near);
    await press("x", "0");
    const all = await boxes();
    assert.equal(
      all.filter(({ isRemoved }) => !isRemoved).length,
      Number.parseInt(await page.textContent("#tally"), 10),
    );
    assert.ok(all.every(({ inSight }) => inSight));
    const seen = new Set();
    for (let i = 0; i < 3; i++) {
      await press("n");
      const [focus] = await boxes(".focus");
      assert.ok(focus.inSight);
      seen.add(focus.id);
    }
    assert.equal(seen.size, 3);
  });

  test("it pans and zooms, an edge leads to its block, and a link returns to the place", async () => {
    await open(`${matrices().address}#step=input&${MULTIPLY}`);
    const start = await named("^for");
    await page.mouse.move(1200, 500);
    await page.mouse.down();
    await page.mouse.move(1150, 470, { steps: 2 });
    await page.mouse.up();
    const dragged = await named("^for");
    assert.deepEqual(
      [dragged.left - start.left, dragged.top - start.top].map(Math.round),
      [-50, -30],
    );
    await press("+");
    const zoomed = await named("^for");
    assert.ok(zoomed.right - zoomed.left > 1.2 * (start.right - start.left));
    // The page ignores the click that ends a drag, until a timer of no delay has fired.
    await page.evaluate(() => new Promise((done) => setTimeout(done)));
    await page.locator('.block:has(b:text-is("^for")) .port:text-is("T")').dispatchEvent("click");
    const end = await named("%done.then");
    assert.ok(end.inSight && !(await named("^for"))?.inSight);
    const place = await page.evaluate(async () => (await import("main.js")).viewer.graph.place);
    await page.waitForFunction((top) => location.hash.endsWith(`top=${top}`), place);
    await open(await page.evaluate(() => location.href));
    assert.ok(Math.abs((await named("%done.then")).top - end.top) < 2);
  });

  test("values, blame, search, marked lines and pins work in the graph", async () => {
    const at = `${matrices().address}#step=${unroll()}&${MULTIPLY}`;
    await open(`${at}&blame`, TALL);
    await clickOn(page.locator('.is-changed [data-name="%limit"]').first());
    assert.equal(await page.textContent("#trail button"), `appeared ${padded(unroll())} unroll`);
    assert.ok((await texts(".block .hit")).length > 1);
    await press("Escape");
    assert.ok((await texts(".block .now .origin")).every((name) => blamed().has(name)));
    const line = page.locator('.block .now:has(.origin:text-matches("licm"))').first();
    const code = await line.locator(".code").textContent();
    await clickOn(line.locator(".origin"));
    assert.match(await heading(), /licm/);
    assert.equal(await page.textContent(".block .marked .code"), code);

    await open(`${at}&find=return`);
    await page.focus("#search");
    await press("Enter");
    assert.match(await page.textContent(".block .current"), /return/);
    assert.ok((await boxes(".block:has(.current)"))[0].inSight);

    await open(`${matrices().address}#base=input&step=${unroll() + 1}&${MULTIPLY}`, TALL);
    const added = unrolled().blocks.filter(({ change }) => change === "added");
    assert.equal((await boxes(".is-added")).length, added.length);
  });

  test("the list marks the steps that changed control flow, and can show only those", async () => {
    for (const { address, steps } of [clang, matrices()]) {
      const expected = steps.filter((step) => step.flow_changed);
      await open(address, TALL);
      assert.ok(expected.length);
      assert.deepEqual(
        await texts(".step:has(.fork) .ordinal"),
        expected.map(({ step }) => padded(step)),
      );
      await press("C", "End");
      assert.equal(await page.locator(".step:not(.group)").count(), expected.length);
      assert.equal(await heading(), titleOf(expected.at(-1)));
    }
  });
}
