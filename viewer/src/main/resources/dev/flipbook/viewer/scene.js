// Chooses the texts that the pane shows for a view, and says how much they prove.

import { compareStored, countParts } from "./comparison.js";
import { DEFINITIONS, EVERY_UNIT, EXACT_LINE_ENDS, label, leftAlone, ranOn } from "./model.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */

/**
 * @typedef {object} Scene
 * @property {Step} step
 * @property {Step} [base] The earlier of two steps that are compared.
 * @property {import("./comparison.js").Comparison} comparison
 * @property {string} status
 * @property {string} caveat
 * @property {{old: Moment, now: Moment}} moments When the IR was as each side shows it.
 * @property {Step | null} work The step whose own diff this is.
 */

/** A position in one of the recorded runs. @typedef {{source: number, position: number}} Moment */

/**
 * What a step did to a unit, or to the whole IR.
 * @typedef {object} Entry
 * @property {Step} step
 * @property {number} added
 * @property {number} removed
 * @property {boolean | null} changed
 * @property {string} [blindSpot] What may have changed unseen, though it counts as unchanged.
 * @property {boolean} flowChanged
 * @property {number} remarks How many it made.
 * @property {Step} [since] The step that last showed the unit, if this one was given another text.
 */

const NOTHING = new Int32Array(0);
const REPLACED =
  "A changed line may read the same, if a step between replaced it or what it refers to.";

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
  let changed = work.blindSpot ? false : work.changed;
  if (unit !== EVERY_UNIT && changed !== false) {
    if (step.before < 0 || step.after < 0) changed = step.unit ? changed : null;
    else if (added + removed) changed = work.units[unit].doubted ? null : true;
    else changed = step.partlyKnown ? null : false;
  }
  const flowChanged = (unit === EVERY_UNIT ? step.flow : step.flows?.[unit]?.changed) === true;
  const remarks = remarksOf(run, step, unit).length;
  return { step, added, removed, changed, blindSpot: work.blindSpot, flowChanged, remarks };
}

/** Returns what a step said of a unit. @param {Run} run @param {Step} step @param {number} unit */
export function remarksOf(run, step, unit) {
  const { remarks = [] } = step;
  if (unit === EVERY_UNIT) return remarks;
  const name = run.about.units[unit];
  const ranOnIt = step.functions.includes(run.about.paths[unit]);
  return remarks.filter((own) =>
    own.unit && (!ranOnIt || run.about.units.includes(own.unit)) ? own.unit === name : ranOnIt,
  );
}

/** Returns the remarks on a unit whose step the run does not tell. @param {Run} run @param {number} unit */
export const looseRemarks = ({ about }, unit) =>
  about.remarks.filter((own) => unit === EVERY_UNIT || !own.unit || own.unit === about.units[unit]);

/** @param {Step} step @returns {Scene["moments"]} */
function momentsOf({ position, positions = [position], numbers, ownWork }) {
  const at = (/** @type {number} */ source) => ({ source, position: positions[source] });
  if (numbers && !ownWork) return { old: at(0), now: at(1) };
  const now = at(numbers?.findIndex((number) => number >= 0) ?? 0);
  return { old: { ...now, position: now.position - 1 }, now };
}

/**
 * @param {Run} run @param {Step} step @param {number} unit @param {boolean} exact
 * @param {Step} [since] As an entry has it.
 * @returns {Scene}
 */
export function sceneOf(run, step, unit, exact, since) {
  const { added, removed, changed, blindSpot } = entryOf(run, step, unit, exact);
  let before = run.piecesOf(step.before < 0 ? step.after : step.before, unit);
  let after = run.piecesOf(step.after < 0 ? step.before : step.after, unit);
  const elsewhere = !before.length && !after.length;
  if (
    elsewhere &&
    !run.about.pair &&
    (leftAlone(step) || (step.after >= 0 && step.extent !== "whole"))
  ) {
    before = after = run.known().textAfter(step, scopeOf(run, step, step, unit)) ?? NOTHING;
  }
  const status = () => {
    if (step.isInput) return "";
    if (step.skipped) return "skipped";
    if (step.ownWork) return "its own work";
    if (since) return "changed before this step";
    if (added + removed) return changed ? "" : "not proven";
    if (changed === false) {
      if (!exact && entryOf(run, step, unit, true).changed !== false) return "only renames";
      if (blindSpot) return run.about.pair ? "no difference?" : "unchanged?";
      const all = entryOf(run, step, EVERY_UNIT, exact);
      const where = all.added + all.removed ? ` in ${run.about.units[unit]}` : "";
      return (run.about.pair ? "no difference" : "no line changed") + where;
    }
    if (run.about.pair && step.after < 0) return "can't tell";
    if (step.after < 0) return step.before < 0 ? "no IR" : "its input; no output was recorded";
    if (step.before < 0) return "its input was not recorded";
    return changed ? "changed, but in no line" : "unknown";
  };
  const comparison = compareStored(run, before, after, partsOf(step, unit, exact));
  const caveat = since
    ? `This is not the text that ${label(since)} left. A step between changed it without printing it, as an inliner does when it empties a function.`
    : caveatOf(run, comparison);
  return { step, comparison, status: status(), caveat, moments: momentsOf(step), work: step };
}

/** @param {Run} run @param {Step[]} ends @param {number} unit @param {boolean} exact @returns {Scene} */
export function sceneBetween(run, ends, unit, exact) {
  const { pair } = run.about;
  const [base, step] = pair ? ends : ends.toSorted((a, b) => a.position - b.position);
  const moments = { old: momentsOf(base)[pair ? "old" : "now"], now: momentsOf(step).now };
  const texts = pair ? textsOfBoth(run, base, step, unit) : textsAfter(run, base, step, unit);
  if (!Array.isArray(texts)) {
    const comparison = compareStored(run, NOTHING, NOTHING, []);
    return { step, base, comparison, ...texts, moments, work: null };
  }
  const [before, after] = texts;
  const only = pair ? null : onlyStepBetween(run, base, step, unit, texts);
  const compare = (/** @type {boolean} */ exactly) =>
    only
      ? compareStored(run, before, after, partsOf(only, unit, exactly))
      : run.identities().compare(before, after, exactly);
  const comparison = compare(exact);
  const status = () => {
    if (comparison.edits.length) return "";
    if (onlyLineEndsDiffer(run, comparison)) return "only the line ends differ";
    if (!exact && compare(true).edits.length) return "only renames";
    return after.length ? "no difference" : "no IR";
  };
  const caveat = !only && hasTwins(run, comparison) ? REPLACED : caveatOf(run, comparison);
  return { step, base, comparison, status: status(), caveat, moments, work: only };
}

/**
 * Returns the first run's text at the pinned step and the second's at the other, or why there are none.
 * @param {Run} run @param {Step} base @param {Step} step @param {number} unit
 */
function textsOfBoth(run, base, step, unit) {
  const texts = [run.piecesOf(base.before, unit), run.piecesOf(step.after, unit)];
  const ends = [base, step];
  const isOnePart =
    unit === EVERY_UNIT
      ? base.extent === step.extent &&
        (step.extent === "whole" || `${base.functions}` === `${step.functions}`)
      : texts.every((pieces) => pieces.length);
  const isShown = (/** @type {Step} */ end) =>
    end.after >= 0 && !end.ownWork && end.extent !== "fragment";
  return isOnePart && ends.every(isShown)
    ? texts
    : {
        status: "can't be compared",
        caveat: "These steps do not show the same part of the IR in both runs.",
      };
}

/**
 * Returns the step that was given the first text and left the second, so that its diff is theirs.
 * @param {Run} run @param {Step} base @param {Step} step @param {number} unit @param {Int32Array[]} texts
 */
function onlyStepBetween(run, base, step, unit, texts) {
  for (let position = step.position; position > base.position; position--) {
    const own = run.stepAt(position);
    if (own && partsOf(own, unit, true).length) {
      const isIt = [own.before, own.after].every(
        (text, i) => `${run.piecesOf(text, unit)}` === `${texts[i]}`,
      );
      return isIt ? own : null;
    }
  }
  return null;
}

/** @param {Run} run @param {import("./comparison.js").Comparison} comparison */
function onlyLineEndsDiffer(run, { old, now }) {
  const { pieceContents } = run.about;
  return (
    [...old.pieces, ...now.pieces].every((piece) => run.has(piece, EXACT_LINE_ENDS)) &&
    old.lines.length === now.lines.length &&
    old.lines.every((id, i) => id === now.lines[i]) &&
    old.pieces.some((piece, i) => pieceContents[piece] !== pieceContents[now.pieces[i]])
  );
}

/** Returns whether a line is removed and added as it was. @param {Run} run @param {import("./comparison.js").Comparison} comparison */
function hasTwins(run, { old, now, edits }) {
  return edits.some(({ from, to, newFrom, newTo }) => {
    const removed = new Set(Array.from(old.lines.subarray(from, to), (id) => run.line(id)));
    return now.lines.subarray(newFrom, newTo).some((id) => removed.has(run.line(id)));
  });
}

/**
 * Explains a line that is removed and added as it was, in a dump that defines abbreviations.
 * @param {Run} run @param {import("./comparison.js").Comparison} comparison
 */
function caveatOf(run, comparison) {
  return comparison.old.pieces.some((piece) => run.has(piece, DEFINITIONS)) &&
    hasTwins(run, comparison)
    ? "A changed line may read the same, if what it refers to is different. flipbook diff adds the definitions."
    : "";
}

/**
 * Chooses the two texts as the library's RunView.between does, or says why there are none.
 * @param {Run} run @param {Step} base @param {Step} step @param {number} unit
 */
function textsAfter(run, base, step, unit) {
  const ends = [base, step];
  const refusal = (/** @type {string} */ caveat) => ({ status: "can't be compared", caveat });
  const lacking = ends.find((end) => end.lateOutput || (end.after < 0 && !leftAlone(end)));
  if (lacking) return refusal(`The run does not hold the IR after ${label(lacking)}.`);
  if (showTheSamePart(run, base, step)) return ends.map((end) => run.piecesOf(end.after, unit));
  const known = run.known();
  const scope = scopeOf(run, base, step, unit);
  const obstacle = known.obstacleBetween(ends, scope);
  if (obstacle >= 0) {
    const cause = run.stepAt(obstacle);
    const part = cause?.extent === "fragment" ? " It printed only a part of its function." : "";
    return refusal(`The run does not show all that ${cause ? label(cause) : "a step"} did.${part}`);
  }
  // The page cuts a scope out of the whole IR, which fails where that is not divided into units.
  const texts = ends.map((end) => known.piecesAfter(end, scope));
  const isLost = (/** @type {Step} */ end, /** @type {number} */ i) =>
    !texts[i].length &&
    (unit === EVERY_UNIT ||
      !texts[1 - i].length ||
      known.piecesAfter(end, null).every((piece) => !run.unitOf(piece)));
  if (!scope || !ends.some(isLost)) return texts;
  const steps = ends.map(({ number }) => (number < 0 ? "STEP" : number)).join(" ");
  const command = `flipbook diff RUN ${steps}${unit === EVERY_UNIT ? "" : " --unit NAME"}`;
  const caveat = `The page can't find this unit's text after both steps. Try ${command}.`;
  return { status: "can't tell", caveat };
}

/** @param {Run} run @param {Step} first @param {Step} second */
function showTheSamePart(run, first, second) {
  if (first.after < 0 || second.after < 0 || first.extent !== second.extent) return false;
  const oneUnit = first.unit === second.unit && `${first.functions}` === `${second.functions}`;
  if (first.extent !== "fragment") return oneUnit;
  return (oneUnit && first.namedLoop) || run.known().leadsTo(first, second);
}

/**
 * Returns the chosen unit, or else the functions that both steps are about.
 * @param {Run} run @param {Step} first @param {Step} second @param {number} unit
 * @returns {import("./known.js").Scope}
 */
function scopeOf(run, first, second, unit) {
  if (unit !== EVERY_UNIT) return (name) => name === run.about.paths[unit];
  const { functions } = first;
  const shared = functions.length && functions.join("\n") === second.functions.join("\n");
  if (!shared || run.about.filtered) return null;
  return (name) => ranOn(first, name);
}

/**
 * Lists the steps that concern a unit, with what each did to it.
 * @param {Run} run @param {number} unit @param {boolean} exact
 */
export function entriesOf(run, unit, exact) {
  const path = run.about.paths[unit];
  const concerns = (/** @type {Step} */ step) =>
    unit === EVERY_UNIT ||
    !step.unit ||
    step.functions.includes(path) ||
    unit in step.exact.units ||
    remarksOf(run, step, unit).length > 0 ||
    (step.extent !== "whole" && run.piecesOf(step.after, unit).length > 0);
  const entries = run.steps.filter(concerns).map((step) => entryOf(run, step, unit, exact));
  if (unit !== EVERY_UNIT && !run.about.pair) findUnseenChanges(run, entries, unit);
  return entries;
}

/**
 * Marks the steps that changed no line of a unit, though it is not as long as when it was last shown.
 * @param {Run} run @param {Entry[]} entries @param {number} unit
 */
function findUnseenChanges(run, entries, unit) {
  const parents = new Set(entries.map(({ step }) => step.parent));
  let [last, lastLength] = /** @type {[Step | undefined, number]} */ ([undefined, 0]);
  for (const entry of entries.toSorted((a, b) => a.step.position - b.step.position)) {
    const { step } = entry;
    if (step.extent === "fragment" || (step.after < 0 && !leftAlone(step))) last = undefined;
    if (step.extent === "fragment" || step.after < 0) continue;
    const length = run
      .piecesOf(step.after, unit)
      .reduce((sum, piece) => sum + run.pieces.lengths[piece], 0);
    if (!length && step.extent !== "whole") continue;
    const isIdle =
      entry.changed === false && !(unit in step.exact.units) && !parents.has(step.number);
    if (isIdle && last && length !== lastLength)
      Object.assign(entry, { since: last, changed: null });
    [last, lastLength] = [step, length];
  }
}
