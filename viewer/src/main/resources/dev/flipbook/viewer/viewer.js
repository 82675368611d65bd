// Holds the view, and keeps every part of the page in step with it.

import { findStep, NO_VALUE, readAddress, writeAddress } from "./address.js";
import { showDetails, showHeading, showSides, showSummary, showTrail } from "./captions.js";
import { showControls } from "./controls.js";
import { connectCopying } from "./copy.js";
import { byId } from "./dom.js";
import { FlameChart } from "./flame-chart.js";
import { showGraphBar } from "./graph-bar.js";
import { GraphPane } from "./graph-pane.js";
import { carry } from "./line-history.js";
import { hasRoomForTwoSides, Pane } from "./pane.js";
import { queriesOf, unitToDraw } from "./queries.js";
import { compile } from "./search.js";
import { SizeChart } from "./size-chart.js";
import { SourcePane } from "./source-pane.js";
import { StepList } from "./step-list.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./model.js").Run} Run */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 150;

/** What makes another view, to which Back returns, and not just another look at this one. */
const PLACES = /** @type {const} */ ([
  "step",
  "base",
  "unit",
  "line",
  "value",
  "at",
  "from",
  "graph",
]);

/** Of a function with more blocks, the graph starts with only those near a change. */
const MOST_BLOCKS = 40;

/** Returns the members of a list in an address. @param {string} text */
const listed = (text) => text.split("_").filter(Boolean);

export class Viewer {
  #run;
  #ask;
  #steps;
  #flame;
  #size;
  #source;
  #addressTimer = 0;
  #shownSplit = false;

  /** @param {Run} run A run with at least one step. */
  constructor(run) {
    this.#run = run;
    this.#ask = queriesOf(run);
    this.view = this.#read().view;
    this.#steps = new StepList(run.steps, (index, asBase) =>
      asBase ? this.update({ base: index }) : this.go(index),
    );
    this.#flame = new FlameChart(run.steps, (index) => this.go(index));
    this.#size = new SizeChart(run, (index) => this.go(index));
    /** @type {import("./graph-pane.js").Actions} */
    const actions = {
      follow: (mention) => this.#follow(mention),
      mark: (line) => this.update({ line: line === this.view.line ? 0 : line }),
      trace: (step, line) => this.#trace(step, line),
      unfold: (from, to) =>
        this.update({ open: [...listed(this.view.open), `${from}-${to}`].join("_") }),
      fold: (header) => {
        const loops = new Set(listed(this.view.loops));
        if (!loops.delete(`${header}`)) loops.add(`${header}`);
        this.update({ loops: [...loops].join("_") });
      },
      moved: () => this.#saveSoon(),
    };
    this.pane = new Pane(run, this.#content(), actions);
    this.graph = new GraphPane(run, actions);
    this.#source = run.places().files.length
      ? new SourcePane(run, {
          choose: (place) => this.showPlace(place === this.view.from ? "" : place),
          go: (step) => this.update({ step }),
        })
      : null;
    addEventListener("resize", () => {
      if (this.isSplit !== this.#shownSplit) this.#show();
    });
    connectCopying(run, this.pane, () => this.scene);
  }

  get run() {
    return this.#run;
  }

  /** The pane that shows the IR. */
  get shown() {
    return this.view.graph ? this.graph : this.pane;
  }

  get scene() {
    return this.#ask.scene(this.view);
  }

  /** Shows what the address says. */
  open() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    const { view, fault } = this.#read();
    this.view = view;
    this.#show();
    const { line, top } = view;
    const side = this.scene.comparison[line < 0 ? "old" : "now"];
    const exists = Number.isInteger(line) && Math.abs(line) <= side.lines.length;
    if (fault || !exists) this.#say(fault || `This text has no line ${Math.abs(line)}.`);
    this.shown.place = top;
    if (line && exists) this.shown.revealLine(line);
  }

  /** A marked line stays marked, for as long as the steps have it. @param {Partial<View>} changes */
  update(changes) {
    const [old, former] = [this.view, this.scene];
    const view = { ...old, ...changes };
    if (view.step !== old.step || view.base !== old.base || view.unit !== old.unit) {
      const scene = this.#ask.scene(view);
      view.open = "";
      view.line =
        changes.line ?? carry(this.#run, former, old.line, scene, this.#sidesLike(old.line));
      const unit =
        view.graph && unitToDraw(this.#run, scene, this.#ask.graphed(view), old.of, !view.line);
      if (typeof unit === "number") view.of = this.#run.about.units[unit];
    }
    const isNew = PLACES.some((key) => view[key] !== old[key]);
    if (isNew && this.#addressTimer) this.#save(false);
    this.view = view;
    this.#show();
    this.#save(isNew);
  }

  /** @param {number} index */
  go(index) {
    if (this.view.find || this.view.from) this.#goToHit(index);
    else this.update({ step: index });
  }

  /** @param {string} name A step's number, or its name among the steps on the chosen unit. */
  goTo(name) {
    const [shown, all] = [this.#ask.listed(this.view).entries, this.#ask.entries(this.view)].map(
      (entries) => entries.map(({ step }) => step),
    );
    const index = findStep(this.#run, name, [...shown, ...all]);
    const isLabel = /^[AB]?\d|[#@]/.test(name);
    if (index >= 0) this.update({ step: index, pass: isLabel ? "" : name });
    else if (shown.length && this.view.pass && !isLabel) this.go(shown[0].index);
    else this.#say(`The run has no step ${name}${this.view.unit ? ` on ${this.view.unit}` : ""}.`);
  }

  /** Switches between the text and the graph, and stays at the same line. @param {boolean} graph */
  showGraph(graph) {
    this.pane.notePlace();
    const line = this.view.line || this.shown.lineInSight;
    const unit = this.scene.comparison[line < 0 ? "old" : "now"].units[Math.abs(line) - 1];
    const wanted = this.#run.about.units[unit] ?? this.view.of;
    const drawn = unitToDraw(this.#run, this.scene, this.#ask.graphed(this.view), wanted, !line);
    this.update({ graph, of: graph ? (this.#run.about.units[drawn ?? -1] ?? "") : "" });
    if (line) this.shown.revealLine(line);
  }

  toggleNear() {
    const near = !this.#isNear;
    this.update({ near, whole: !near });
  }

  toggleSource() {
    if (this.#source) this.update({ source: !this.view.source, from: "" });
    else
      this.#say("The run names no source lines. With clang, add -g -mllvm -print-inst-debug-locs.");
  }

  /** Follows a source line, or with "" none. @param {string} from */
  showPlace(from) {
    this.update({ source: true, from, line: 0, find: "", ...NO_VALUE });
    const trail = this.#ask.found(this.view);
    if (trail) this.shown.goToHit(trail.mark(this.scene), 1, true);
  }

  /** @param {number} distance One step of the list either way, or infinitely many. */
  flip(distance) {
    const next = this.#neighbour(distance);
    if (next) this.go(next.index);
  }

  /** Goes to the next hit of the search: in this step, or else in the next. @param {1 | -1} direction */
  nextHit(direction) {
    const found = this.#ask.found(this.view);
    if (!found || this.shown.goToHit(found.mark(this.scene), direction, false)) return;
    const next = this.#neighbour(direction) ?? this.#steps.visible.at(direction > 0 ? 0 : -1);
    if (next) this.update({ step: next.index });
    this.shown.goToHit(found.mark(this.scene), direction, false);
  }

  /** @param {string} unit */
  chooseUnit(unit) {
    const entries = this.#ask.listed({ ...this.view, unit }).entries;
    const worked = entries.filter(({ added, removed }) => added + removed);
    const ran = entries.filter(({ step }) => !step.skipped);
    const indices = (worked.length ? worked : ran).map(({ step }) => step.index);
    const next = indices.find((index) => index >= this.view.step) ?? indices.at(-1);
    this.update({ unit, step: unit ? (next ?? this.view.step) : this.view.step });
  }

  /** @param {1 | -1} direction */
  followNext(direction) {
    const values = this.shown.valuesInSight();
    const at = values.findIndex(({ name }) => name === this.view.value);
    const next = values.at((Math.max(at, direction > 0 ? -1 : 0) + direction) % values.length);
    if (next) this.#follow(next);
  }

  /** @param {1 | -1} direction */
  goToEvent(direction) {
    const next = [...(this.#trail?.findings.values() ?? [])]
      .sort((a, b) => (a.step.index - b.step.index) * direction)
      .find(({ step }) => (step.index - this.view.step) * direction > 0);
    if (next) this.#goToFinding(next);
  }

  togglePin() {
    this.update({ base: this.view.base < 0 ? this.view.step : -1 });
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

  get #trail() {
    const { view } = this;
    const hasHistory = view.line && this.#showsBlame && !this.#run.about.pair;
    return (
      this.#ask.followed(view) ??
      this.#ask.found(view) ??
      (hasHistory ? this.#ask.history(view) : null)
    );
  }

  get #isNear() {
    const { near, whole } = this.view;
    return near || (!whole && (this.#ask.flow(this.view)?.nodes.length ?? 0) > MOST_BLOCKS);
  }

  /** Returns the sides on which to look for a line. Two runs each keep to their own. @param {number} line @returns {import("./comparison.js").Which[]} */
  #sidesLike(line) {
    return !this.#run.about.pair ? ["now", "old"] : line < 0 ? ["old"] : ["now"];
  }

  #read() {
    const { view, fault } = readAddress(this.#run);
    if (view.step < 0) {
      const entries = this.#ask.listed(view).entries;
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
    const [run, view, scene] = [this.#run, this.view, this.scene];
    const followed = this.#ask.followed(view);
    const unit = this.#ask.unitOf(view.unit);
    this.pane.notePlace();
    byId("source").hidden = !(view.source && this.#source);
    byId("picture").hidden = !view.graph;
    byId("pane").hidden = view.graph;
    const content = this.#content();
    this.#shownSplit = content.split;
    showControls(view, content.split);
    showSummary(run, this.#ask.entries(view), view.unit);
    showHeading(scene);
    showSides(run, scene);
    showDetails(
      run,
      run.steps[view.step],
      unit,
      view.find ? compile(view.find, view.regex, view.matchCase) : null,
    );
    showTrail(this.#trail, view.step, (finding) => this.#goToFinding(finding));
    this.#steps.show({
      ...this.#ask.listed(view),
      sort: view.sort,
      current: view.step,
      base: view.base,
      isMarked: (index) => followed?.findings.has(index) ?? false,
    });
    (view.graph ? this.pane : this.graph).clear();
    if (view.graph) {
      const [flow, near] = [this.#ask.flow(view), this.#isNear];
      showGraphBar(run, scene, flow, this.#ask.graphed(view), near);
      this.graph.show({ ...content, flow, near, folded: listed(view.loops).map(Number) });
    } else this.pane.show(content);
    if (view.source) this.#source?.show({ scene, unit, chosen: view.from, line: view.line });
    this.#flame.show(view.step);
    this.#size.show(view.step, unit);
  }

  /** @returns {import("./pane.js").Content} */
  #content() {
    const { view, scene } = this;
    const { unfolded, wrap, line } = view;
    const [followed = null, found] = [this.#ask.followed(view), this.#ask.found(view)].map(
      (trail) => trail?.mark(scene),
    );
    return {
      comparison: scene.comparison,
      split: this.isSplit,
      unfolded,
      wrap,
      line,
      marks: [followed, found].flatMap((mark) => mark ?? []),
      followed,
      opened: listed(view.open).map((range) => range.split("-").map(Number)),
      withSource: view.source,
      blame: this.#showsBlame ? this.#ask.blame().of(scene) : null,
    };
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
    const at = isGlobal ? "" : this.#ask.values().identify(this.scene, mention);
    if (at === null) {
      this.#say(`The page has no history of the values in this text. Search for ${name} instead.`);
      return;
    }
    const scope = isGlobal ? "" : this.#run.about.units[this.scene.comparison[which].units[index]];
    const again = name === this.view.value && scope === this.view.in && at === this.view.at;
    this.update(again ? NO_VALUE : { value: name, in: scope, at });
  }

  /** @param {number} index */
  #goToHit(index) {
    this.update({ step: index });
    const trail = this.#trail;
    if (trail) this.shown.goToHit(trail.mark(this.scene), 1, true);
  }

  /** @param {import("./search.js").Finding} finding */
  #goToFinding({ step, line }) {
    if (line === undefined) this.#goToHit(step.index);
    else this.#goToLine(step.index, line);
  }

  /** Goes to the step that last changed a line, and to that line. @param {number} step @param {number} line */
  #trace(step, line) {
    const from = this.scene;
    const to = this.#ask.scene({ ...this.view, step, base: -1 });
    this.#goToLine(step, carry(this.#run, from, line, to, this.#sidesLike(line)));
  }

  /** @param {number} step @param {number} line */
  #goToLine(step, line) {
    this.update({ step, base: -1, line });
    if (line) this.shown.revealLine(line);
  }

  /** @param {string} message */
  #say(message) {
    byId("caveat").textContent = message;
  }

  /** @param {boolean} isNew */
  #save(isNew) {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    writeAddress(this.#run, { ...this.view, top: this.shown.place }, isNew);
  }

  #saveSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#save(false), ADDRESS_DELAY);
  }
}
