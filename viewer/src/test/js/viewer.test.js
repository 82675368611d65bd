import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { blameOf, json } from "./agreement.js";
import { flipbook, inCheckout, scratch, view, writeRun } from "./harness.js";
import { logOf } from "./runs.js";
import { clickOn, NARROW, openTab, TALL, topLine } from "./tab.js";

const MARKUP = "</script><img src=x onerror=alert(1)>";

function module(f, g = "%y") {
  const filler = Array.from({ length: 300 }, (_, i) => `  %v${i} = add %y, ${i}`);
  const first = ["func @A.f(%x: int) -> int {", ...f.map((line) => `  ${line}`), "}", ""];
  return [...first, "func @A.g(%y: int) -> int {", ...filler, `  return ${g}`, "}", ""].join("\n");
}

const INLINED = ["%t = mul %x, 2", `// ${MARKUP}`, "return %t"];
const REDUCED = ["%t = shl %x, 1", `// ${MARKUP}`, "return %t"];
const small = view(
  writeRun("small", module(["%r = call @A.g(%x)", "return %r"]), [
    { pass: "inline", text: module(INLINED), remarks: [{ unit: "A.f", message: "inlined A.g" }] },
    { pass: "idle", text: module(INLINED) },
    { pass: MARKUP, text: module(REDUCED) },
    { pass: "tail", text: module(REDUCED, "%v7") },
    { pass: "unroll", skipped: "vetoed by Limit" },
    { pass: "dce", text: module(["return 0"], "%v7") },
    { pass: "emit", failed: "java.lang.Error: no registers" },
  ]),
);

const { page, open, texts, heading, press } = await openTab();

test("opens at the failure, hides unchanged steps, and gives reasons and remarks", async () => {
  await open(small);
  assert.match(await page.textContent("#details"), /no registers/);
  assert.deepEqual(await texts(".step .ordinal"), [
    "   ",
    "000",
    "002",
    "003",
    "004",
    "005",
    "006",
  ]);
  await press("u", "ArrowUp", "ArrowUp");
  assert.equal((await texts(".step")).length, 8);
  assert.match(await page.textContent("#details"), /vetoed by Limit/);
  await press("Home", "ArrowDown");
  assert.match(await page.textContent("#details"), /A\.f: inlined A\.g/);
});

test("marks changes inside the line, folds the rest, and shows markup as text", async () => {
  await open(`${small}#step=2`);
  assert.equal(await heading(), `002 ${MARKUP}`);
  for (let layout = 0; layout < 2; layout++) {
    assert.deepEqual(await texts(".removed .edit"), ["mul", "2"]);
    assert.deepEqual(await texts(".added .edit"), ["shl", "1"]);
    await press("s");
  }
  assert.ok((await texts(".code")).includes(`  // ${MARKUP}`));
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.textContent(".fold"), /304 unchanged lines/);
  await clickOn(page.locator(".fold").first());
  assert.equal(await page.locator(".fold").count(), 0);
});

test("flipping keeps the same line at the top, even when lines above it go", async () => {
  await open(`${small}#step=3&unfolded&top=107`);
  assert.equal(await topLine(page), "  %v99 = add %y, 99");
  await press("ArrowRight", "ArrowRight");
  assert.equal(await heading(), "005 dce");
  assert.equal(await topLine(page), "  %v99 = add %y, 99");
});

test("the picker narrows the steps and the text to a function", async () => {
  await open(`${small}#step=0`);
  await page.fill("#unit", "a.G");
  await press("Enter");
  assert.match(await page.textContent("#summary"), /1 step changed A\.g/);
  assert.deepEqual(await texts(".step .ordinal"), ["   ", "003", "004", "006"]);
  assert.deepEqual(await texts(".added .code"), ["  return %v7"]);
});

test("choosing a function never lands on a skipped step", async () => {
  await open(`${small}#step=4`);
  await page.fill("#unit", "A.g");
  await press("Enter");
  assert.equal(await heading(), "003 tail");
});

test("compares any two steps, and a link opens the same place", async () => {
  await open(`${small}#step=0`);
  await press("b", "ArrowDown", "ArrowDown", "s", "t");
  await open(await page.evaluate(() => location.href));
  assert.equal(await heading(), "000 inline → 003 tail");
  assert.deepEqual(await texts(".added .code"), ["  %t = shl %x, 1", "  return %v7"]);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(background, "rgb(17, 20, 26)");
});

test("follows a value to where it appeared and vanished, by mouse or by key", async () => {
  await open(`${small}#step=2`);
  await clickOn(page.locator('[data-name="%t"]').first());
  assert.deepEqual(await texts("#trail button"), [
    "appeared 000 inline",
    `changed 002 ${MARKUP}`,
    "vanished 005 dce",
  ]);
  await press("]");
  assert.equal(await heading(), "005 dce");
  assert.deepEqual(await texts(".hit"), ["%t", "%t"]);
  await press("Escape", "v", "[", "[");
  assert.equal(await heading(), "000 inline");
});

test("the charts lead to steps", async () => {
  await open(small);
  await page.click("#flame", { position: { x: 3, y: 8 } });
  assert.equal(await heading(), "000 inline");
  const { width } = await page.locator("#size").boundingBox();
  await page.click("#size", { position: { x: (6.5 / 8) * width, y: 30 } });
  assert.equal(await page.textContent("#size-caption"), "307 lines after 005 dce");
});

test("search finds the LLVM pass that removed a call", async () => {
  const sample = inCheckout("examples/sample.ll");
  await open(view(logOf("opt-22", ["-O2", "-print-after-all", "-disable-output", sample])));
  await page.click("#regex");
  await press("/");
  await page.keyboard.type("call.*(@triple");
  await page.waitForSelector('#search[aria-invalid="true"]');
  await page.keyboard.type(")");
  await page.click("#trail button:has(.minus)");
  assert.match(await heading(), /InlinerPass$/);
  assert.match((await texts(".removed .code")).join(), /call fastcc i32 @triple/);
});

test("a click just left of a jump in size opens the step that made it", async () => {
  await open(small);
  const { width } = await page.locator("#size").boundingBox();
  await page.click("#size", { position: { x: (6 / 8) * width - 2, y: 30 } });
  assert.equal(await heading(), "005 dce");
});

test("a pane with no room for two sides is unified, unless the reader splits it", async () => {
  const assertLayout = async (name) => {
    await page.waitForSelector(`#${name}[aria-pressed="true"]`);
    assert.equal((await page.locator(".side + .side").count()) > 0, name === "split");
  };
  await open(`${small}#step=2&blame`, NARROW);
  await assertLayout("unified");
  assert.deepEqual(await texts(".added .origin"), [`002 ${MARKUP}`]);
  await press("s", "ArrowLeft");
  await assertLayout("split");
  await open(await page.evaluate(() => location.href), NARROW);
  await assertLayout("split");

  await open(`${small}#step=2&blame`);
  await assertLayout("split");
  // At this width two sides fit, but not with the gutter of blame.
  await page.setViewportSize({ ...NARROW, width: 960 });
  await assertLayout("unified");
  await press("a");
  await assertLayout("split");
});

test("the input can be pinned, and a diff always runs forwards", async () => {
  await open(`${small}#step=input`);
  await page.click(".step:has-text('005')", { modifiers: ["Shift"] });
  assert.equal(await heading(), "input → 005 dce");
  assert.deepEqual(await texts(".added .code"), ["  return 0", "  return %v7"]);
});

test("an address may pad a step's number, and an unknown step is named", async () => {
  await open(`${small}#step=003`);
  assert.equal(await heading(), "003 tail");
  await open(`${small}#step=99`);
  assert.equal(await page.textContent("#caveat"), "The run has no step 99.");
});

test("filters by pass, goes to a step, and sorts", async () => {
  await open(small);
  await page.fill("#filter", "TAI");
  assert.deepEqual(await texts(".step .ordinal"), ["003"]);
  await page.fill("#filter", "1");
  await press("Enter");
  assert.equal(await heading(), "001 idle");
  await page.selectOption("#sort", "growth");
  const order = await texts(".step .ordinal");
  assert.deepEqual([order[0], order.at(-1)], ["000", "005"]);
  await page.selectOption("#sort", "time");
  assert.deepEqual((await texts(".step .ordinal")).slice(0, 2), ["006", "005"]);
});

test("search is literal, ignores case, and Enter visits each hit", async () => {
  await open(`${small}#step=input`);
  await page.fill("#search", "@a.g(");
  const visited = [];
  for (let i = 0; i < 3; i++) {
    await press("Enter");
    visited.push(`${await heading()}:${await page.textContent(".current .code")}`);
  }
  const call = "  %r = call @A.g(%x)";
  assert.deepEqual(visited, [
    `input:${call}`,
    "input:func @A.g(%y: int) -> int {",
    `000 inline:${call}`,
  ]);
  await page.click("#matchCase");
  assert.match(await page.textContent("#trail"), /no match/);
});

test("a cut dump has its banners, and steps without IR are never called alike", async () => {
  const root = writeRun("cut", module(INLINED), [
    { pass: "a", text: module(REDUCED) },
    { pass: "b", omitted: "budget", changed: true },
    { pass: "c", omitted: "budget", changed: false },
    { pass: "d", omitted: "filter" },
  ]);
  const manifest = join(root, ".flipbook/manifest.jsonl");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace("}", ',"dropped_steps":40}'));
  writeFileSync(join(root, ".flipbook/unfinished"), '{"step":4,"pass":"emit","occurrence":1}\n');
  const address = view(root);
  for (const step of [1, 2, 3]) {
    await open(`${address}#base=0&step=${step}`);
    assert.deepEqual(await texts("#heading .tag"), ["can't be compared"]);
  }
  const banners = (await texts("#notices p")).join("\n");
  for (const words of [
    /it was in 004_emit/,
    /first 40 steps were dropped/,
    /2 of 4 .* budget/,
    /1 of 4 .* filter/,
  ]) {
    assert.match(banners, words);
  }
  assert.match(await page.textContent("#summary"), /2 steps changed the IR · 1 unknown/);
});

test("two runs open at their first difference, flip together, and have a blame each", async () => {
  const [inline, dce] = [
    { pass: "inline", text: module(INLINED) },
    { pass: "dce", text: module(["return 1"]) },
  ];
  const added = ["%t = add %x, %x", "return %t"];
  const first = writeRun("first", module(["return 0"]), [
    inline,
    { pass: "reduce", text: module(REDUCED) },
    dce,
  ]);
  const second = writeRun("second", module(["return 0"]), [
    inline,
    { pass: "reduce", text: module(added) },
    { pass: "extra", text: module(["return 1"]) },
    dce,
  ]);
  await open(`${view(first, second)}#unchanged&blame&unfolded&unit=A.f`);
  assert.equal(await heading(), "A001 B001 reduce");
  assert.deepEqual(await texts("#sides span"), [`− A: ${first}`, `+ B: ${second}`]);
  assert.deepEqual(await texts(".added .code"), ["  %t = add %x, %x"]);
  assert.deepEqual(await texts(".old .origin"), blameOf(first, 1).slice(0, 5));
  assert.deepEqual(await texts(".now .origin"), blameOf(second, 1).slice(0, 4));
  await press("ArrowRight");
  assert.deepEqual(await texts(".now .origin"), ["input", "002 extra", "input"]);
  await press("ArrowRight");
  assert.deepEqual(await texts("#heading .tag"), ["no difference"]);
  assert.deepEqual(await texts(".old .origin"), ["input", "002 dce", "input"]);
  await clickOn(page.locator('.now .origin:text-is("002 extra")').first());
  assert.equal(await heading(), "A––– B002 extra");
});

test("a fold names only the function that goes on after it", async () => {
  const text = (...changed) =>
    [..."abcde"]
      .flatMap((name) => [
        `func @A.${name}() {`,
        ...Array.from(
          { length: 12 },
          (_, i) => `  ${changed.includes(name + i) ? "new" : "old"} ${name}${i}`,
        ),
        "}\n\n",
      ])
      .join("\n")
      .replaceAll("\n\n\n", "\n\n");
  await open(view(writeRun("folds", text(), [{ pass: "edit", text: text("a0", "c8", "d2") }])));
  // The folds run from a into c, from c to where d starts, and from d to the end of e.
  assert.deepEqual(await texts(".fold .unit"), ["A.c", ""]);
});

test("flipping from a line that the other step lacks stays in its function", async () => {
  const lines = (name, length) => Array.from({ length }, (_, i) => `  ${name} ${i}\n`).join("");
  const text = (...bodies) => bodies.map((body, i) => `func @A.f${i}() {\n${body}}\n\n`).join("");
  const [above, below] = [lines("above", 100), lines("below", 100)];
  const address = view(
    writeRun("lacking", text(above, lines("own 0", 60), below), [
      { pass: "rewrite", text: text(above, lines("own 1", 10), below) },
      { pass: "grow", text: text(above + lines("more", 200), lines("own 2", 60), below) },
      { pass: "drop", text: text("", lines("own 3", 60), below) },
    ]),
  );
  // At the top is a line that the step removed, and then one that it added.
  for (const row of [-131, 110]) {
    await open(`${address}#step=0&unfolded&unified&top=${row}`);
    assert.match(await topLine(page), /own/);
    for (let flip = 0; flip < 2; flip++) {
      await press("ArrowRight");
      assert.match(await topLine(page), /own/);
    }
  }
});

test("beyond a guess, a value's history has the question marks that blame has", async () => {
  const text = (...lines) => `func @f(%0: int) {
${lines
  .map(
    (line) => `  ${line}
`,
  )
  .join("")}}
`;
  const dump = writeRun("guess", text("return"), [
    { pass: "copy", text: text("%1 = load %0, 4", "%2 = load %0, 4", "return") },
    { pass: "cse", text: text("%7 = load %0, 4", "return") },
    { pass: "widen", text: text("%7 = load %0, 8", "return") },
  ]);
  await open(`${view(dump)}#step=2`);
  await clickOn(page.locator('.added [data-name="%7"]').first());
  assert.deepEqual(await texts("#trail button"), ["appeared ? 000 copy", "changed 002 widen"]);
  const events = json("blame", dump, "2", "--value", "%7");
  assert.deepEqual([events[0].certain, events.at(-1).certain], [false, true]);
});

test("a hit far inside a very long line is marked alone, and comes into sight", async () => {
  const line = `// ${"word ".repeat(2000)}square(60) ${"word ".repeat(200)}\n`;
  await open(view(writeRun("long", "start\n", [{ pass: "grow", text: `start\n${line}` }])));
  await page.fill("#search", "square(60)");
  await press("Enter");
  assert.deepEqual(await texts(".hit"), ["square(60)"]);
  const { x, width } = await page.locator(".hit").boundingBox();
  const room = await page.locator(".added .code").boundingBox();
  assert.ok(x >= room.x && x + width <= room.x + room.width);
});

test("a page that is too large for blame and values still shows diffs, and says so", async () => {
  // PageDataTest lowers the limit, and finds that it leaves out just these parts.
  const parts = /<script[^>]*"data-(blame|origins|values|spellings)">[^<]*<\/script>/g;
  const file = join(scratch, "large.html");
  writeFileSync(file, readFileSync(new URL(small), "utf8").replace(parts, ""));
  await open(`${pathToFileURL(file)}#step=2&blame`);
  assert.ok(await page.isHidden("#blame"));
  assert.deepEqual(await texts(".origin"), []);
  assert.deepEqual(await texts(".added .code"), ["  %t = shl %x, 1"]);
  await clickOn(page.locator('[data-name="%t"]').first());
  assert.match(await page.textContent("#caveat"), /no history of the values/);
});

/** Returns the page of Flipbook's own passes on a Java program. */
function optimized(name, source, ...flags) {
  flipbook("run", source, "--dump", name, ...flags);
  return view(name);
}

test("a function whose name has hyphens can be followed", async () => {
  const method =
    "static long f(long x, int y) { return Math.multiplyExact(x, x) + Math.multiplyExact(y, y); }";
  writeFileSync(join(scratch, "Exact.java"), `class Exact { ${method} }`);
  await open(`${optimized("exact", "Exact.java")}#step=input`, TALL);
  const name = "@java.lang.Math.multiplyExact-long-long";
  await clickOn(page.locator(`.symbol:text-is("${name}")`).first());
  assert.equal(await page.textContent("#trail code"), name);
  assert.deepEqual(await texts(".hit"), [name, name]);
  assert.match((await texts("#trail button")).join(), /vanished \d+ inline/);
});

test("real dumps with a budget or a filter have a banner, and claim nothing", async () => {
  const source = inCheckout("examples/Kernels.java");
  await open(`${optimized("budget", source, "--dump-budget", "6k")}#base=input`);
  assert.match(await page.textContent("#notices"), /budget/);
  await press("End");
  assert.deepEqual(await texts("#heading .tag"), ["can't be compared"]);
  await open(optimized("filtered", source, "--dump-pass", "dce"));
  assert.match(await page.textContent("#notices"), /filter/);
  assert.match(await page.textContent("#summary"), /\d unknown/);
  assert.doesNotMatch(await page.textContent("#summary"), /\b0 steps/);
  assert.match(await page.getAttribute("#unit", "placeholder"), /^All units/);
});
