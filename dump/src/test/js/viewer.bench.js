// Times the page of a large run: `npm run bench -- clang|function|steps [PAGE]`. An existing PAGE
// is used as it is, and any other is written.

import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, scratch, seeded, view, writeRun } from "./harness.js";
import { clangLog } from "./runs.js";

const [STEPS, LINES, FUNCTION_LINES] = [1000, 100_000, 100];
const OPERATIONS = ["add", "sub", "mul", "and", "or", "xor", "shl", "shr"];

const random = seeded();

function line(index) {
  const place = index % FUNCTION_LINES;
  if (place === 0) return `func @Big.f${index / FUNCTION_LINES}(%v0: int) -> int {`;
  if (place === FUNCTION_LINES - 1) return "}";
  return `  %v${place}: int = ${OPERATIONS[random(8)]} %v${random(place)}, ${random(100_000)}`;
}

const lines = Array.from({ length: LINES }, (_, i) => line(i));
function* steps() {
  for (let step = 0; step < STEPS; step++) {
    for (let edit = 0; edit < LINES / 100; edit++) {
      const index = random(LINES);
      lines[index] = line(index);
    }
    yield { pass: `pass${step % 9}`, text: `${lines.join("\n")}\n` };
  }
}

const RUNS = {
  /** 132 MB of real logs. It needs zlib1g-dev. */
  clang() {
    const logs = ["gun", "gzlog", "enough", "gun"].map((name) =>
      readFileSync(clangLog(`#include "/usr/share/doc/zlib1g-dev/examples/${name}.c"`)),
    );
    writeFileSync(join(scratch, "log"), Buffer.concat(logs));
    return join(scratch, "log");
  },
  /** One function that starts as 18,000 lines. */
  function() {
    const body = Array.from(
      { length: 700 },
      (_, i) => `if (a[${i}] > x) x = g(x + ${i % 7}); else x ^= a[${i % 31}] * 8;`,
    );
    return clangLog(`int g(int); int f(int *a, int x) {\n${body.join("\n")}\nreturn x; }\n`);
  },
  /** Each step rewrites 1% of the lines, all over the module. It needs 4 GB of temporary files. */
  steps: () => writeRun("big", `${lines.join("\n")}\n`, steps()),
};

async function time(name, work) {
  const start = performance.now();
  const result = await work();
  console.log(`${name}: ${Math.round(performance.now() - start)} ms`);
  return result;
}

const kept = process.argv[3] ?? join(scratch, "page.html");
if (!existsSync(kept)) {
  const run = RUNS[process.argv[2] ?? "clang"]();
  copyFileSync(new URL(await time("flipbook view", () => view(run))), kept);
}
const address = pathToFileURL(kept).href;
console.log(`page: ${(statSync(kept).size / 1e6).toFixed(1)} MB`);

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 820 } });
const painted = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
const press = (key) => page.keyboard.press(key).then(painted);
await time("open", async () => {
  await page.goto(address);
  await page.waitForSelector("body[data-ready]");
  await painted();
});
await time("jump to the last step", () => press("End"));
const flips = [];
for (let flip = 0; flip < 41; flip++) {
  const start = performance.now();
  await press("ArrowLeft");
  flips.push(Math.round(performance.now() - start));
}
flips.sort((a, b) => a - b);
console.log(`flip: median ${flips[20]} ms, slowest ${flips[40]} ms`);
await press("Home");
const unit = await page.textContent("#units option");
await page.focus("#unit");
await page.keyboard.type(unit);
await time(`choose ${unit}`, () => press("Enter"));
await press("b");
await time("compare its first step with its last", () => press("End"));
await press("Escape");
await page.fill("#unit", "");
await page.click("#regex");
await page.fill("#search", ", 4242$");
await time("search", () => press("Enter"));
await browser.close();
