// Makes runs, turns them into pages with the built jar, and opens those in the system's browsers.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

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
    if (!entry.skipped && !entry.omitted && !("input" in entry)) line.input = last;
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

export const JAR = inCheckout("cli/target/flipbook.jar");

/** Runs a program in the scratch directory, and returns what it printed. */
export function run(program, args, env = {}) {
  const options = { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 30 };
  const result = spawnSync(program, args, { ...options, env: { ...process.env, ...env } });
  if (result.status !== 0) throw new Error(`${program}: ${result.error ?? result.stderr}`);
  return result;
}

/** Most of a short command's time is the start of its JVM. */
export const QUICK_START = [
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-Xshare:auto",
  "-XX:-UsePerfData",
];

let archive;

/** The first command leaves its classes in an archive for the others. */
function java(...args) {
  const share = archive
    ? `-XX:SharedArchiveFile=${archive}`
    : "-XX:ArchiveClassesAtExit=classes.jsa";
  archive = join(scratch, "classes.jsa");
  return run("java", [...QUICK_START, share, "-Xlog:disable", ...args]).stdout;
}

export const flipbook = (...args) => java("-jar", JAR, ...args);

/** Asks `Library.java`, which answers in one JVM what would take many commands. */
export function ask(...args) {
  const source = fileURLToPath(new URL("Library.java", import.meta.url));
  if (!existsSync(join(scratch, "library")))
    run("javac", [
      ...QUICK_START.map((flag) => `-J${flag}`),
      "-proc:none",
      "-cp",
      JAR,
      "-d",
      "library",
      source,
    ]);
  return java("-cp", [JAR, "library"].join(delimiter), "Library", ...args);
}

let pages = 0;

/** Runs `flipbook view`, and returns the page's address. */
export function view(...runs) {
  const file = join(scratch, `${pages++}.html`);
  flipbook("view", ...runs, "-o", file);
  return pathToFileURL(file).href;
}

/** Returns a source of the same numbers each time, each below a bound. */
export function seeded() {
  let seed = 1;
  return (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
}

function onPath(...names) {
  return process.env.PATH.split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync);
}

export const BROWSERS = {
  Chromium: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  Firefox: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
};

export function launch(name = "Chromium") {
  const executablePath = BROWSERS[name];
  if (!executablePath)
    throw new Error(`${name} is not on the PATH; set ${name.toUpperCase()} to its file`);
  // A newer Playwright than package.json's sends commands that Firefox's long-term release lacks.
  return name === "Firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath })
    : chromium.launch({ executablePath });
}
