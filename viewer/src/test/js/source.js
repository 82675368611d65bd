// The source beside the IR, and the remarks at their lines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { json, padded, titleOf } from "./agreement.js";
import { view } from "./harness.js";
import { clang, matrices, once, optimize, SOURCE } from "./pages.js";
import { clickOn, TALL } from "./tab.js";

const LINES = SOURCE.split("\n");
const numbers = once(() => view(optimize("Numbers.java", "numbers")));
const touching = once(() => json("log", clang.dump, "--source", "code.c:8", "--ignore-renames"));

export function testSource({ page, open, texts, heading, press }) {
  const inlining = clang.steps.find((step) => step.pass === "InlinerPass" && step.added > 10);

  test("a source line marks its instructions and lists the steps that touched them", async () => {
    await open(`${clang.address}#step=${inlining.step}&unfolded`, TALL);
    await press("o");
    assert.deepEqual(
      await texts(".source-line .text"),
      LINES.filter(
        (line) => (/[a-z}]/.test(line) && !/^\/\/|^ +}$/.test(line)) || line === "  }",
      ).slice(1),
    );
    await page.click('[data-number="8"]');
    const all = await texts("#diff .now .code");
    const own = all.filter((line) => /code\.c:8:/.test(line));
    assert.ok(own.length > 2);
    assert.deepEqual(await texts("#diff .now.lit .code"), own);
    const listed = await texts(".step .ordinal");
    assert.ok(listed.length > 2);
    assert.deepEqual(
      listed,
      touching()
        .filter((step) => step.added + step.removed)
        .map(({ step }) => padded(step)),
    );
    await press("c");
    assert.deepEqual((await texts(".block .now.lit .code")).sort(), own.sort());
  });

  test("an instruction shows its line, and the call at which it was inlined", async () => {
    for (const mode of ["", "&graph"]) {
      await open(`${clang.address}#step=${inlining.step}&unfolded&source${mode}`, TALL);
      const product =
        '.now:has(.code:text-matches("mul nsw")) .sign, .now:has(.keyword:text-is("mul")) .sign';
      await clickOn(page.locator(product).first());
      assert.equal(await page.textContent(".pointed .text"), LINES[2]);
      assert.equal(await page.textContent(".source-line:has(.tag) .text"), LINES[4]);
    }
  });

  test("our own IR has its Java source too", async () => {
    await open(`${matrices().address}#step=unroll&unit=Matrices.multiply&source`, TALL);
    const loop = page.locator(".source-line:has(~ .remark:not(.other):has-text('unrolled by 4'))");
    assert.match(await loop.textContent(), /for \(int k/);
    await loop.click();
    assert.ok((await texts("#diff .now.lit .code")).some((line) => line.includes("loop ^for.3")));
    assert.match((await texts("#trail button")).join(), /unroll/);
  });

  test("remarks stand at their lines, and search finds them", async () => {
    await open(`${clang.address}#source&find=inlined into`, TALL);
    assert.deepEqual(await texts("#trail button"), [`remark ${padded(inlining.step)} InlinerPass`]);
    await page.click("#trail button");
    assert.equal(await heading(), titleOf(inlining));
    assert.match(await page.textContent("#details .hit"), /'square' inlined into 'sum'/);
    assert.match(
      await page.textContent('[data-number="5"] ~ .remark:not(.other)'),
      /'square' inlined into/,
    );
    await page.click("#details .link");
    assert.equal(await page.textContent(".chosen .text"), LINES[4]);
  });

  test("a step that has only a remark for the chosen function is listed", async () => {
    await open(`${numbers()}#unit=Numbers.collatzSteps`);
    await page.click('.step.quiet:has(.pass:text-is("unroll")):has(.said)');
    assert.deepEqual(
      (await texts("#details .remark span")).map((text) => text.split(":")[0]),
      ["Numbers.collatzSteps"],
    );
  });
}
