// The pages that the tests of both browsers share. Each is made when it is first asked for.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "./agreement.js";
import { flipbook, inCheckout, scratch, view } from "./harness.js";
import { branchy, clangLog } from "./runs.js";

export const SOURCE = `int weigh(int);
// No instruction comes from this line.
static int square(int x) { int t = 0; for (int i = 0; i < x; i++) t += weigh(i); return t * x; }
int sum(int *a, int n) {
  int total = square(n) + weigh(n);
  for (int i = 0; i < n; i++) {
    if (a[i] > 10 && n > 3) total += weigh(a[i]);
    if (a[i] > 20) weigh(7);
  }
  return total;
}
`;

/** Returns a function that works only once. */
export function once(work) {
  let result;
  return () => {
    result ??= work();
    return result;
  };
}

const pageOf = (dump, ...flags) => ({
  dump,
  address: view(dump, ...flags),
  steps: json("log", dump, "--ignore-renames"),
});

/** Runs Flipbook's own passes on a copy of an example, so that its source is in reach. */
export function optimize(example, dump, ...flags) {
  copyFileSync(inCheckout(`examples/${example}`), join(scratch, example));
  flipbook("run", example, "-O3", "--dump", dump, "-o", "out.ir", ...flags);
  return dump;
}

export const clang = pageOf(
  clangLog(SOURCE, "-g", "-mllvm", "-print-inst-debug-locs", "-Rpass=inline", "-Rpass-missed=."),
);
export const matrices = once(() => pageOf(optimize("Matrices.java", "matrices")));

/** One function of about 100 blocks, under a few passes. */
export const large = once(() => pageOf(branchy(24)));
