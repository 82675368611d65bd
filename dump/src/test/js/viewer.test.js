import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { diff } from "../../main/resources/dev/flipbook/dump/read/viewer/diff.js";
import { inCheckout, launch, scratch, view, writeRun } from "./harness.js";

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

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(10_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("dialog", (dialog) => faults.push(dialog.message()));
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
page.on(
  "request",
  (request) => /^(file|data|about):/.test(request.url()) || faults.push(request.url()),
);
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => browser.close());

async function open(address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector("body[data-ready]");
}
const texts = (selector) => page.locator(selector).allTextContents();
const heading = () => page.textContent("#heading h2");
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
const topLine = () =>
  page.evaluate(() => {
    const { left, top } = document.getElementById("diff").getBoundingClientRect();
    return document.elementFromPoint(left + 20, top + 10).closest(".side").lastChild.textContent;
  });

test("a diff's edits turn the first list into the second", () => {
  let seed = 1;
  const random = (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  for (let round = 0; round < 500; round++) {
    const [a, b] = [0, 1].map(() => Array.from({ length: random(40) }, () => `${random(12)}`));
    const patched = [...a];
    for (const { from, to, newFrom, newTo } of diff(a, b).reverse()) {
      patched.splice(from, to - from, ...b.slice(newFrom, newTo));
    }
    assert.deepEqual(patched, b);
  }
});

test("opens at the failure, hides unchanged steps, and gives reasons and remarks", async () => {
  await open(small);
  assert.match(await page.textContent("#details"), /no registers/);
  assert.deepEqual(await texts(".step .ordinal"), ["000", "002", "003", "004", "005", "006"]);
  await press("u", "ArrowUp", "ArrowUp");
  assert.equal((await texts(".step")).length, 7);
  assert.match(await page.textContent("#details"), /vetoed by Limit/);
  await press("Home");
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
  assert.ok((await texts(".comment")).includes(`// ${MARKUP}`));
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.textContent(".fold"), /304 unchanged lines/);
  await page.click(".fold");
  assert.equal(await page.locator(".fold").count(), 0);
});

test("flipping keeps the same line at the top, even when lines above it go", async () => {
  await open(`${small}#step=3&unfolded&row=106`);
  assert.equal(await topLine(), "  %v99 = add %y, 99");
  await press("ArrowRight", "ArrowRight");
  assert.equal(await heading(), "005 dce");
  assert.equal(await topLine(), "  %v99 = add %y, 99");
});

test("the picker narrows the steps and the text to a function", async () => {
  await open(`${small}#step=0`);
  await page.selectOption("#unit", "A.g");
  assert.deepEqual(await texts(".step .ordinal"), ["003", "004", "006"]);
  assert.deepEqual(await texts(".added .code"), ["  return %v7"]);
});

test("compares any two steps, and a link opens the same place", async () => {
  await open(`${small}#step=0`);
  await press("b", "ArrowDown", "ArrowDown", "s", "t");
  await page.waitForURL(/theme=dark/);
  await open(page.url());
  assert.equal(await heading(), "000 inline → 003 tail");
  assert.deepEqual(await texts(".added .code"), ["  %t = shl %x, 1", "  return %v7"]);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(background, "rgb(17, 20, 26)");
});

test("follows a value to where it appeared and vanished, by mouse or by key", async () => {
  await open(`${small}#step=2`);
  await page.click('[data-name="%t"]');
  assert.deepEqual(await texts("#trail button"), ["appeared 000 inline", "vanished 005 dce"]);
  await press("]");
  assert.equal(await heading(), "005 dce");
  assert.deepEqual(await texts(".hit"), ["%t", "%t"]);
  await press("Escape", "v", "[");
  assert.equal(await heading(), "000 inline");
});

test("the charts lead to steps", async () => {
  await open(small);
  await page.click("#flame", { position: { x: 3, y: 8 } });
  assert.equal(await heading(), "000 inline");
  const { width } = await page.locator("#size").boundingBox();
  await page.click("#size", { position: { x: (5.5 / 7) * width, y: 30 } });
  assert.equal(await page.textContent("#size-caption"), "307 lines after 005 dce");
});

test("search finds the LLVM pass that removed a call", async () => {
  const sample = inCheckout("examples/sample.ll");
  const opt = spawnSync("opt-22", ["-O2", "-print-after-all", "-disable-output", sample]);
  assert.equal(opt.status, 0, "needs opt-22");
  writeFileSync(join(scratch, "opt.log"), opt.stderr);
  await open(view(join(scratch, "opt.log")));
  await press("/");
  await page.keyboard.type("call.*(@triple");
  await page.waitForSelector('#search[aria-invalid="true"]');
  await page.keyboard.type(")");
  await page.click("#trail button:has(.minus)");
  assert.match(await heading(), /InlinerPass$/);
  assert.match((await texts(".removed .code")).join(), /call fastcc i32 @triple/);
});
