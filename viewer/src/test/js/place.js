// The page never loses the reader's place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { titleOf } from "./agreement.js";
import { view, writeRun } from "./harness.js";
import { clang, matrices, once } from "./pages.js";
import { clickOn, scrollTo, TALL, topLine } from "./tab.js";

const wandering = once(() => {
  const some = (count) => "1000000, ".repeat(count);
  const text = (place) =>
    `func @f() {\n  %r = call @h(${some(place)}@g, ${some(40 - place)}0)\n  return %r\n}\n`;
  const steps = [40, 0, 30].map((place) => ({ pass: "move", text: text(place) }));
  return view(writeRun("wandering", text(1), steps));
});

export function testPlace({ page, open, texts, heading, press }) {
  const multiply = (step) => `${matrices().address}#step=${step}&unit=Matrices.multiply`;
  const isInSight = (selector, pane = "diff") =>
    page.$$eval(
      `#${pane} ${selector}`,
      (all, pane) => {
        const { top, bottom } = document.getElementById(pane).getBoundingClientRect();
        return all
          .map((own) => own.getBoundingClientRect())
          .some((own) => own.bottom > top && own.top < bottom);
      },
      pane,
    );

  test("flipping back and forth returns to the line, though the remarks change height", async () => {
    await open(multiply("unroll"));
    await scrollTo(page, 600);
    const top = await topLine(page);
    await press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight");
    assert.match(await heading(), /unroll/);
    assert.equal(await topLine(page), top);
  });

  test("a followed value stays in sight at every flip, in the text and in the graph", async () => {
    const first = clang.steps.find((step) => step.pass === "SROAPass" && step.unit === "sum");
    for (const pane of ["diff", "graph"]) {
      await open(`${clang.address}#step=${first.step}&unit=sum&unfolded`, TALL);
      await clickOn(page.locator('.now .code:has-text("noundef 7") .value').first());
      await open(await page.evaluate(() => location.href));
      if (pane === "graph") await press("c");
      await page.click("#trail button");
      let seen = 0;
      for (let flip = 0; flip < 14; flip++) {
        await press("ArrowRight");
        if (await page.$eval("#heading", (own) => own.textContent.includes("on loop"))) continue;
        assert.ok(await isInSight(".hit", pane), await heading());
        seen++;
      }
      assert.ok(seen > 8);
    }
  });

  test("a followed value stays in sight when it moves along a long line", async () => {
    const isShown = (pane) =>
      page.$eval(`#${pane} .now .hit`, (token) =>
        [token.closest(".code"), token.closest("section")].every((own) => {
          const [place, room] = [token, own].map((e) => e.getBoundingClientRect());
          return place.left >= room.left && place.right <= room.right;
        }),
      );
    for (const pane of ["diff", "graph"]) {
      await open(`${wandering()}#step=input&value=@g${pane === "graph" ? "&graph" : ""}`);
      for (let flip = 0; flip < 3; flip++) {
        await press("ArrowRight");
        assert.ok(await isShown(pane), `${pane}: ${await heading()}`);
      }
    }
    // A reader who has scrolled away from it is left there.
    await open(`${wandering()}#step=0&value=@g`);
    await page.$eval("#diff", (box) => box.scrollTo(600, 0));
    await press("ArrowRight");
    assert.equal(await page.$eval("#diff", (box) => box.scrollLeft), 600);
  });

  test("a click on blame goes to the line, and on to its earlier history", async () => {
    await open(`${multiply("cse#3")}&blame&unfolded`, TALL);
    const line = page.locator('.now:has(.origin:text-matches("strength"))').first();
    const name = await line.locator(".value").first().textContent();
    await clickOn(page.locator(".now.added .gutter").last());
    const chips = await texts("#trail button");
    assert.match(chips.at(-1), /^changed \d+ cse/);
    assert.ok(chips.length > 1);
    await page.locator("#trail button").first().click();
    assert.ok(chips[0].endsWith((await heading()).replace(/#\d+/, "")));
    assert.ok(await isInSight(".marked"));

    await open(`${multiply("cse#3")}&blame&unfolded`);
    await scrollTo(page, 400);
    await clickOn(page.locator('.now .origin:text-matches("strength")').first());
    assert.match(await heading(), /strength/);
    assert.equal(await page.textContent(".marked .now .value"), name);
    assert.ok(await isInSight(".marked"));
  });

  test("a fold names its block, a heading its occurrence, and a link its missing line", async () => {
    await open(multiply("cse"));
    assert.match((await texts(".fold .within"))[0], /^block (\^for|%done)/);
    const step = clang.steps.findLast((own) => own.pass === "InstCombinePass" && own.added);
    await open(`${clang.address}#step=${step.step}&line=9999`);
    assert.match(await heading(), /#\d+$/);
    assert.equal(await heading(), titleOf(step));
    assert.equal(await page.textContent("#caveat"), "This text has no line 9999.");
  });

  test("at a phone's width the code has the whole width", async () => {
    await open(multiply("unroll"), { width: 390, height: 760 });
    const { width, height } = await page.locator("#diff").boundingBox();
    assert.ok(width > 360 && height > 300);
    assert.ok((await page.locator(".added .code").first().boundingBox()).width > 260);
    await page.click("#as-graph");
    assert.ok(await isInSight(".block", "graph"));
  });
}
