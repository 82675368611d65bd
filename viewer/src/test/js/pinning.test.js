// The page composes the diff of a pinned step. These runs reach what a small C program does not.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { allPairsOf, assertPinned, json, pairsOf } from "./agreement.js";
import { flipbook, inCheckout, scratch, seeded, view, writeRun } from "./harness.js";
import { clangLog, logOf, nestedDump, SUM } from "./runs.js";
import { openTab } from "./tab.js";

const tab = await openTab();
const numbered = (length) => Array.from({ length }, (_, step) => ({ step }));

/** Checks every pair of steps, and returns a way to ask what the page said of one. */
async function assertAllPairs(dump, { units = [""], seen } = {}) {
  const steps = json("log", dump).filter(({ step }) => step !== null && step >= 0);
  const pairs = units.flatMap((unit) =>
    allPairsOf(
      steps.filter((step) => !unit || !step.unit || step.unit.split(/[ ()]/).includes(unit)),
      unit,
    ),
  );
  const shown = await assertPinned(tab, view(dump), dump, pairs, seen);
  return (base, step, { unit = "", exact = false } = {}) => {
    const { counts, tag } = shown.find(
      (own) => own.base === base && own.step === step && own.unit === unit && own.exact === exact,
    );
    return counts || tag;
  };
}

function optLog(code, passes, ...flags) {
  writeFileSync(join(scratch, "in.ll"), code);
  return logOf("opt-22", ["-disable-output", "in.ll", `-passes=${passes}`, ...flags]);
}

/** The command adds their definitions to lines that read the same on both sides. */
const unexplained = (line) => line.replace(/ ; [#!]\d+ = .*/, "");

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

const body = (...lines) =>
  `func @f(%0: int, %1: int) {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const runOf = (name, ...texts) =>
  writeRun(
    name,
    texts[0],
    texts.map((text) => ({ pass: "p", text })),
  );

test("a line that is changed and changed back, or moved and moved back, is unchanged", async () => {
  const [sub, mul, call] = ["%2 = sub %0, %1", "%3 = mul %0, 7", "call @g(%0)"];
  const said = await assertAllPairs(
    runOf(
      "back",
      body(sub, mul, call, "return %2"),
      body("%2 = sub %1, %0", mul, call, "return %2"),
      body(call, "%2 = sub %1, %0", mul, "return %2"),
      body("%5 = sub %0, %1", "%6 = mul %0, 7", call, "return %5"),
      body("%5 = sub %0, %1", "%6 = mul %0, 7", call, "return %6"),
    ),
  );
  assert.deepEqual(
    [said(0, 2), said(0, 3), said(0, 3, { exact: true }), said(0, 4)],
    ["+2 −2", "only renames", "+3 −3", "+1 −1"],
  );
});

test("over many steps, seeded renumberings are never drawn and seeded edits always are", async () => {
  const random = seeded();
  const code = Array.from({ length: 12 }, (_, i) => [random(i + 2), random(i + 2)]);
  const versions = Array.from({ length: 12 }, (_, step) => {
    // Only the last few lines change, and to few operands, so that many change back.
    if (step % 3) code[8 + random(4)][random(2)] = random(3);
    const shift = 100 * random(3);
    const name = (value) => `%${value < 2 ? value : value + shift}`;
    const lines = code.map((uses, i) => `${name(i + 2)} = op${i} ${uses.map(name).join(", ")}`);
    return { text: body(...lines), operands: code.map(String) };
  });
  const said = await assertAllPairs(runOf("seeded", ...versions.map(({ text }) => text)));
  for (const { base, step } of allPairsOf(numbered(versions.length))) {
    const [old, now] = [versions[base], versions[step]];
    const edits = old.operands.filter((own, i) => own !== now.operands[i]).length;
    const alike = old.text === now.text ? "no difference" : "only renames";
    assert.equal(said(base, step), edits ? `+${edits} −${edits}` : alike, `${base} ${step}`);
  }
});

test("only the real change in a line is marked, though steps around it renumber", async () => {
  const text = (n, last) =>
    body(`%${n} = mul %0, 7`, `%${n + 1} = add %${n}, %${last}`, `return %${n + 1}`);
  const address = view(runOf("marks", text(2, 0), text(20, 0), text(300, 1), text(4000, 1)));
  for (const place of ["step=2", "step=2&exact", "base=0&step=3"]) {
    await tab.open(`${address}#${place}`);
    assert.deepEqual(await tab.texts(".edit"), ["%0", "%1"]);
  }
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
  for (const form of [[], ["--mlir-print-ir-module-scope"], ["--mlir-print-op-generic"]]) {
    await assertAllPairs(logOf("mlir-opt-22", [...flags, ...form]), { seen });
  }
});

test("sibling units, of which one has the other's name and a slash", async () => {
  const unit = (name, ...lines) => [`func @${name}() {`, ...lines, "}\n"].join("\n");
  const whole = unit("net") + unit("net/http", "  serve");
  const on = (name, text) => ({
    pass: "p",
    unit: name,
    unit_names: [name],
    input: undefined,
    text,
  });
  const steps = [
    { pass: "p", text: whole },
    on("net", unit("net", "  one")),
    on("net/http", unit("net/http", "  serve", "  two")),
    on("net", unit("net", "  one", "  three")),
  ];
  const said = await assertAllPairs(writeRun("siblings", whole, steps));
  assert.deepEqual([said(0, 1), said(1, 3), said(2, 3)], ["+1", "+1", "+1"]);
});

test("TVMScript, in which a statement can leave its loop by its indentation alone", async () => {
  const dump = join(scratch, "tvm");
  mkdirSync(dump);
  const [inside, outside] = ["            A[0] = 1\n", "        A[0] = 1\n"];
  [inside, outside, `${outside}        A[1] = 2\n`].forEach((end, step) => {
    const head = "@I.ir_module\nclass Module:\n    @T.prim_func\n    def main(A):\n";
    const body = `        for i in range(4):\n            A[i] = 0\n${end}`;
    writeFileSync(join(dump, `00${step}_Hoist.py`), head + body);
  });
  const said = await assertAllPairs(dump);
  assert.deepEqual([said(0, 1), said(0, 2)], ["+1 −1", "+2 −1"]);
});

test("an unknown language, in which registers are no names and line ends count", async () => {
  const texts = ["%1 = mov %eax\n", "%2 = mov %eax\n", "%2 = mov %ebx\n", "%2 = mov %ebx\r\n"];
  const steps = texts.map((text) => ({ pass: "p", text }));
  const said = await assertAllPairs(writeRun("registers", "\n", steps));
  assert.deepEqual(
    [said(0, 1), said(1, 2), said(2, 3, { exact: true })],
    ["only renames", "+1 −1", "only the line ends differ"],
  );
});

const NUMBERED = `define i32 @first(ptr %p) #0 {
  %dead = load i32, ptr %p, !range !0
  %a = load i32, ptr %p, !range !1
  ret i32 %a
}
define i32 @second(ptr %p) #1 {
  %b = load i32, ptr %p, !range !2
  %c = call i32 @first(ptr %p) #0
  ret i32 %b
}
attributes #0 = { "kind"="a" }
attributes #1 = { "kind"="b" }
!0 = !{i32 0, i32 2}
!1 = !{i32 0, i32 3}
!2 = !{i32 0, i32 4}
`;

test("LLVM's numbers count by their definitions, where both texts have them", async () => {
  const passes = "no-op-module,forceattrs,function(dce),function-attrs,no-op-module";
  writeFileSync(join(scratch, "forced.csv"), "second,colour=red\n");
  const flags = ["-print-after-all", "-forceattrs-csv-path=forced.csv"];
  const options = { units: ["", "second"], seen: unexplained };
  const said = await assertAllPairs(
    optLog(NUMBERED, passes, ...flags, "-print-module-scope"),
    options,
  );
  // No line of the function reads otherwise, but its attribute group has grown.
  assert.equal(said(0, 1, { unit: "second" }), "+1 −1");
  await tab.open(`${tab.page.url().split("#")[0]}#step=1&unit=second`);
  assert.match(await tab.page.textContent("#caveat"), /may read the same/);
  // Its metadata has another number, and is the same.
  assert.equal(said(1, 3, { unit: "second", exact: true }), "no difference");
  await assertAllPairs(optLog(NUMBERED, passes, ...flags), options);
});

test("LLVM's definitions may change places", async () => {
  const code = `define i32 @f(ptr %p) {
  %dead = load i32, ptr %p, !range !0
  %a = load i32, ptr %p, !range !1
  %b = load i32, ptr %p, !range !0
  %c = add i32 %a, %b
  ret i32 %c
}
!0 = !{i32 0, i32 2}
!1 = !{i32 0, i32 3}
`;
  const said = await assertAllPairs(
    optLog(code, "no-op-module,function(dce)", "-print-after-all", "-print-module-scope"),
  );
  assert.equal(said(0, 1), "−1");
});

test("without their definitions, LLVM's numbers count by the lines that share them", async () => {
  const dump = (...numbers) =>
    `; *** IR Dump After P on f ***\ndefine void @f(ptr %p) {\n${numbers
      .map((number, i) => `  store i32 ${i}, ptr %p, align 4, !tbaa !${number}\n`)
      .join("")}  ret void\n}\n`;
  const log = join(scratch, "shared.log");
  writeFileSync(log, dump(1, 1, 1, 2) + dump(5, 5, 5, 1) + dump(5, 5, 1, 1) + dump(1, 1, 1, 1));
  const said = await assertAllPairs(log);
  // One line is repointed by step 2, and two others by step 3.
  assert.deepEqual([said(0, 1), said(0, 2), said(0, 3)], ["no difference", "+1 −1", "+3 −3"]);
});

test("clang with debug information and module scope", async () => {
  const log = clangLog(SUM, "-g", "-mllvm", "-print-module-scope");
  const steps = json("log", log);
  await assertPinned(tab, view(log), log, pairsOf(steps, 40), unexplained);
});

const LOOPS = ["f", "g"]
  .map(
    (name) => `define i32 @${name}(i32 %n, i32 %k) {
entry:
  %dead = add i32 %n, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = mul i32 %k, 3
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %last = phi i32 [ %next, %loop ]
  ret i32 %last
}
`,
  )
  .join("");

for (const flag of ["-print-changed", "-print-after-all", "-print-before-all"]) {
  test(`under ${flag}, a function is unknown from a loop's change to its next dump`, async () => {
    const passes =
      "no-op-module,function(dce,loop-mssa(no-op-loop,licm),no-op-function,instcombine),no-op-module";
    const log = optLog(LOOPS, passes, flag);
    const said = await assertAllPairs(log, { units: ["", "f"] });
    const steps = json("log", log);
    const [dce, licm, idle] = ["DCEPass", "LICMPass", "NoOpFunctionPass"].map(
      (pass) => steps.find((step) => step.pass === pass).step,
    );
    assert.equal(said(dce, licm), "can't be compared");
    assert.equal(said(dce, idle), flag === "-print-changed" ? "can't be compared" : "+1 −1");
    if (flag === "-print-changed") {
      await tab.open(`${view(log)}#step=${idle}`);
      assert.deepEqual(await tab.texts(".code"), []);
    }
  });
}

test("steps that were not dumped leave the IR unknown", async () => {
  const source = inCheckout("examples/Kernels.java");
  for (const flags of [
    ["--dump-pass", "dce"],
    ["--dump-budget", "6k"],
  ]) {
    const dump = `partial${flags[0]}`;
    flipbook("run", source, "--dump", dump, "-o", "out.ir", ...flags);
    const steps = json("log", dump).filter(({ step }) => step !== null && step >= 0);
    const shown = await assertPinned(tab, view(dump), dump, allPairsOf(steps));
    assert.ok(shown.some(({ tag }) => tag === "can't be compared"));
  }
});

test("nested pipelines on two threads, with only one pass dumped", async () => {
  const dump = nestedDump("dump-pass=dce");
  const steps = json("log", dump);
  const dumped = steps.filter(({ pass }) => pass === "dce");
  const pairs = [...pairsOf(steps, 40), ...allPairsOf(dumped)];
  const shown = await assertPinned(tab, view(dump), dump, pairs);
  assert.ok(shown.some(({ tag }) => tag === "can't be compared"));
});

test("a page of some units compares them as diff does with --unit", async () => {
  const log = clangLog(SUM);
  const pairs = pairsOf(json("log", log, "--unit", "^sum$"), 40, "sum");
  const address = view(log, "--unit", "^sum$");
  await assertPinned(tab, address, log, pairs, unexplained);
});

test("where the whole IR is not divided into units, the page names the command", async () => {
  const dump = writeRun("undivided", "a\nb\n", [
    { pass: "all", text: "a\nb\nc\n" },
    { pass: "one", unit: "f", text: "b2\n" },
    { pass: "all", text: "a\nb2\nc\n" },
  ]);
  await tab.open(`${view(dump)}#base=1&step=2&unit=f`);
  assert.deepEqual(await tab.texts("#heading .tag"), ["can't tell"]);
  assert.match(await tab.page.textContent("#caveat"), /flipbook diff RUN 1 2 --unit/);
});
