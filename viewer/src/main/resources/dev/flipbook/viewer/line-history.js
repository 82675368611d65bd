// Follows one line from step to step, by its identity and the library's blame.

/** @typedef {import("./comparison.js").Which} Which */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./scene.js").Scene} Scene */

/**
 * Returns the number that a line of one scene has in another, or 0. Numbers are negative on the old side.
 * @param {Run} run @param {Scene} from @param {number} line @param {Scene} to @param {Which[]} sides
 */
export function carry(run, from, line, to, sides = ["now", "old"]) {
  const own = from.comparison[line < 0 ? "old" : "now"];
  const identity = run.identities().ofLine(own, Math.abs(line) - 1);
  for (const which of line ? sides : []) {
    const index = run.identities().find(to.comparison[which], identity);
    if (index >= 0) return which === "old" ? -index - 1 : index + 1;
  }
  return 0;
}

/**
 * Returns the steps that changed a line, back to the one that made it.
 * @param {Run} run @param {import("./blame.js").Blame} blame @param {Scene} start @param {number} line
 * @param {(step: import("./model.js").Step) => Scene} sceneAt
 * @returns {import("./search.js").Trail}
 */
export function historyOf(run, blame, start, line, sceneAt) {
  /** @type {import("./search.js").Finding[]} */
  const found = [];
  for (let [scene, own] = [start, line]; own; ) {
    const origin = blame.blamer(scene, own < 0 ? "old" : "now")(Math.abs(own) - 1);
    const step = origin?.step ?? (origin?.certain && run.steps[0].isInput ? run.steps[0] : null);
    if (!step || (found.length && step.position >= found[0].step.position)) break;
    const next = sceneAt(step);
    const there = carry(run, scene, own, next, ["now"]);
    [scene, own] = [next, step.isInput ? 0 : carry(run, next, there, next, ["old"])];
    const event = step.isInput ? "first seen" : own || !there ? "changed" : "appeared";
    found.unshift({ step, added: 0, removed: 0, event, doubted: !origin?.certain, line: there });
  }
  return {
    name: `line ${Math.abs(line)}`,
    remark: found.length ? "" : "no step is known to have changed it",
    findings: new Map(found.map((finding) => [finding.step.index, finding])),
    mark: () => () => [],
  };
}
