// A pinned step is compared in the page. These runs reach what a small C program does not.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertPinned, json, pairsOf } from "./agreement.js";
import { scratch, seeded, view, writeRun } from "./harness.js";
import { logOf } from "./runs.js";
import { openTab } from "./tab.js";

const tab = await openTab();
const numbered = (length) => Array.from({ length }, (_, step) => ({ step }));
const assertPairs = (dump, steps, pairs, seen) =>
  assertPinned(tab, view(dump), dump, pairsOf(numbered(steps), pairs), seen);

test("texts that have many shortest diffs, or are too costly for any", async () => {
  const random = seeded();
  const text = (length) =>
    Array.from({ length }, () => `%${random(4)} = op${random(5)} %${random(4)}\n`).join("");
  const steps = [3, 8, 8, 9, 20, 21, 40, 90, 3000, 3000].map((length) => ({
    pass: "p",
    text: text(length),
  }));
  const dump = writeRun("random", text(1), steps);
  const all = numbered(steps.length);
  await assertPinned(tab, view(dump), dump, [...pairsOf(all, 15), ...pairsOf(all.slice(-2), 1)]);
});

test("MLIR with aliases and regions, in the custom and the generic form", async () => {
  writeFileSync(
    join(scratch, "loops.mlir"),
    `func.func @f(%m: memref<64xf32>, %x: f32) {
  %unused = affine.apply affine_map<() -> (7)>()
  affine.for %i = 0 to 8 {
    %j = affine.apply affine_map<(d) -> (d * 2)>(%i)
    memref.store %x, %m[%j] : memref<64xf32>
  }
  affine.for %i = 0 to 8 {
    %j = affine.apply affine_map<(d) -> (d * 3)>(%i)
    memref.store %x, %m[%j] : memref<64xf32>
  }
  return
}
`,
  );
  const passes = [
    "symbol-dce",
    "cse",
    "func.func(affine-loop-unroll)",
    "canonicalize",
    "lower-affine",
    "convert-scf-to-cf",
  ];
  const flags = [
    "loops.mlir",
    `--pass-pipeline=builtin.module(${passes})`,
    "--mlir-print-ir-after-all",
    "--mlir-disable-threading",
  ];
  // The command may spell an alias out, where the page shows it as it was printed.
  const seen = (line) => (line.startsWith("@@") ? line : line[0]);
  for (const form of ["--mlir-print-ir-module-scope", "--mlir-print-op-generic"]) {
    await assertPairs(logOf("mlir-opt-22", [...flags, form]), passes.length, 12, seen);
  }
});

test("TVMScript, in which a statement can leave its loop by its indentation alone", async () => {
  const dump = join(scratch, "tvm");
  mkdirSync(dump);
  ["            ", "        "].forEach((indent, step) => {
    const head = "@I.ir_module\nclass Module:\n    @T.prim_func\n    def main(A):\n";
    const body = `        for i in range(4):\n            A[i] = 0\n${indent}A[0] = 1\n`;
    writeFileSync(join(dump, `00${step}_Hoist.py`), head + body);
  });
  assert.equal(json("diff", dump, "0", "1", "--ignore-renames").added, 1);
  await assertPairs(dump, 2, 1);
});
