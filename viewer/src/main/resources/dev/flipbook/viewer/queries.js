// Answers what a view asks of the run. Each answer is kept until its question changes.

import { Blame } from "./blame.js";
import { cached } from "./cached.js";
import { flowOf, unitsWithGraphs } from "./flow.js";
import { historyOf } from "./line-history.js";
import { EVERY_UNIT } from "./model.js";
import { entriesOf, sceneBetween, sceneOf } from "./scene.js";
import { compile, search, wholeName } from "./search.js";
import { Values } from "./values.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./scene.js").Entry} Entry */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./search.js").Trail} Trail */

/** @type {Record<string, (entry: Entry) => number>} */
const WEIGHTS = {
  time: ({ step }) => step.nanos ?? 0,
  passes: ({ step }) => step.selfNanos ?? step.nanos ?? 0,
  growth: ({ added, removed }) => added - removed,
  lines: ({ added, removed }) => added + removed,
};

/** @param {import("./model.js").Run} run */
export function queriesOf(run) {
  const unitOf = (/** @type {string} */ name) =>
    name ? run.about.units.indexOf(name) : EVERY_UNIT;
  const values = cached(() => new Values(run));
  const all = cached(entriesOf);
  const listed = cached(list);
  const blame = cached(() => new Blame(run));
  /** @type {(text: string, regex: boolean, matchCase: boolean, unit: string, exact: boolean) => Trail | null} */
  const searched = cached((text, regex, matchCase, unit, exact) => {
    const pattern = text ? compile(text, regex, matchCase) : null;
    return pattern && search(run, text, pattern, unitOf(unit), exact);
  });
  /** @type {(name: string, unit: string, at: string, exact: boolean) => Trail | null} */
  const followed = cached((name, unit, at, exact) => {
    if (!name) return null;
    return at
      ? values().follow(name, run.about.units.indexOf(unit), at)
      : search(run, name, wholeName(name), unitOf(unit), exact);
  });
  /** @type {(step: number, base: number, unit: string, exact: boolean) => import("./scene.js").Scene} */
  const scene = cached((step, base, unit, exact) => {
    if (base >= 0 && base !== step)
      return sceneBetween(run, [run.steps[base], run.steps[step]], unitOf(unit), exact);
    const since = all(run, unitOf(unit), exact).find((entry) => entry.step.index === step)?.since;
    return sceneOf(run, run.steps[step], unitOf(unit), exact, since);
  });
  /** @type {(name: string, unit: string, exact: boolean) => Trail | null} */
  const sourced = cached((name, unit, exact) =>
    name ? run.places().follow(name, unitOf(unit), exact) : null,
  );
  /** @type {(scene: Scene, line: number, unit: string, exact: boolean) => Trail} */
  const history = cached((start, line, unit, exact) =>
    historyOf(run, blame(), start, line, (step) => sceneOf(run, step, unitOf(unit), exact)),
  );
  const graphed = cached(unitsWithGraphs);
  const flow = cached(flowOf);
  const ask = {
    unitOf,
    values,
    blame,
    /** What is searched for, or else the source line that is followed. */
    found: (/** @type {View} */ view) =>
      searched(view.find, view.regex, view.matchCase, view.unit, view.exact) ??
      sourced(view.from, view.unit, view.exact),
    followed: (/** @type {View} */ view) => followed(view.value, view.in, view.at, view.exact),
    history: (/** @type {View} */ view) =>
      history(ask.scene(view), view.line, view.unit, view.exact),
    entries: (/** @type {View} */ view) => all(run, unitOf(view.unit), view.exact),
    scene: (/** @type {View} */ view) => scene(view.step, view.base, view.unit, view.exact),
    listed: (/** @type {View} */ view) =>
      listed(ask.entries(view), ask.found(view), view.unchanged, view.flow, view.pass, view.sort),
    graphed: (/** @type {View} */ view) => graphed(run, ask.scene(view)),
    flow: (/** @type {View} */ view) => {
      const unit = unitToDraw(run, ask.scene(view), ask.graphed(view), view.of, false);
      return unit === undefined ? null : flow(run, ask.scene(view), unit, view.exact);
    },
  };
  return ask;
}

/**
 * Chooses the unit whose graph is drawn: the wanted one if it has a graph, or else one that changed.
 * @param {import("./model.js").Run} run @param {Scene} scene @param {number[]} units @param {string} wanted
 * @param {boolean} onlyIfChanged Whether the wanted one gives way if only others changed.
 */
export function unitToDraw(
  run,
  { comparison: { old, now, edits }, work },
  units,
  wanted,
  onlyIfChanged,
) {
  const edited = new Set(
    edits.flatMap(({ from, to, newFrom, newTo }) => [
      from < to && old.units[from],
      newFrom < newTo && now.units[newFrom],
    ]),
  );
  const own = units.find((unit) => run.about.units[unit] === wanted);
  if (own !== undefined && (!onlyIfChanged || edited.has(own))) return own;
  return (
    units.find((unit) => work?.flows?.[unit]?.changed) ??
    units.find((unit) => edited.has(unit)) ??
    own ??
    units.at(0)
  );
}

/**
 * Returns the entries to list, and how many of those that the filter names are left out as unchanged.
 * @param {Entry[]} entries @param {Trail | null} found @param {boolean} unchanged @param {boolean} flow
 * @param {string} pass @param {string} sort
 */
function list(entries, found, unchanged, flow, pass, sort) {
  const wanted = pass.toLowerCase();
  const named = entries.filter(
    ({ step, flowChanged }) =>
      (!flow || flowChanged) && `${step.pass} ${step.title ?? ""}`.toLowerCase().includes(wanted),
  );
  // A step that changed nothing may still be the slowest.
  const isTimed = sort === "time" || sort === "passes";
  const notable = named.filter(
    ({ step, changed, remarks }) =>
      unchanged || isTimed || changed !== false || remarks || step.skipped || step.failure,
  );
  const shown = found
    ? named.flatMap((entry) => {
        const finding = found.findings.get(entry.step.index);
        return finding ? [{ ...entry, added: finding.added, removed: finding.removed }] : [];
      })
    : notable.some(({ step }) => !step.isInput)
      ? notable
      : named;
  const weight = Object.hasOwn(WEIGHTS, sort) ? WEIGHTS[sort] : null;
  const hidden = found ? 0 : named.length - shown.length;
  if (!weight) return { entries: shown, hidden, totals: null };
  const sorted = shown.filter(({ step }) => !step.isInput).sort((a, b) => weight(b) - weight(a));
  if (sort !== "passes") return { entries: sorted, hidden, totals: null };
  const passes = [...Map.groupBy(sorted, ({ step }) => step.pass)]
    .map(([name, own]) => ({
      name,
      own,
      total: own.reduce((sum, entry) => sum + weight(entry), 0),
    }))
    .sort((a, b) => b.total - a.total);
  const totals = new Map(passes.map(({ name, total }) => [name, total]));
  return { entries: passes.flatMap(({ own }) => own), hidden, totals };
}
