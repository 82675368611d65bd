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

/** Returns the log of some passes on one function, which has about four blocks for each statement. */
export function branchy(statements) {
  const kinds = [
    (i) => `if (a[${i}] > x && x != ${i}) x = g(x + ${i % 7}); else if (x & 4) return ${i};`,
    (i) => `for (int i = 0; i < x; i++) { if (g(i) == ${i}) break; if (a[i]) x ^= g(a[i]); }`,
    () => "switch (g(x)) { case 1: x = g(1); break; case 5: g(2); case 9: goto out; }",
    (i) => `if (x > ${i}) g(x); if (x > ${i + 5}) x = g(${i});`,
  ];
  const body = Array.from({ length: statements }, (_, i) => kinds[i % kinds.length](i));
  writeFileSync(
    join(scratch, "branchy.c"),
    `int g(int);\nint f(int *a, int x) {\n${body.join("\n")}\nout: return x;\n}\n`,
  );
  run("clang-22", ["-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "branchy.c"]);
  const tidy = "instcombine<no-verify-fixpoint>";
  const passes = `sroa,simplifycfg,${tidy},jump-threading,simplifycfg,loop-simplify,lcssa,gvn,${tidy},simplifycfg,lower-switch`;
  return logOf("opt-22", [
    "-disable-output",
    "-print-after-all",
    `-passes=function(${passes})`,
    "branchy.ll",
  ]);
}
