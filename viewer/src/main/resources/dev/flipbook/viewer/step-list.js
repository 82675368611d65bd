// The list of steps at the side, in which groups and nested pipelines fold.

import { byId, counts, duration, element, plural, unitName } from "./dom.js";
import { occurrenceOf, ordinal } from "./model.js";
import { VirtualList } from "./virtual-list.js";

/** @typedef {import("./model.js").Step} Step */
/** @typedef {import("./scene.js").Entry} Entry */
/** @typedef {{key: string, name: string}} Holder A group, or with no name a step that has children. */
/** @typedef {{depth: number, key: string, group?: string, entry?: Entry}} Item */

/**
 * @typedef {object} Listing
 * @property {Entry[]} entries
 * @property {number} hidden How many unchanged ones are left out.
 * @property {Map<string, number> | null} totals The time of each pass, if they are grouped by that.
 * @property {string} sort Only steps that are in order can be nested.
 * @property {number} current
 * @property {number} base
 * @property {(index: number) => boolean} isMarked
 */

const ROW_HEIGHT = 28;
const INDENT = 8;

export class StepList {
  /** @type {Listing} */
  #listing = {
    entries: [],
    hidden: 0,
    totals: null,
    sort: "",
    current: -1,
    base: -1,
    isMarked: () => false,
  };
  /** @type {Item[]} */
  #items = [];
  /** @type {Set<string>} */
  #folded = new Set();
  #list = new VirtualList(byId("steps"), ROW_HEIGHT, (index) => this.#row(this.#items[index]));
  #parents;
  #slowest;
  #total;
  #choose;

  /** @param {Step[]} steps @param {(index: number, asBase: boolean) => void} choose */
  constructor(steps, choose) {
    this.#slowest = steps.reduce((most, step) => Math.max(most, step.nanos ?? 0), 0);
    this.#total = steps.filter((step) => !step.isInput).length;
    this.#choose = choose;
    const numbers = new Set(steps.map((step) => step.parent));
    this.#parents = new Map(
      steps.filter((step) => numbers.has(step.number)).map((step) => [step.number, step]),
    );
  }

  /** The steps to flip through: those that no fold hides, though a pass's total hides none. */
  get visible() {
    if (this.#listing.totals) return this.#listing.entries.map(({ step }) => step);
    return this.#items.flatMap(({ entry }) => (entry ? [entry.step] : []));
  }

  /** @param {Listing} listing */
  show(listing) {
    const { entries, hidden, sort, current } = listing;
    const isNew = entries !== this.#listing.entries;
    const isResorted = sort !== this.#listing.sort;
    // A sorted list is read from its top, and follows the current step only when that changes.
    const follows = !sort || (!isResorted && current !== this.#listing.current);
    this.#listing = listing;
    if (isNew) this.#arrange();
    const count = entries.filter(({ step }) => !step.isInput).length;
    const some = count < this.#total ? `${count.toLocaleString("en")} of ` : "";
    byId("step-count").textContent = some + plural(this.#total, "step");
    this.#list.reset(this.#items.length);
    byId("hidden").hidden = !hidden;
    byId("hidden").textContent = `${plural(hidden, "unchanged step")} hidden`;
    if (isResorted) this.#list.box.scrollTop = 0;
    this.#list.reveal(
      follows ? this.#items.findIndex(({ entry }) => entry?.step.index === current) : -1,
    );
    this.#list.box.setAttribute("aria-activedescendant", `step-${current}`);
  }

  /** @param {Step} step @returns {Holder[]} */
  #holders(step) {
    const parent = this.#parents.get(step.parent ?? -1);
    const holders = parent ? [...this.#holders(parent), { key: `${parent.index}`, name: "" }] : [];
    for (const name of step.groups ?? []) {
      holders.push({ key: `${holders.at(-1)?.key ?? ""}/${name}`, name });
    }
    return holders;
  }

  #arrange() {
    /** @type {Holder[]} */
    let open = [];
    this.#items = [];
    for (const entry of this.#listing.entries) {
      const { sort, totals } = this.#listing;
      const { pass } = entry.step;
      const holders = totals
        ? [{ key: `:${pass}`, name: pass }]
        : sort
          ? []
          : this.#holders(entry.step);
      const hidden = holders.some(({ key, name }, depth) => {
        if (name && open[depth]?.key !== key) this.#items.push({ depth, key, group: name });
        return this.#isFolded(key);
      });
      open = holders;
      if (!hidden) this.#items.push({ depth: holders.length, key: `${entry.step.index}`, entry });
    }
  }

  /** The passes, which have their totals, start folded. @param {string} key */
  #isFolded(key) {
    return this.#folded.has(key) !== key.startsWith(":");
  }

  /** @param {Item} item */
  #row({ depth, key, group, entry }) {
    const twisty = element("span", "twisty", this.#isFolded(key) ? "▸" : "▾");
    const row = entry
      ? this.#step(entry)
      : element("div", "step group", twisty, element("span", "pass", group ?? ""));
    const total = group && this.#listing.totals?.get(group);
    if (typeof total === "number") row.append(element("span", "measure", duration(total)));
    if (entry && !this.#listing.sort && this.#parents.has(entry.step.number))
      row.firstChild?.after(twisty);
    (entry ? twisty : row).addEventListener("click", (event) => {
      event.stopPropagation();
      if (!this.#folded.delete(key)) this.#folded.add(key);
      this.#arrange();
      this.#list.reset(this.#items.length);
      this.#list.draw();
    });
    row.style.paddingLeft = `${(depth + 1) * INDENT}px`;
    return row;
  }

  /** @param {Entry} entry */
  #step({ step, added, removed, changed, blindSpot, flowChanged, remarks, since }) {
    const { current, base, isMarked, sort } = this.#listing;
    const occurrence = occurrenceOf(step);
    const row = element(
      "div",
      "step",
      element("span", "ordinal", ordinal(step)),
      element("span", "pass", step.pass, element("span", "aside", occurrence)),
      unitName(step.unit),
    );
    if (isMarked(step.index)) row.append(element("span", "dot"));
    if (step.failure) row.append(element("span", "tag bad", "failed"));
    else if (step.skipped) row.append(element("span", "tag", "skipped"));
    else if (blindSpot) row.append(element("span", "tag", "unchanged?"));
    else if (changed === null && !step.isInput)
      row.append(element("span", "tag", added + removed || since ? "?" : "unknown"));
    if (remarks) row.append(icon("said", plural(remarks, "remark")));
    if (flowChanged) row.append(icon("fork", "The control flow changed"));
    const nanos = sort === "passes" ? (step.selfNanos ?? step.nanos) : step.nanos;
    const growth = added - removed;
    row.append(counts(added, removed));
    if (sort === "growth")
      row.append(
        element("span", "measure", `${growth < 0 ? "−" : growth ? "+" : ""}${Math.abs(growth)}`),
      );
    else if (sort === "time" || sort === "passes")
      row.append(element("span", "measure", nanos === undefined ? "" : duration(nanos)));
    else if (this.#slowest && !step.skipped && !step.isInput) {
      const bar = element("i", "");
      bar.style.width = `${(100 * (step.nanos ?? 0)) / this.#slowest}%`;
      row.append(element("span", "meter", bar));
    }
    row.id = `step-${step.index}`;
    row.role = "option";
    row.ariaSelected = String(step.index === current);
    row.classList.toggle("base", step.index === base);
    row.classList.toggle("quiet", changed === false);
    row.classList.toggle("skipped", Boolean(step.skipped));
    row.classList.toggle("failed", Boolean(step.failure));
    const time = step.nanos === undefined ? "" : duration(step.nanos);
    const facts = [step.pass + occurrence, step.unit, time, step.skipped, step.failure, step.note];
    row.title = facts.filter(Boolean).join("\n");
    row.addEventListener("click", (event) => this.#choose(step.index, event.shiftKey));
    return row;
  }
}

/** @param {string} name @param {string} meaning */
function icon(name, meaning) {
  return Object.assign(element("span", `icon ${name}`), {
    title: meaning,
    role: "img",
    ariaLabel: meaning,
  });
}
