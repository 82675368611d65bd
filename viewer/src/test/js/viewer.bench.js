// Times the page of a large run: `npm run bench -- clang|function|steps|blocks100|blocks1000 [PAGE]`. An existing PAGE
// is used as it is, and any other is written.

import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { JAR, launch, run, scratch, seeded, writeRun } from "./harness.js";
import { branchy, clangLog } from "./runs.js";

const [STEPS, LINES, FUNCTION_LINES] = [1000, 100_000, 100];
const FLIPS = 41;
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
  /** One function that starts as 17,500 lines and ends as 14,000. */
  function() {
    const body = Array.from(
      { length: 700 },
      (_, i) => `if (a[${i}] > x) x = g(x + ${i % 7}); else x ^= a[${i % 31}] * 8;`,
    );
    return clangLog(`int g(int); int f(int *a, int x) {\n${body.join("\n")}\nreturn x; }\n`);
  },
  /** One function of about as many blocks, which is timed as a graph. */
  blocks100: () => branchy(26),
  blocks1000: () => branchy(260),
  /** Each step rewrites 1% of the lines, all over the module. It needs 4 GB of temporary files. */
  steps: () => writeRun("big", `${lines.join("\n")}\n`, steps()),
};

/** Returns the milliseconds that the page's thread has worked, which other programs hardly sway. */
let busy = async () => 0;

async function measure(work) {
  const [before, start] = [await busy(), performance.now()];
  await work();
  const wall = performance.now() - start;
  const after = await busy();
  // A page that is loaded starts its count again.
  return [wall, after < before ? after : after - before].map(Math.round);
}

async function time(name, work) {
  const [wall, cpu] = await measure(work);
  console.log(`${name}: ${wall} ms${cpu ? ` (${cpu} ms of CPU)` : ""}`);
}

const kept = process.argv[3] ?? join(scratch, "page.html");
if (!existsSync(kept)) {
  const dump = RUNS[process.argv[2] ?? "clang"]();
  await time("flipbook view", () => run("java", ["-jar", JAR, "view", dump, "-o", resolve(kept)]));
}
const address = pathToFileURL(kept).href;
console.log(`page: ${(statSync(kept).size / 1e6).toFixed(1)} MB`);

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 820 } });
page.on("pageerror", assert.ifError);
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
busy = async () => {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
};
const painted = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
const hash = () => page.evaluate(() => location.hash.slice(1));
const press = (key) => page.keyboard.press(key).then(painted);
await time("open", async () => {
  await page.goto(address);
  await page.waitForSelector("body[data-ready]");
  await painted();
});
async function timeFlips(name) {
  const flips = [];
  while (flips.length < FLIPS) {
    const from = await hash();
    const took = await measure(() => press("ArrowLeft"));
    // A key that leads nowhere would count as a quick flip.
    if ((await hash()) === from) break;
    flips.push(took);
  }
  const [wall, cpu] = [0, 1].map((kind) => {
    const times = flips.map((flip) => flip[kind]).sort((a, b) => a - b);
    return `median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`;
  });
  console.log(`${name}, of ${flips.length}: ${wall} (CPU: ${cpu})`);
}

async function timeChoosing(unit, where) {
  await page.fill("#unit", "");
  await page.keyboard.type(unit);
  await painted();
  await time(`choose ${unit} at the ${where} step`, () => press("Enter"));
  assert.equal(new URLSearchParams(await hash()).get("unit"), unit);
  console.log(`  ${await page.textContent("#size-caption")}`);
}

if (process.argv[2]?.startsWith("blocks")) {
  for (const scope of ["near", "whole"]) {
    await page.goto("about:blank");
    await time(`open at the graph, ${scope}`, async () => {
      await page.goto(`${address}#step=3&graph&${scope}`);
      await page.waitForSelector(".block");
      await painted();
    });
    console.log(`  ${(await page.locator("#tally > *").allTextContents()).join(", ")}`);
    await press("End");
    await timeFlips("flip");
  }
  await time("fit it all", () => press("0"));
  await browser.close();
  process.exit();
}

const unit = await page.textContent("#units option");
await time("jump to the last step", () => press("End"));
await timeFlips("flip");
await press("End");
await timeChoosing(unit, "last");
await page.fill("#unit", "");
await press("Escape");
await press("Home");
await timeChoosing(unit, "first");
await press("b");
await time("compare its first step with its last", () => press("End"));
await timeFlips("pinned flip");
await press("Escape");
await page.fill("#unit", "");
await page.click("#regex");
await page.fill("#search", ", 4242$");
await time("search", () => press("Enter"));
await browser.close();
