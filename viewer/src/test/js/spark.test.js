// The page of Spark's work on a query.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertPinned, json, padded, pairsOf, testAnyRun } from "./agreement.js";
import { view } from "./harness.js";
import { sparkDump, withoutSpark } from "./runs.js";
import { clickOn, NARROW, openTab, TALL } from "./tab.js";

describe("Spark", { skip: withoutSpark }, async () => {
  const dump = sparkDump(
    "select lead(id) over (partition by id % 2 order by id) as week from range(4)",
  );
  const address = view(dump);
  const steps = json("log", dump, "--ignore-renames");
  const tab = await openTab();
  const { page, open, texts, press } = tab;

  const changed = steps.filter((step) => step.added);
  const chosen = changed.findLast((step) => step.pass.includes("ConstantFolding"));
  testAnyRun(tab, { address, dump, steps, chosen, sought: ["WEEK#"] });

  test("pinned steps differ as the library says", async () => {
    await assertPinned(
      tab,
      address,
      dump,
      pairsOf(
        changed.filter((step) => step.parent === null),
        20,
      ),
    );
  });

  test("a step that has children folds", async () => {
    await open(address, TALL);
    const child = padded(changed.find((step) => step.parent !== null).step);
    const twisty = page.locator(".step:not(.group) .twisty").first();
    await twisty.click();
    assert.ok(!(await texts(".step .ordinal")).includes(child));
    await twisty.click();
    assert.ok((await texts(".step .ordinal")).includes(child));
  });

  test("an expression's id is followed to the rule that made it", async () => {
    await open(`${address}#step=${chosen.step}&unfolded`, TALL);
    await clickOn(page.locator(".now .value", { hasText: "_w1#" }).first());
    assert.match((await texts("#trail button"))[0], /^appeared \d+ ExtractWindowExpressions/);
  });

  test("a hit in a long line comes into sight, and the line can wrap", async () => {
    await open(address, NARROW);
    await page.fill("#search", "AS WEEK");
    // The first hit is in the query, which fits. The second is far along its plan.
    await press("Enter", "Enter");
    const inSight = () =>
      page.$eval(".added .hit", (hit) => {
        const [place, room] = [hit, hit.closest(".code")].map((own) => own.getBoundingClientRect());
        return place.left >= room.left && place.right <= room.right;
      });
    assert.ok(await inSight());
    assert.ok(await page.$eval("#diff", (box) => box.scrollLeft > 0));
    await page.click("#wrap");
    assert.ok(await page.$eval("#diff", (box) => box.scrollWidth === box.clientWidth));
    assert.ok(await inSight());
  });
});
