// Runs of real compilers, made in the scratch directory.

import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inCheckout, JAR, QUICK_START, run, scratch } from "./harness.js";

export const SUM = `int weigh(int);
static int square(int x) { return x * x; }
int sum(int *a, int n) {
  int total = square(60) + weigh(n);
  for (int i = 0; i < n; i++) total += a[i] > 10 ? square(a[i]) : 10;
  return total;
}
`;

let files = 0;

/** Returns a file with what a program printed to standard error. */
export function logOf(program, args) {
  const log = join(scratch, `${program}-${files++}.log`);
  // LLVM writes a few bytes at a time, which is much slower through a pipe than to a file.
  const file = openSync(log, "w");
  const { status, error } = spawnSync(program, args, {
    cwd: scratch,
    stdio: ["ignore", "ignore", file],
  });
  closeSync(file);
  if (status !== 0)
    throw new Error(`${program}: ${error ?? readFileSync(log, "utf8").slice(-2000)}`);
  return log;
}

/** Returns the log that clang prints while it compiles some C. */
export function clangLog(code, ...flags) {
  writeFileSync(join(scratch, "code.c"), code);
  const always = ["-O2", "-w", "-c", "-o", "clang.o", "-mllvm", "-print-after-all"];
  return logOf("clang-22", [...always, ...flags, "code.c"]);
}

const mini = inCheckout("examples/mini");
export const MINI_SOURCE = join(mini, "sums.mini");

/** Builds the example compiler, and returns the class path that has it and its services. */
export function miniPath() {
  const sources = readdirSync(mini).filter((name) => name.endsWith(".java"));
  if (!existsSync(join(scratch, "mini")))
    run("javac", [
      ...QUICK_START.map((flag) => `-J${flag}`),
      "-cp",
      JAR,
      "-d",
      "mini",
      ...sources.map((name) => join(mini, name)),
    ]);
  return ["mini", mini, JAR].join(delimiter);
}

/** Returns the dump of a compiler with a mutable IR, whose nested pipelines run on two threads. */
export function nestedDump(...settings) {
  const dump = "nested";
  run("java", [...QUICK_START, "-Dthreads=2", "-cp", miniPath(), "mini.Mini", MINI_SOURCE], {
    FLIPBOOK: [`dump=${dump}`, ...settings].join(),
  });
  return dump;
}

const hosts = process.env.FLIPBOOK_HOSTS;
export const withoutSpark =
  !hosts && "FLIPBOOK_HOSTS does not name what hosts/fetch has downloaded";

/** Returns the dump of Spark's work on a query. */
export function sparkDump(query) {
  const spark = readFileSync(join(hosts, "spark-3"), "utf8").trim();
  run("javac", [
    "-proc:none",
    "-cp",
    spark,
    "-d",
    "sql",
    inCheckout("src/test/resources/Sql.java"),
  ]);
  const opens = ["sun.nio.ch", "java.nio"].map(
    (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
  );
  const host = ["java", ...opens, "-cp", `sql${delimiter}${spark}`, "Sql", query];
  const watch = ["-jar", JAR, "watch", "--attach", "spark", "--dump", "spark", "--", ...host];
  run("java", watch, { SPARK_LOCAL_IP: "127.0.0.1" });
  const dumps = readdirSync(join(scratch, "spark"));
  return join(
    "spark",
    dumps.find((name) => name.startsWith("q")),
  );
}
