// Holds the view, and keeps every part of the page in step with it.

import { readAddress, writeAddress } from "./address.js";
import { showDetails, showHeading, showTrail } from "./captions.js";
import { compareTexts, tally } from "./comparison.js";
import { byId, typed } from "./dom.js";
import { FlameChart } from "./flame-chart.js";
import { EVERY_UNIT } from "./model.js";
import { Pane } from "./pane.js";
import { Search } from "./search.js";
import { SizeChart } from "./size-chart.js";
import { StepList } from "./step-list.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */
/** @typedef {import("./step-list.js").Entry} Entry */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 150;

export class Viewer {
  #run;
  #steps;
  #flame;
  #size;
  #addressTimer = 0;

  #found = cached((/** @type {string} */ source, /** @type {number} */ unit) => {
    const pattern = source ? compile(source) : null;
    return pattern && new Search(this.#run, pattern, unit);
  });
  #followed = cached((/** @type {string} */ name, /** @type {string} */ unit) =>
    name ? Search.forValue(this.#run, name, this.#unitNamed(unit)) : null,
  );
  #entriesOf = cached((/** @type {number} */ unit) => entriesOf(this.#run, unit));
  #listed = cached(
    (
      /** @type {Entry[]} */ entries,
      /** @type {Search | null} */ found,
      /** @type {boolean} */ all,
    ) => {
      if (found)
        return [...found.findings.values()].map((finding) => ({ ...finding, changed: true }));
      const notable = entries.filter(
        ({ step, changed }) => changed !== false || step.skipped || step.failure,
      );
      return all || !notable.length ? entries : notable;
    },
  );
  #compared = cached(
    (/** @type {number} */ step, /** @type {number} */ base, /** @type {number} */ unit) => {
      const [before, after] = textsAt(
        this.#run,
        this.#run.steps[step],
        this.#run.steps[base],
        unit,
      );
      return compareTexts(this.#run, before, after);
    },
  );

  /** @param {Run} run A run with at least one step. */
  constructor(run) {
    this.#run = run;
    this.view = readAddress(run);
    this.#steps = new StepList(run.steps, (index, asBase) =>
      asBase ? this.update({ base: index }) : this.go(index),
    );
    this.#flame = new FlameChart(run.steps, (index) => this.go(index));
    this.#size = new SizeChart(run, (index) => this.go(index));
    const nothing = compareTexts(run, new Int32Array(0), new Int32Array(0));
    const content = { comparison: nothing, split: true, unfolded: false, searches: [] };
    this.pane = new Pane(run, content, (name, unit) => this.#follow(name, unit));
    this.pane.list.box.addEventListener("scroll", () => this.#saveAddress());
  }

  /** Shows what the address says. */
  open() {
    const view = readAddress(this.#run);
    this.view = view;
    if (view.step < 0) {
      const entries = this.#entries;
      const first =
        entries.find(({ step }) => step.failure) ??
        entries.find((entry) => entry.changed) ??
        entries[0];
      view.step = first?.step.index ?? 0;
    }
    this.update({});
    this.pane.list.scrollTo(view.row);
  }

  /** @param {Partial<View>} changes */
  update(changes) {
    const view = { ...this.view, ...changes };
    this.view = view;
    const step = this.#run.steps[view.step];
    const followed = this.#followed(view.value, view.in);
    const found = this.#found(view.find, this.#unit);
    const comparison = this.#compared(view.step, view.base, this.#unit);
    this.#showControls();
    showHeading(step, this.#run.steps[view.base], comparison);
    showDetails(step, view.unit);
    const subject = {
      name: view.value || view.find,
      unit: followed ? view.in : view.unit,
      current: view.step,
    };
    showTrail(followed ?? found, subject, (index) => this.#goToHit(index));
    this.#steps.show(
      this.#entries,
      view.step,
      view.base,
      (index) => followed?.findings.has(index) ?? false,
    );
    const searches = [followed, found].filter((search) => search !== null);
    this.pane.show({ comparison, split: !view.unified, unfolded: view.unfolded, searches });
    this.#flame.show(view.step);
    this.#size.show(view.step, this.#unit);
    this.#saveAddress();
  }

  /** @param {number} index */
  go(index) {
    if (this.view.find) this.#goToHit(index);
    else this.update({ step: index });
  }

  /** @param {number} distance One step of the list either way, or infinitely many. */
  flip(distance) {
    const beyond = (/** @type {Entry} */ { step }) => (step.index - this.view.step) * distance > 0;
    const entries = this.#entries;
    const next =
      distance === 1 || distance === -Infinity ? entries.find(beyond) : entries.findLast(beyond);
    if (next) this.go(next.step.index);
  }

  /** Goes to the next step of the list, and from the last to the first. */
  cycle() {
    const entries = this.#entries;
    const next = entries.find(({ step }) => step.index > this.view.step) ?? entries[0];
    if (next) this.go(next.step.index);
  }

  /** @param {string} unit */
  chooseUnit(unit) {
    this.view = { ...this.view, unit };
    const listed = this.#entries.map(({ step }) => step.index);
    const step = listed.find((index) => index >= this.view.step) ?? listed.at(-1) ?? this.view.step;
    this.update({ step });
  }

  /** @param {1 | -1} direction */
  followNext(direction) {
    const values = this.pane.valuesInSight();
    const at = values.findIndex(({ name }) => name === this.view.value);
    const next = values.at((Math.max(at, direction > 0 ? -1 : 0) + direction) % values.length);
    if (next) this.#follow(next.name, next.unit);
  }

  /** @param {1 | -1} direction */
  goToEvent(direction) {
    const events = [...(this.#search?.findings.values() ?? [])].filter(({ event }) => event);
    const indices = events.map(({ step }) => step.index);
    const next = (direction > 0 ? indices : indices.reverse()).find(
      (i) => (i - this.view.step) * direction > 0,
    );
    if (next !== undefined) this.#goToHit(next);
  }

  togglePin() {
    this.update({ base: this.view.base < 0 ? this.view.step : -1 });
  }

  toggleTheme() {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    this.update({ theme: (this.view.theme || preferred) === "dark" ? "light" : "dark" });
  }

  get #unit() {
    return this.#unitNamed(this.view.unit);
  }

  get #search() {
    return this.#followed(this.view.value, this.view.in) ?? this.#found(this.view.find, this.#unit);
  }

  get #entries() {
    const found = this.#found(this.view.find, this.#unit);
    return this.#listed(this.#entriesOf(this.#unit), found, this.view.unchanged);
  }

  /** @param {string} name */
  #unitNamed(name) {
    return name ? this.#run.about.units.indexOf(name) : EVERY_UNIT;
  }

  /** @param {string} name @param {number} unit */
  #follow(name, unit) {
    const scope = name.startsWith("@") ? "" : this.#run.about.units[unit];
    const again = name === this.view.value && scope === this.view.in;
    this.update(again ? { value: "", in: "" } : { value: name, in: scope });
  }

  /** @param {number} index */
  #goToHit(index) {
    this.update({ step: index });
    const search = this.#search;
    if (search) this.pane.goToHit(search);
  }

  #showControls() {
    const { theme, find, unit, unchanged, unified, unfolded, base } = this.view;
    document.documentElement.dataset.theme = theme;
    const search = typed("search", HTMLInputElement);
    if (document.activeElement !== search) search.value = find;
    search.ariaInvalid = String(compile(find) === null);
    typed("unit", HTMLSelectElement).value = unit;
    typed("all", HTMLInputElement).checked = unchanged;
    const pressed = { split: !unified, unified, unfold: unfolded, pin: base >= 0 };
    for (const [id, state] of Object.entries(pressed)) byId(id).ariaPressed = String(state);
  }

  #saveAddress() {
    clearTimeout(this.#addressTimer);
    const save = () => writeAddress(this.#run, { ...this.view, row: this.pane.list.top });
    this.#addressTimer = setTimeout(save, ADDRESS_DELAY);
  }
}

/**
 * Returns the pieces to show on the left and on the right.
 * @param {Run} run @param {Step} step @param {Step | undefined} base @param {number} unit
 */
function textsAt(run, step, base, unit) {
  if (base) {
    const alike =
      base.unit === step.unit && base.extent === step.extent && base.after >= 0 && step.after >= 0;
    return [base, step].map((end) =>
      alike ? run.piecesOf(end.after, unit) : run.stateAfter(end, unit),
    );
  }
  const before = run.piecesOf(step.before < 0 ? step.after : step.before, unit);
  const after = run.piecesOf(step.after < 0 ? step.before : step.after, unit);
  const untouched =
    step.skipped || step.changed === false || (step.extent && step.extent !== "whole");
  if (before.length || after.length || !untouched) return [before, after];
  const own = unit === EVERY_UNIT && step.unit ? run.about.units.indexOf(step.unit) : unit;
  const state = run.stateAfter(step, own);
  return [state, state];
}

/**
 * Lists the steps that concern a unit, with what each did to it.
 * @param {Run} run @param {number} unit @returns {Entry[]}
 */
function entriesOf(run, unit) {
  if (unit === EVERY_UNIT) {
    return run.steps.map((step) => ({
      step,
      added: step.added,
      removed: step.removed,
      changed: step.changed,
    }));
  }
  return run.steps.flatMap((step) => {
    const [before, after] = [run.piecesOf(step.before, unit), run.piecesOf(step.after, unit)];
    const absent = !before.length && !after.length;
    if (absent && step.unit && step.unit !== run.about.units[unit]) return [];
    const comparable = step.before >= 0 && step.after >= 0;
    const differs = comparable && before.join() !== after.join();
    const { added, removed } = tally(differs ? compareTexts(run, before, after).edits : []);
    return [{ step, added, removed, changed: comparable ? added + removed > 0 : step.changed }];
  });
}

/** @param {string} source */
function compile(source) {
  try {
    return new RegExp(source);
  } catch {
    return null;
  }
}

/**
 * Remembers a function's last result.
 * @template {unknown[]} A
 * @template R
 * @param {(...inputs: A) => R} compute
 * @returns {(...inputs: A) => R}
 */
function cached(compute) {
  /** @type {{inputs: A, result: R} | undefined} */
  let last;
  return (...inputs) => {
    if (!last?.inputs.every((input, i) => input === inputs[i]))
      last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
