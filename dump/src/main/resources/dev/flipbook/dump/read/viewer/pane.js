// The pane that shows the IR and its differences.

import { byId, colour, element, plural, surface, typed } from "./dom.js";
import { layOut } from "./rows.js";
import { editedTokens, nameOf, tokenize } from "./syntax.js";
import { VirtualList } from "./virtual-list.js";

/** @typedef {import("./comparison.js").Comparison} Comparison */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./search.js").Search} Search */

/**
 * @typedef {object} Content
 * @property {Comparison} comparison
 * @property {boolean} split
 * @property {boolean} unfolded
 * @property {Search[]} searches Their matches are marked, and never folded away.
 */

const ROW_HEIGHT = 20;
const CHARACTER_WIDTH = 7.3;
const GUTTER_WIDTH = 90;

/** How many rows stay above the one that a jump goes to. */
const LEAD = 4;

export class Pane {
  list = new VirtualList(byId("diff"), ROW_HEIGHT, (index) => this.#row(this.#rows[index]));
  /** @type {Row[]} */
  #rows = [];
  /** @type {number[][]} The ranges of lines whose folds were opened. */
  #opened = [];
  /**
   * The line that the reader last scrolled to the top. Only scrolling moves it, so flipping through
   * a short diff and back returns to the same place.
   * @type {{id: number, index: number, unit: number, fraction: number} | null}
   */
  #anchor = null;
  #placedAt = 0;
  #run;
  #content;

  /** @param {Run} run @param {Content} content @param {(name: string, unit: number) => void} follow */
  constructor(run, content, follow) {
    this.#run = run;
    this.#content = content;
    const box = this.list.box;
    box.addEventListener("scroll", () => {
      box.style.setProperty("--shift", `${-box.scrollLeft}px`);
      this.#noteScrolling();
    });
    box.addEventListener("click", ({ target }) => {
      const data = target instanceof HTMLElement ? target.dataset : {};
      if (data.name && getSelection()?.isCollapsed) follow(data.name, Number(data.unit));
    });
    byId("map").addEventListener("click", (event) => {
      const rows = Math.max(this.#rows.length, this.list.rowsInSight);
      this.list.scrollTo((event.offsetY / box.clientHeight) * rows - LEAD);
    });
    new ResizeObserver(() => this.#drawMap()).observe(box);
  }

  /** @param {Content} content */
  show(content) {
    this.#noteScrolling();
    if (content.comparison !== this.#content.comparison) this.#opened = [];
    this.#content = content;
    this.#layOut();
    this.list.scrollTo(this.#anchoredRow());
    this.#placedAt = this.list.box.scrollTop;
  }

  /** @param {1 | -1} direction */
  goToChange(direction) {
    const rows = this.#rows;
    const from = this.list.top ? this.list.top + LEAD : Math.min(LEAD, rows.length);
    for (let i = from + direction; i >= 0 && i < rows.length; i += direction) {
      if (rows[i].kind === "edit" && rows[i - 1]?.kind !== "edit") {
        this.list.scrollTo(i - LEAD);
        return;
      }
    }
  }

  /**
   * Brings the first changed line that a search hits into sight, or failing that any line.
   * @param {Search} search
   */
  goToHit(search) {
    const { old, now } = this.#content.comparison;
    const hit = (/** @type {Row} */ row) =>
      (row.old >= 0 && search.hits(old.lines[row.old], old.units[row.old])) ||
      (row.now >= 0 && search.hits(now.lines[row.now], now.units[row.now]));
    const edited = this.#rows.findIndex((row) => row.kind === "edit" && hit(row));
    this.list.reveal(edited >= 0 ? edited : this.#rows.findIndex(hit));
  }

  /** Returns the values in sight, those on changed lines first. */
  valuesInSight() {
    const { top, bottom } = this.list.box.getBoundingClientRect();
    const found = [".removed [data-name], .added [data-name]", "[data-name]"]
      .flatMap((selector) => [...this.list.box.querySelectorAll(selector)])
      .filter((token) => token instanceof HTMLElement)
      .filter((token) => {
        const place = token.getBoundingClientRect();
        return place.top >= top && place.bottom <= bottom;
      })
      .map(({ dataset }) => ({ name: dataset.name ?? "", unit: Number(dataset.unit) }));
    return [...new Map(found.map((value) => [`${value.unit} ${value.name}`, value])).values()];
  }

  get #isSplit() {
    return this.#content.split && this.#content.comparison.edits.length > 0;
  }

  #layOut() {
    const { comparison, unfolded, searches } = this.#content;
    const { old, now, edits } = comparison;
    this.#rows = layOut(comparison, {
      split: this.#isSplit,
      line: (id) => this.#run.line(id),
      isShown: (index) =>
        unfolded ||
        !edits.length ||
        this.#opened.some(([from, to]) => index >= from && index < to) ||
        searches.some((search) => search.hits(now.lines[index], now.units[index])),
    });
    let widest = 0;
    for (const row of this.#rows) {
      if (row.old >= 0) widest = Math.max(widest, this.#run.width(old.lines[row.old]));
      if (row.now >= 0) widest = Math.max(widest, this.#run.width(now.lines[row.now]));
    }
    const box = this.list.box;
    const room = box.clientWidth / (this.#isSplit ? 2 : 1) - GUTTER_WIDTH;
    box.style.setProperty(
      "--digits",
      `${String(Math.max(old.lines.length, now.lines.length)).length}`,
    );
    this.list.reset(this.#rows.length, Math.max(0, Math.ceil(widest * CHARACTER_WIDTH - room)));
    this.#drawMap();
  }

  #noteScrolling() {
    const scrolled = this.list.box.scrollTop;
    if (scrolled === this.#placedAt) return;
    this.#placedAt = scrolled;
    const { lines, units } = this.#content.comparison.now;
    let top = this.list.top;
    while (top < this.#rows.length && this.#rows[top].now < 0) top++;
    const index = this.#rows[top]?.now;
    this.#anchor =
      scrolled > 0 && index !== undefined
        ? { id: lines[index], index, unit: units[index], fraction: scrolled / ROW_HEIGHT - top }
        : null;
  }

  #anchoredRow() {
    const anchor = this.#anchor;
    const { old, now } = this.#content.comparison;
    if (!anchor || !(now.units.includes(anchor.unit) || old.units.includes(anchor.unit))) return 0;
    const side = !now.lines.includes(anchor.id) && old.lines.includes(anchor.id) ? "old" : "now";
    const found = this.#content.comparison[side].lines.indexOf(anchor.id);
    const index = found < 0 ? anchor.index : found;
    return (
      this.#rows.findLastIndex((row) => row[side] >= 0 && row[side] <= index) + anchor.fraction
    );
  }

  /** @param {Row} row */
  #row(row) {
    if (row.kind === "fold") return this.#fold(row);
    if (this.#isSplit) {
      const sides = [this.#side(row, "old", [row.old]), this.#side(row, "now", [row.now])];
      return element("div", "row", ...sides);
    }
    const numbers = this.#content.comparison.edits.length ? [row.old, row.now] : [row.now];
    return element("div", "row", this.#side(row, row.now < 0 ? "old" : "now", numbers));
  }

  /** @param {Row} row */
  #fold({ now, length = 0 }) {
    const next = this.#run.about.units[this.#content.comparison.now.units[now + length]] ?? "";
    const fold = element(
      "div",
      "row fold",
      `↕ ${plural(length, "unchanged line")}`,
      element("b", "", next),
    );
    fold.addEventListener("click", () => {
      const place = this.list.box.scrollTop / ROW_HEIGHT;
      this.#opened.push([now, now + length]);
      this.#layOut();
      this.list.scrollTo(place);
    });
    return fold;
  }

  /** @param {Row} row @param {"old" | "now"} which @param {number[]} numbers */
  #side(row, which, numbers) {
    if (row[which] < 0) return element("div", "side absent");
    const isOld = which === "old";
    const edited = row.kind === "edit";
    const other = isOld ? "now" : "old";
    const twin = edited ? (row.twin ?? row[other]) : -1;
    const { lines, units } = this.#content.comparison[which];
    const twinText = twin < 0 ? "" : this.#run.line(this.#content.comparison[other].lines[twin]);
    return element(
      "div",
      `side ${edited ? (isOld ? "removed" : "added") : ""}`,
      ...numbers.map((index) => element("span", "gutter", index < 0 ? "" : String(index + 1))),
      element("span", "sign", edited ? (isOld ? "−" : "+") : ""),
      this.#code(lines[row[which]], units[row[which]], twinText, isOld),
    );
  }

  /** @param {number} id @param {number} unit @param {string} twin @param {boolean} isOld */
  #code(id, unit, twin, isOld) {
    const line = this.#run.line(id);
    const tokens = tokenize(line);
    const edited = editedTokens(tokens, twin, isOld);
    const hits = this.#content.searches
      .filter((search) => search.hits(id, unit))
      .flatMap((search) => [...line.matchAll(new RegExp(search.pattern, "g"))]);
    const code = element("span", "code");
    let end = 0;
    tokens.forEach((token, i) => {
      const start = end;
      end += token.text.length;
      const span = element("span", token.kind, token.text);
      span.classList.toggle("edit", edited.has(i));
      span.classList.toggle(
        "hit",
        hits.some((hit) => hit.index < end && hit.index + hit[0].length > start),
      );
      const name = nameOf(token, line);
      if (name) Object.assign(span.dataset, { name, unit });
      code.append(span);
    });
    return code;
  }

  #drawMap() {
    const { pen, width, height } = surface(typed("map", HTMLCanvasElement));
    const scale = Math.min(ROW_HEIGHT, height / this.#rows.length);
    for (const [side, shade, x] of /** @type {const} */ ([
      ["old", "removed", 1],
      ["now", "added", width / 2],
    ])) {
      pen.fillStyle = colour(shade);
      let drawnTo = -1;
      this.#rows.forEach((row, i) => {
        if (row.kind !== "edit" || row[side] < 0 || (i + 1) * scale <= drawnTo) return;
        drawnTo = i * scale + Math.max(2, scale);
        pen.fillRect(x, Math.floor(i * scale), width / 2 - 1, Math.ceil(Math.max(2, scale)));
      });
    }
  }
}
