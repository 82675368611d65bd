// Chooses the texts that the pane shows for a view, and says how much they prove.

import { compareStored, countParts } from "./comparison.js";
import { EVERY_UNIT, label, leftAlone } from "./model.js";
import { stateAfter } from "./state.js";
import { compareTexts } from "./text-comparison.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */

/**
 * @typedef {object} Scene
 * @property {Step} step
 * @property {Step} [base] The earlier of two steps that are compared.
 * @property {import("./comparison.js").Comparison} comparison
 * @property {string} status
 * @property {string} caveat
 * @property {{old: number, now: number}} positions When the IR was as each side shows it.
 */

/** @typedef {{step: Step, added: number, removed: number, changed: boolean | null}} Entry */

const NOTHING = new Int32Array(0);

/** @param {Step} step @param {number} unit @param {boolean} exact */
function partsOf(step, unit, exact) {
  const work = exact ? step.exact : step.real;
  return unit === EVERY_UNIT ? work.parts : (work.units[unit]?.parts ?? []);
}

/**
 * Says what a step did to a unit.
 * @param {Run} run @param {Step} step @param {number} unit @param {boolean} exact @returns {Entry}
 */
export function entryOf(run, step, unit, exact) {
  const work = exact ? step.exact : step.real;
  const { added, removed } = countParts(run, partsOf(step, unit, exact));
  let { changed } = work;
  if (unit !== EVERY_UNIT && changed !== false) {
    if (step.before < 0 || step.after < 0) changed = step.unit ? changed : null;
    else if (added + removed) changed = work.units[unit].doubted ? null : true;
    else changed = step.partlyKnown ? null : false;
  }
  return { step, added, removed, changed };
}

/** @param {Run} run @param {Step} step @param {number} unit @param {boolean} exact @returns {Scene} */
export function sceneOf(run, step, unit, exact) {
  const { added, removed, changed } = entryOf(run, step, unit, exact);
  let before = run.piecesOf(step.before < 0 ? step.after : step.before, unit);
  let after = run.piecesOf(step.after < 0 ? step.before : step.after, unit);
  const elsewhere = !before.length && !after.length;
  if (
    elsewhere &&
    !run.about.pair &&
    (leftAlone(step) || (step.after >= 0 && step.extent !== "whole"))
  ) {
    before = after = stateAfter(run, step, scopeOf(run, step, step, unit)) ?? NOTHING;
  }
  const status = () => {
    if (step.isInput) return "";
    if (step.skipped) return "skipped";
    if (added + removed) return changed ? "" : "not proven";
    if (changed === false) {
      if (!exact && entryOf(run, step, unit, true).changed !== false) return "only renames";
      return run.about.pair ? "no difference" : "no line changed";
    }
    if (step.after < 0) return step.before < 0 ? "no IR" : "its input; no output was recorded";
    if (step.before < 0) return "its input was not recorded";
    return changed ? "changed, but in no line" : "unknown";
  };
  const comparison = compareStored(run, before, after, partsOf(step, unit, exact));
  const positions = { old: step.position - 1, now: step.position };
  return { step, comparison, status: status(), caveat: "", positions };
}

/** @param {Run} run @param {Step[]} ends @param {number} unit @param {boolean} exact @returns {Scene} */
export function sceneBetween(run, ends, unit, exact) {
  const [base, step] = ends.toSorted((a, b) => a.position - b.position);
  const alike =
    base.unit === step.unit && base.extent === step.extent && base.after >= 0 && step.after >= 0;
  const scope = scopeOf(run, base, step, unit);
  const [before, after] = [base, step].map((end) =>
    alike ? run.piecesOf(end.after, unit) : stateAfter(run, end, scope),
  );
  const positions = { old: base.position, now: step.position };
  if (!before || !after) {
    const lacking = before ? step : base;
    const part = lacking.extent === "fragment" ? " It printed only a part of its function." : "";
    const caveat = `The run does not hold the IR after ${label(lacking)}.${part}`;
    const comparison = compareStored(run, NOTHING, NOTHING, []);
    return { step, base, comparison, status: "can't be compared", caveat, positions };
  }
  const comparison = compareTexts(run, before, after, exact);
  const status = () => {
    if (comparison.edits.length) return "";
    if (!exact && compareTexts(run, before, after, true).edits.length) return "only renames";
    return after.length ? "no difference" : "no IR";
  };
  return { step, base, comparison, status: status(), caveat: "", positions };
}

/**
 * Returns the chosen unit, or else the one function that two steps are about.
 * @param {Run} run @param {Step} first @param {Step} second @param {number} unit
 */
function scopeOf(run, first, second, unit) {
  const names = new Set([...first.functions, ...second.functions]);
  const shared = names.size === 1 && first.unit && second.unit;
  return unit === EVERY_UNIT && shared ? run.about.units.indexOf([...names][0]) : unit;
}

/**
 * Lists the steps that concern a unit, with what each did to it.
 * @param {Run} run @param {number} unit @param {boolean} exact
 */
export function entriesOf(run, unit, exact) {
  const name = run.about.units[unit];
  const concerns = (/** @type {Step} */ step) =>
    unit === EVERY_UNIT ||
    !step.unit ||
    step.functions.includes(name) ||
    unit in step.exact.units ||
    (step.extent !== "whole" && run.piecesOf(step.after, unit).length > 0);
  return run.steps.filter(concerns).map((step) => entryOf(run, step, unit, exact));
}
