// Answers what a view asks of the run. Each answer is kept until its question changes.

import { Blame } from "./blame.js";
import { cached } from "./cached.js";
import { EVERY_UNIT } from "./model.js";
import { entriesOf, sceneBetween, sceneOf } from "./scene.js";
import { compile, search, wholeName } from "./search.js";
import { Values } from "./values.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./scene.js").Entry} Entry */
/** @typedef {import("./search.js").Trail} Trail */

/** @type {Record<string, (entry: Entry) => number>} */
const WEIGHTS = {
  time: ({ step }) => step.nanos ?? 0,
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
  const scene = cached((step, base, unit, exact) =>
    base < 0 || base === step
      ? sceneOf(run, run.steps[step], unitOf(unit), exact)
      : sceneBetween(run, [run.steps[base], run.steps[step]], unitOf(unit), exact),
  );
  const found = (/** @type {View} */ view) =>
    searched(view.find, view.regex, view.matchCase, view.unit, view.exact);
  const entries = (/** @type {View} */ view) => all(run, unitOf(view.unit), view.exact);
  return {
    unitOf,
    values,
    found,
    entries,
    blame: cached(() => new Blame(run)),
    followed: (/** @type {View} */ view) => followed(view.value, view.in, view.at, view.exact),
    scene: (/** @type {View} */ view) => scene(view.step, view.base, view.unit, view.exact),
    listed: (/** @type {View} */ view) =>
      listed(entries(view), found(view), view.unchanged, view.pass, view.sort),
  };
}

/** @param {Entry[]} entries @param {Trail | null} found @param {boolean} unchanged @param {string} pass @param {string} sort */
function list(entries, found, unchanged, pass, sort) {
  const wanted = pass.toLowerCase();
  const named = entries.filter(({ step }) =>
    `${step.pass} ${step.title ?? ""}`.toLowerCase().includes(wanted),
  );
  // A step that changed nothing may still be the slowest.
  const notable = named.filter(
    ({ step, changed }) =>
      unchanged || sort === "time" || changed !== false || step.skipped || step.failure,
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
  return weight ? shown.toSorted((a, b) => weight(b) - weight(a)) : shown;
}
