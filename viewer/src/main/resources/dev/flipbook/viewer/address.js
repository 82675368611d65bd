// The view, which lives in the page's address so that a link opens the same place.

import { LETTERS, occurrenceOf } from "./model.js";

/** @typedef {import("./model.js").Run} Run */

/** The part of a view that says that no value is followed. */
export const NO_VALUE = { value: "", in: "", at: "" };

/**
 * What an address leaves out. `step` and `base` are indices, and `at` says which value of the unit
 * `in` is meant by the name `value`. With neither `unified` nor `split`, the width of the pane
 * decides between them, and with neither `near` nor `whole` the size of the graph does.
 */
const DEFAULTS = {
  /** Of a page that holds several. */
  run: "",
  step: -1,
  base: -1,
  unit: "",
  line: 0,
  find: "",
  regex: false,
  matchCase: false,
  ...NO_VALUE,
  pass: "",
  sort: "",
  exact: false,
  blame: false,
  wrap: false,
  unified: false,
  split: false,
  unchanged: false,
  unfolded: false,
  theme: "",
  flow: false,
  graph: false,
  /** The unit whose graph is shown, if several have one. */
  of: "",
  near: false,
  whole: false,
  /** The folded loops, by the identities of their headers: `3_17`. */
  loops: "",
  source: false,
  /** The source line that is followed, as `FILE:LINE`. */
  from: "",
  /** The ranges of lines whose folds were opened: `0-12_40-77`. */
  open: "",
  /** Where the text is scrolled to, or the graph is. Each pane has a notation of its own. */
  top: "",
};

/** @typedef {typeof DEFAULTS} View */

/** Returns the view, and what the address names that the run lacks. @param {Run} run */
export function readAddress(run) {
  const given = new URLSearchParams(location.hash.slice(1));
  const view = { ...DEFAULTS };
  let fault = "";
  for (const key of /** @type {(keyof View)[]} */ (Object.keys(DEFAULTS))) {
    const text = given.get(key);
    if (text === null) continue;
    if (key === "step" || key === "base") {
      const path = run.about.paths[run.about.units.indexOf(given.get("unit") ?? "")];
      const own = run.steps.filter((step) => step.functions.includes(path));
      view[key] = findStep(run, text, [...own, ...run.steps]);
      if (view[key] < 0) fault = `The run has no step ${text}.`;
    } else if (key === "unit" && !run.about.units.includes(text)) {
      fault = `The run has no unit ${text}.`;
    } else if (key === "from" && !run.places().find(text)) {
      fault = `The run names no source line ${text}.`;
    } else {
      const type = typeof DEFAULTS[key];
      Object.assign(view, {
        [key]: type === "boolean" || (type === "number" ? Number(text) || 0 : text),
      });
    }
  }
  return { view, fault };
}

/**
 * Returns the index of the step that is `7`, `007_dce`, `dce`, `dce#2` or `dce#2@f`, or -1. On the
 * page of two runs, `B7` is the second's step 7.
 * @param {Run} run @param {string} text
 * @param {import("./model.js").Step[]} steps Those that a pass's name may mean.
 */
export function findStep(run, text, steps = run.steps) {
  const own = run.steps.findIndex((step) => nameOf(run, step) === text);
  if (own >= 0) return own;
  const [, letter, number, name] = /^([AB]?)(\d+)(?:[_ ](.+))?$/.exec(text) ?? [];
  const [, pass, occurrence, unit] = /^(.*?)(?:#(\d+))?(?:@(.*))?$/s.exec(text) ?? [];
  const found = (number || unit !== undefined ? run.steps : steps).find((step) =>
    number
      ? (letter ? step.numbers?.[LETTERS.indexOf(letter)] : step.number) === Number(number) &&
        [undefined, step.pass, step.pass + occurrenceOf(step)].includes(name)
      : step.pass.toLowerCase() === pass.toLowerCase() &&
        step.occurrence === Number(occurrence ?? step.occurrence) &&
        step.unit === (unit ?? step.unit),
  );
  return found?.index ?? -1;
}

/** @param {Run} run @param {View} view @param {boolean} isNew Whether Back should undo it. */
export function writeAddress(run, view, isNew) {
  const parts = [];
  for (const key of /** @type {(keyof View)[]} */ (Object.keys(DEFAULTS))) {
    const value = view[key];
    if (value === DEFAULTS[key]) continue;
    const text =
      key === "step" || key === "base" ? nameOf(run, run.steps[view[key]]) : String(value);
    parts.push(value === true ? key : new URLSearchParams({ [key]: text }).toString());
  }
  try {
    history[isNew ? "pushState" : "replaceState"](null, "", `#${parts.join("&")}`);
  } catch {
    // Browsers limit how often an address may change, and a key that is held down gets there.
  }
}

/** @param {Run} run @param {import("./model.js").Step} step */
function nameOf(run, step) {
  if (step.isInput) return "input";
  if (run.about.pair) return `pair${step.index}`;
  return step.number < 0
    ? `off${step.index - Number(run.steps[0].isInput ?? 0)}`
    : String(step.number);
}
