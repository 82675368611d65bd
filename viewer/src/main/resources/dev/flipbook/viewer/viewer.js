// Holds the view, and keeps every part of the page in step with it.

import { findStep, NO_VALUE, readAddress, writeAddress } from "./address.js";
import { showDetails, showHeading, showSummary, showTrail } from "./captions.js";
import { showControls } from "./controls.js";
import { connectCopying } from "./copy.js";
import { byId } from "./dom.js";
import { FlameChart } from "./flame-chart.js";
import { hasRoomForTwoSides, Pane } from "./pane.js";
import { queriesOf } from "./queries.js";
import { SizeChart } from "./size-chart.js";
import { StepList } from "./step-list.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./model.js").Run} Run */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 150;

/** What makes another view, to which Back returns, and not just another look at this one. */
const PLACES = /** @type {const} */ (["step", "base", "unit", "line", "value", "at"]);

export class Viewer {
  #run;
  #ask;
  #steps;
  #flame;
  #size;
  #addressTimer = 0;
  #shownSplit = false;

  /** @param {Run} run A run with at least one step. */
  constructor(run) {
    this.#run = run;
    this.#ask = queriesOf(run);
    this.view = this.#read().view;
    this.#steps = new StepList(run.steps, (index, asBase) =>
      asBase ? this.#pin(index) : this.go(index),
    );
    this.#flame = new FlameChart(run.steps, (index) => this.go(index));
    this.#size = new SizeChart(run, (index) => this.go(index));
    this.pane = new Pane(run, this.#content(), {
      follow: (mention) => this.#follow(mention),
      mark: (line) => this.update({ line: line === this.view.line ? 0 : line }),
      go: (index) => this.go(index),
    });
    this.pane.list.box.addEventListener("scroll", () => this.#saveSoon());
    addEventListener("resize", () => {
      if (this.isSplit !== this.#shownSplit) this.#show();
    });
    connectCopying(run, this.pane.list, () => this.#scene);
  }

  /** Shows what the address says. */
  open() {
    clearTimeout(this.#addressTimer);
    const { view, fault } = this.#read();
    this.view = view;
    this.#show();
    this.pane.list.scrollTo(view.row);
    this.pane.revealMark();
    if (fault) this.#say(fault);
  }

  /** @param {Partial<View>} changes */
  update(changes) {
    const old = this.view;
    const view = { ...old, ...changes };
    if (view.step !== old.step || view.base !== old.base || view.unit !== old.unit) view.line = 0;
    const isNew = PLACES.some((key) => view[key] !== old[key]);
    if (isNew && this.#addressTimer) this.#save(false);
    this.view = view;
    this.#show();
    this.#save(isNew);
  }

  /** @param {number} index */
  go(index) {
    if (this.view.find) this.#goToHit(index);
    else this.update({ step: index });
  }

  /** @param {string} name A step's number or name. */
  goTo(name) {
    const listed = this.#ask.listed(this.view)[0]?.step.index ?? -1;
    const index = findStep(this.#run, name);
    if (index >= 0) this.update({ step: index, pass: /^\d|[#@]/.test(name) ? "" : name });
    else if (listed >= 0 && this.view.pass) this.go(listed);
    else this.#say(`The run has no step ${name}.`);
  }

  /** @param {number} distance One step of the list either way, or infinitely many. */
  flip(distance) {
    const next = this.#neighbour(distance);
    if (next) this.go(next.index);
  }

  /** Goes to the next hit of the search: in this step, or else in the next. @param {1 | -1} direction */
  nextHit(direction) {
    const found = this.#ask.found(this.view);
    if (!found || this.pane.goToHit(found.mark(this.#scene), direction, false)) return;
    const next = this.#neighbour(direction) ?? this.#steps.visible.at(direction > 0 ? 0 : -1);
    if (next) this.update({ step: next.index });
    this.pane.goToHit(found.mark(this.#scene), direction, false);
  }

  /** @param {string} unit */
  chooseUnit(unit) {
    const entries = this.#ask.listed({ ...this.view, unit });
    const worked = entries.filter(({ added, removed }) => added + removed);
    const ran = entries.filter(({ step }) => !step.skipped);
    const indices = (worked.length ? worked : ran).map(({ step }) => step.index);
    const next = indices.find((index) => index >= this.view.step) ?? indices.at(-1);
    this.update({ unit, step: unit ? (next ?? this.view.step) : this.view.step });
  }

  /** @param {1 | -1} direction */
  followNext(direction) {
    const values = this.pane.valuesInSight();
    const at = values.findIndex(({ name }) => name === this.view.value);
    const next = values.at((Math.max(at, direction > 0 ? -1 : 0) + direction) % values.length);
    if (next) this.#follow(next);
  }

  /** @param {1 | -1} direction */
  goToEvent(direction) {
    const indices = [...(this.#trail?.findings.values() ?? [])]
      .map(({ step }) => step.index)
      .sort((a, b) => (a - b) * direction);
    const next = indices.find((index) => (index - this.view.step) * direction > 0);
    if (next !== undefined) this.#goToHit(next);
  }

  togglePin() {
    this.#pin(this.view.base < 0 ? this.view.step : -1);
  }

  /** @param {keyof View} name One of the view's switches. */
  toggle(name) {
    this.update({ [name]: !this.view[name] });
  }

  /** Whether diffs are side by side. In a narrow pane they are so only if the reader asks. */
  get isSplit() {
    return !this.view.unified && (this.view.split || this.#fitsSplit);
  }

  /** @param {boolean} split */
  chooseSplit(split) {
    this.update({ unified: !split, split: split && !this.#fitsSplit });
  }

  toggleTheme() {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    this.update({ theme: (this.view.theme || preferred) === "dark" ? "light" : "dark" });
  }

  get #fitsSplit() {
    const runs = this.#run.about.pair?.length ?? 1;
    return hasRoomForTwoSides(this.#showsBlame ? runs : 0);
  }

  get #showsBlame() {
    return this.view.blame && this.#run.parts.blame.length > 0;
  }

  get #scene() {
    return this.#ask.scene(this.view);
  }

  get #trail() {
    return this.#ask.followed(this.view) ?? this.#ask.found(this.view);
  }

  #read() {
    const { view, fault } = readAddress(this.#run);
    if (view.step < 0) {
      const entries = this.#ask.listed(view);
      const first =
        entries.find(({ step }) => step.failure) ??
        entries.find(({ added, removed }) => added + removed) ??
        entries[0];
      view.step =
        (this.#run.stepAt(this.#run.about.opensAt ?? Number.NaN) ?? first?.step)?.index ?? 0;
    }
    return { view, fault };
  }

  #show() {
    const { view } = this;
    const followed = this.#ask.followed(view);
    const content = this.#content();
    this.#shownSplit = content.split;
    showControls(view, content.split);
    showSummary(this.#run, this.#ask.entries(view), view.unit);
    showHeading(this.#scene);
    showDetails(this.#run.steps[view.step], view.unit);
    showTrail(this.#trail, view.step, (index) => this.#goToHit(index));
    this.#steps.show({
      entries: this.#ask.listed(view),
      isTree: !view.sort,
      current: view.step,
      base: view.base,
      isMarked: (index) => followed?.findings.has(index) ?? false,
    });
    this.pane.show(content);
    this.#flame.show(view.step);
    this.#size.show(view.step, this.#ask.unitOf(view.unit));
  }

  /** @returns {import("./pane.js").Content} */
  #content() {
    const { unfolded, wrap, line } = this.view;
    const scene = this.#scene;
    const { comparison } = scene;
    const trails = [this.#ask.followed(this.view), this.#ask.found(this.view)];
    const marks = trails.flatMap((trail) => (trail ? [trail.mark(scene)] : []));
    const blame = this.#showsBlame ? this.#ask.blame().of(scene) : null;
    return { comparison, split: this.isSplit, unfolded, wrap, line, marks, blame };
  }

  /** @param {number} distance */
  #neighbour(distance) {
    const steps = this.#steps.visible;
    if (!Number.isFinite(distance)) return steps.at(distance > 0 ? -1 : 0);
    const at = steps.findIndex((step) => step.index === this.view.step);
    if (at >= 0 || this.view.sort) return steps[at + distance];
    return distance > 0
      ? steps.find((step) => step.index > this.view.step)
      : steps.findLast((step) => step.index < this.view.step);
  }

  /** @param {import("./pane.js").Mention} mention */
  #follow(mention) {
    const { name, which, index } = mention;
    const isGlobal = name.startsWith("@");
    const at = isGlobal ? "" : this.#ask.values().identify(this.#scene, mention);
    if (at === null) {
      this.#say(`The page has no history of the values in this text. Search for ${name} instead.`);
      return;
    }
    const scope = isGlobal ? "" : this.#run.about.units[this.#scene.comparison[which].units[index]];
    const again = name === this.view.value && scope === this.view.in && at === this.view.at;
    this.update(again ? NO_VALUE : { value: name, in: scope, at });
  }

  /** @param {number} index */
  #goToHit(index) {
    this.update({ step: index });
    const trail = this.#trail;
    if (trail) this.pane.goToHit(trail.mark(this.#scene), 1, true);
  }

  /** The two sides of a pair of runs leave no room for a pinned step. @param {number} base */
  #pin(base) {
    if (!this.#run.about.pair) this.update({ base });
  }

  /** @param {string} message */
  #say(message) {
    byId("caveat").textContent = message;
  }

  /** @param {boolean} isNew */
  #save(isNew) {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    writeAddress(this.#run, { ...this.view, row: Math.floor(this.pane.list.top) }, isNew);
  }

  #saveSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#save(false), ADDRESS_DELAY);
  }
}
