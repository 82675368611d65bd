// Copying and history, in which browsers differ most.

import assert from "node:assert/strict";
import { test } from "node:test";
import { view, writeRun } from "./harness.js";
import { clickOn, scrollTo, topLine } from "./tab.js";

const lines = (operation) =>
  Array.from({ length: 200 }, (_, i) =>
    i === 7 ? "" : `  ${i % 90 === 2 ? operation : "keep"} ${i}`,
  );
const text = (operation) => `${lines(operation).join("\n")}\n`;
const run = writeRun("copy", text("mul"), [
  { pass: "reduce", text: text("shl") },
  { pass: "fold", text: text("nop") },
]);
const address = view(run);

export function testCopying({ page, open, heading, press, pasted }) {
  test("a selection keeps to its side, and outlives scrolling", async () => {
    await open(`${address}#step=0&unfolded`);
    const code = (line) => page.locator(`.now:has([data-line="${line}"]) .code`).boundingBox();
    const first = await code(1);
    await page.mouse.move(first.x + 1, first.y + 10);
    await page.mouse.down();
    await page.mouse.move(first.x + 40, first.y + 30);
    await scrollTo(page, 3400);
    const last = await code(185);
    await page.mouse.move(last.x + 200, last.y + 10);
    await page.mouse.up();
    await press("Control+c");
    assert.equal(await pasted(), lines("shl").slice(0, 185).join("\n"));
  });

  test("Back and Forward move between views, and a link opens a line inside a fold", async () => {
    await open(`${address}#step=0`);
    await press("ArrowRight");
    await clickOn(page.locator(".fold").first());
    await clickOn(page.locator('[data-line="20"]'));
    const link = await page.evaluate(() => location.href);
    const shows = (title) => page.waitForSelector(`#heading h2:text-is("${title}")`);
    await page.evaluate(() => history.go(-2));
    await shows("000 reduce");
    await page.evaluate(() => history.forward());
    await shows("001 fold");
    assert.equal(await page.locator(".marked").count(), 0);
    await open(link);
    assert.equal(await heading(), "001 fold");
    assert.equal(await page.textContent(".marked .now .code"), "  keep 19");
  });

  test("a selection across a fold, and Ctrl+A, copy the lines that folds hide", async () => {
    await open(`${address}#step=0`);
    const code = (line) => page.locator(`.now:has([data-line="${line}"]) .code`).boundingBox();
    const [first, last] = [await code(2), await code(94)];
    await page.mouse.move(first.x + 1, first.y + 10);
    await page.mouse.down();
    await page.mouse.move(last.x + 200, last.y + 10, { steps: 2 });
    await page.mouse.up();
    await press("Control+c");
    assert.equal(await pasted(), lines("shl").slice(1, 94).join("\n"));
    await press("Control+a", "Control+c");
    assert.equal(await pasted(), text("shl"));
  });

  test("after a fold is opened, the address and Back return to the same line", async () => {
    await open(`${address}#step=0`);
    await clickOn(page.locator(".fold").first());
    await scrollTo(page, 1000);
    const top = await topLine(page);
    assert.match(top, /keep 5\d/);
    await page.waitForFunction(() => /top=5\d/.test(location.hash));
    const link = await page.evaluate(() => location.href);
    await press("ArrowRight");
    await page.evaluate(() => history.back());
    await page.waitForSelector('#heading h2:text-is("000 reduce")');
    assert.equal(await topLine(page), top);
    await open(link);
    assert.equal(await topLine(page), top);
  });
}
