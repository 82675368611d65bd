// The list of steps, and what the page says of each.

import assert from "node:assert/strict";
import { test } from "node:test";
import { json, padded, titleOf } from "./agreement.js";
import { flipbook, view } from "./harness.js";
import { clang, matrices, once, SOURCE } from "./pages.js";
import { clangLog } from "./runs.js";
import { TALL } from "./tab.js";

const firstText = once(() => flipbook("show", clang.dump, "0", "--unit", "sum"));
const emptied = once(() => {
  const log = clangLog(SOURCE, "-mllvm", "-print-module-scope");
  return { address: view(log, "--unit", "square"), steps: json("log", log, "--unit", "square") };
});

export function testLists({ page, open, texts, heading, press }) {
  test("with a function chosen, a pass's name means its steps on that function", async () => {
    for (const name of ["InstCombinePass#3", "InstCombinePass"]) {
      await open(`${clang.address}#unit=sum`);
      await page.fill("#filter", name);
      await press("Enter");
      const own = clang.steps.filter(
        (step) => step.unit === "sum" && step.pass === "InstCombinePass",
      );
      const wanted = own.find((step) =>
        name.includes("#") ? step.occurrence === 3 : step.changed,
      );
      assert.equal(await heading(), titleOf(wanted));
    }
    const shown = await page.locator(".step").count();
    const hidden = Number.parseInt(await page.textContent("#hidden"), 10);
    await page.click("#hidden");
    assert.equal(await page.locator(".step").count(), shown + hidden);
    assert.ok(await page.isHidden("#hidden"));
  });

  test("a step's counts are not shown as one function's", async () => {
    await open(`${matrices().address}#step=unroll`);
    assert.match(await page.textContent(".counted"), /\d/);
    await page.fill("#unit", "multiply");
    await press("Enter");
    assert.doesNotMatch(await page.textContent(".counted"), /\d/);
  });

  test("a sorted list starts at its top, and shows what it is sorted by", async () => {
    await open(clang.address);
    assert.deepEqual(await texts("#sort option"), ["In order", "By growth", "By lines"]);
    await press("End");
    await page.selectOption("#sort", "growth");
    assert.equal(await page.$eval("#steps", (list) => list.scrollTop), 0);
    const most = Math.max(...clang.steps.map(({ added, removed }) => added - removed));
    assert.equal(await page.textContent(".measure"), `+${most}`);

    const { address, steps } = matrices();
    const nanos = (text) =>
      Number.parseFloat(text) * { µs: 1e3, ms: 1e6, s: 1e9 }[text.split(" ")[1]];
    const isNear = (text, truth) => Math.abs(nanos(text) / truth - 1) < 0.01;
    await open(`${address}#sort=time`);
    assert.ok(
      isNear(await page.textContent(".measure"), Math.max(...steps.map((step) => step.total_ns))),
    );
    await page.selectOption("#sort", "passes");
    const own = steps.filter(({ pass }) => pass === "dce");
    const total = page.locator('.group:has(.pass:text-is("dce"))');
    assert.ok(
      isNear(
        await total.locator(".measure").textContent(),
        own.reduce((sum, step) => sum + step.self_ns, 0),
      ),
    );
    await total.click();
    assert.deepEqual(
      (await texts(".ordinal")).sort(),
      own.map(({ step }) => padded(step)),
    );
  });

  test("a log with no input has a row for its first IR", async () => {
    await open(`${clang.address}#step=input&unit=sum`, TALL);
    assert.equal(await heading(), "first IR printed");
    assert.deepEqual(await texts("#diff .code"), firstText().split("\n").slice(0, -1));
  });

  test("the function box is red only while it holds a name that fits nothing", async () => {
    await open(clang.address);
    await page.fill("#unit", "nothing");
    await press("Enter");
    assert.equal(await page.getAttribute("#unit", "aria-invalid"), "true");
    await press("Escape");
    assert.equal(await page.getAttribute("#unit", "aria-invalid"), "false");
    assert.equal(await page.inputValue("#unit"), "");
  });

  test("a function never shrinks at a step that is called unchanged", async () => {
    await open(`${emptied().address}#unit=square&step=input`);
    const seen = await page.evaluate(async () => {
      const [{ viewer }, { queriesOf }] = await Promise.all([
        import("main.js"),
        import("queries.js"),
      ]);
      const ask = queriesOf(viewer.run);
      return ask.entries(viewer.view).flatMap(({ step, changed }) => {
        const { status, comparison } = ask.scene({ ...viewer.view, step: step.index });
        return step.extent === "whole"
          ? [{ changed, status, lines: comparison.now.lines.length }]
          : [];
      });
    });
    const shrunk = seen.filter(({ lines }, i) => lines < 5 && lines < seen[i - 1]?.lines);
    assert.ok(shrunk.length);
    for (const { changed, status } of shrunk) {
      assert.notEqual(changed, false);
      assert.doesNotMatch(status, /no line changed|unchanged/);
    }
  });

  test("the chip of a doubted step has a question mark", async () => {
    await open(`${clang.address}#unit=square&find=define`);
    const doubted = clang.steps.find((step) => step.note?.includes("inliner"));
    assert.ok(
      (await texts("#trail button")).includes(`vanished ? ${padded(doubted.step)} ${doubted.pass}`),
    );
  });
}
