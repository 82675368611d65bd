// Makes runs, turns them into pages with the built jar, and opens those in the system's Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const inCheckout = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), "flipbook-viewer-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Writes a dump directory. Each step is a line of the manifest, with its output as `text`. */
export function writeRun(name, input, steps) {
  const root = join(scratch, name);
  mkdirSync(join(root, ".flipbook/inputs"), { recursive: true });
  let last = ".flipbook/inputs/0.ir";
  writeFileSync(join(root, last), input);
  const manifest = [{ format: "flipbook-dump", version: 1 }];
  let previous = input;
  for (const { text, ...entry } of steps) {
    const step = manifest.length - 1;
    const line = { step, occurrence: 1, total_ns: 1000 * ((step % 7) + 1), ...entry };
    if (!entry.skipped) line.input = last;
    if (text !== undefined) {
      last = `${String(step).padStart(3, "0")}_pass.ir`;
      writeFileSync(join(root, last), text);
      Object.assign(line, { output: last, changed: text !== previous });
      previous = text;
    }
    manifest.push(line);
  }
  const lines = manifest.map((line) => `${JSON.stringify(line)}\n`);
  writeFileSync(join(root, ".flipbook/manifest.jsonl"), lines.join(""));
  return root;
}

/** Runs `flipbook view`, and returns the page's address. */
export function view(run) {
  const jar = inCheckout("cli/target/flipbook.jar");
  execFileSync("java", ["-jar", jar, "view", run, "-o", `${run}.html`]);
  return pathToFileURL(`${run}.html`).href;
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((directory) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the PATH; set CHROMIUM to its file");
  return chromium.launch({ executablePath });
}
