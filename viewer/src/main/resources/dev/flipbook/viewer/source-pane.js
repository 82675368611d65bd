// The pane that shows the source beside the IR, with the remarks at their lines.

import { cached } from "./cached.js";
import { byId, element, plural, typed } from "./dom.js";
import { LazyRows } from "./lazy-rows.js";
import { label } from "./model.js";
import { looseRemarks, remarksOf } from "./scene.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{step?: import("./model.js").Step, by: string, message: string}} Said */
/** @typedef {{choose: (place: string) => void, go: (step: number) => void}} Actions */

/**
 * @typedef {object} Content
 * @property {Scene} scene
 * @property {number} unit
 * @property {string} chosen The source line that is followed, as `FILE:LINE`.
 * @property {number} line The marked line of the IR.
 */

const ROW_HEIGHT = 20;
const MOST_OTHER_REMARKS = 2;

export class SourcePane {
  #list = new LazyRows(byId("code"), ROW_HEIGHT, (index) => this.#row(index));
  #picker = typed("file", HTMLSelectElement);
  #file = 0;
  /** @type {Content | undefined} */
  #content;
  /** @type {{file: number, line: number}[]} The chosen line, or the marked instruction's and its calls. */
  #pointed = [];
  #usage = cached(usageOf);
  #remarks = cached(remarksByLine);
  #run;

  /** @param {Run} run @param {Actions} actions */
  constructor(run, actions) {
    this.#run = run;
    this.#picker.append(...run.places().files.map(({ name }) => new Option(name)));
    this.#picker.addEventListener("change", () => this.#open(this.#picker.selectedIndex));
    this.#list.box.addEventListener("click", ({ target }) => {
      const clicked =
        target instanceof Element ? target.closest("[data-step], [data-place]") : null;
      if (!(clicked instanceof HTMLElement) || !getSelection()?.isCollapsed) return;
      const { step, place = "" } = clicked.dataset;
      if (step) actions.go(Number(step));
      else actions.choose(place);
    });
  }

  /** @param {Content} content */
  show(content) {
    const { scene, chosen, line } = content;
    const places = this.#run.places();
    const former = this.#content;
    this.#content = content;
    const side = scene.comparison[line < 0 ? "old" : "now"];
    const marked = line ? places.chain(places.of(side)[Math.abs(line) - 1] ?? 0) : [];
    const found = places.find(chosen);
    const isNewChoice = chosen !== former?.chosen;
    this.#pointed = found && (isNewChoice || !marked.length) ? [found] : marked;
    const usage = this.#usage(this.#run, scene);
    const used = [...usage.values()];
    const changed = used.filter(({ added, removed }) => added + removed);
    const candidates = this.#pointed.length
      ? this.#pointed.slice(0, 1)
      : changed.length
        ? changed
        : used;
    // The pane stays where it is for as long as something that matters is in sight.
    const moves = !former || former.scene !== scene || former.line !== line || isNewChoice;
    const here = candidates.filter(({ file }) => file === this.#file);
    const goal =
      moves && !here.some((own) => this.#isInSight(own.line))
        ? (here[0] ?? candidates[0])
        : undefined;
    const top = this.#list.top;
    this.#open(goal?.file ?? this.#file);
    this.#list.scrollTo(goal ? this.#indexOf(goal.line) - 4 : top);
    if (line && !marked.length)
      byId("source-note").textContent = "The marked line has no location.";
  }

  get #lines() {
    return this.#run.places().files[this.#file].lines;
  }

  /** @param {number} line */
  #indexOf(line) {
    return this.#lines.findIndex(([own]) => own === line);
  }

  /** @param {number} line */
  #isInSight(line) {
    const row = this.#list.box.querySelector(`[data-number="${line}"]`)?.getBoundingClientRect();
    const { top, bottom } = this.#list.box.getBoundingClientRect();
    return Boolean(row && row.top >= top && row.bottom <= bottom);
  }

  /** @param {number} file */
  #open(file) {
    const { fault, lines } = this.#run.places().files[file];
    this.#file = file;
    this.#picker.selectedIndex = file;
    byId("source-note").textContent = fault ? `The page lacks text of this file: ${fault}.` : "";
    this.#list.box.style.setProperty("--digits", `${String(lines.at(-1)?.[0]).length}`);
    this.#list.reset(lines.length, 0);
    this.#list.scrollTo(0);
  }

  /** @param {number} index */
  #row(index) {
    const { scene, unit, chosen } = /** @type {Content} */ (this.#content);
    const places = this.#run.places();
    const [line, text] = this.#lines[index];
    const name = places.nameOf({ file: this.#file, line });
    const use = this.#usage(this.#run, scene).get(name);
    const { added = 0, removed = 0 } = use ?? {};
    const sign =
      added && removed
        ? ["±", "edited"]
        : added
          ? ["+", "plus"]
          : removed
            ? ["−", "minus"]
            : ["", ""];
    const row = element(
      "div",
      `source-line${use ? "" : " unused"}`,
      element("span", "gutter", String(line)),
      element("span", `sign ${sign[1]}`, sign[0]),
      element("span", "text", text ?? ""),
    );
    Object.assign(row.dataset, { place: name, number: line });
    const isThis = (/** @type {{file: number, line: number} | null} */ own) =>
      own?.file === this.#file && own.line === line;
    const depth = this.#pointed.findIndex(isThis);
    row.classList.toggle("chosen", isThis(places.find(chosen)));
    row.classList.toggle("pointed", depth === 0);
    if (depth > 0) row.append(element("span", "tag", "inlined here"));

    const all = this.#remarks(this.#run, unit).get(name) ?? [];
    const others = all.filter(({ step }) => step !== scene.step);
    const hidden = others.length - MOST_OTHER_REMARKS;
    const isCut = hidden > 1 && !row.matches(".chosen");
    const shown = all.filter((said) => !isCut || others.indexOf(said) < MOST_OTHER_REMARKS);
    const more = element("div", "remark other", `and ${plural(hidden, "more remark")}`);
    more.dataset.place = name;
    const follows = index === 0 || this.#lines[index - 1][0] === line - 1;
    return element(
      "div",
      follows ? "" : "after-gap",
      row,
      ...shown.map((said) => drawRemark(said, said.step === scene.step)),
      isCut ? more : "",
    );
  }
}

/** @param {Said} said @param {boolean} isCurrent */
function drawRemark({ step, by, message }, isCurrent) {
  const drawn = element(
    "div",
    isCurrent ? "remark" : "remark other",
    element("b", "", by),
    ` ${message}`,
  );
  if (step) drawn.dataset.step = String(step.index);
  drawn.title = message;
  return drawn;
}

/**
 * Returns the source lines that a scene's instructions come from, with how many of those changed.
 * @param {Run} run @param {Scene} scene
 */
function usageOf(run, { comparison: { old, now, edits } }) {
  const places = run.places();
  /** @type {Map<string, {file: number, line: number, added: number, removed: number}>} */
  const usage = new Map();
  /** @type {(ids: Iterable<number>, change?: "added" | "removed") => void} */
  const count = (ids, change) => {
    for (const id of ids) {
      for (const place of places.chain(id)) {
        const use = usage.get(places.nameOf(place)) ?? { ...place, added: 0, removed: 0 };
        usage.set(places.nameOf(place), use);
        if (change) use[change]++;
      }
    }
  };
  count(new Set(places.of(now)));
  for (const { from, to, newFrom, newTo } of edits) {
    count(places.of(old).subarray(from, to), "removed");
    count(places.of(now).subarray(newFrom, newTo), "added");
  }
  return usage;
}

/** @param {Run} run @param {number} unit */
function remarksByLine(run, unit) {
  const places = run.places();
  /** @type {(Said & {place: number})[]} */
  const all = [
    ...run.steps.flatMap((step) =>
      remarksOf(run, step, unit).map((own) => ({ ...own, step, by: label(step) })),
    ),
    ...looseRemarks(run, unit).map((own) => ({ ...own, by: own.pass })),
  ];
  return Map.groupBy(
    all.filter(({ place }) => place),
    ({ place }) => places.nameOf(places.chain(place)[0]),
  );
}
