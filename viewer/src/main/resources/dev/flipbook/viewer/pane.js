// The pane that shows the IR and its differences.

import { anchorAt, placeOf, rowOf } from "./anchor.js";
import { drawMap } from "./change-map.js";
import { byId } from "./dom.js";
import { LazyRows } from "./lazy-rows.js";
import { act, drawRow, isHit, isUncut, lineOf, shiftFor, valuesIn } from "./row-drawer.js";
import { layOut } from "./rows.js";

/** @typedef {import("./comparison.js").Comparison} Comparison */
/** @typedef {import("./comparison.js").Which} Which */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./search.js").Mark} Mark */
/** @typedef {{name: string, which: Which, index: number}} Mention */

/**
 * @typedef {object} Content
 * @property {Comparison} comparison
 * @property {boolean} split
 * @property {boolean} unfolded
 * @property {boolean} wrap
 * @property {number} line The marked line's number; negative on the old side, 0 for none.
 * @property {Mark[]} marks What they find is never folded away.
 * @property {Mark | null} followed That of the followed value, which a flip keeps in sight.
 * @property {number[][]} opened The ranges of lines whose folds were opened.
 * @property {boolean} withSource Whether the source is shown, so that a click on a line marks it.
 * @property {import("./blame.js").Blamers | null} blame
 */

/**
 * @typedef {object} Actions
 * @property {(at: Mention) => void} follow
 * @property {(line: number) => void} mark
 * @property {(step: number, line: number) => void} trace Goes to a line as a step left it.
 * @property {(from: number, to: number) => void} unfold
 * @property {() => void} moved Hears that the reader has scrolled.
 */

const ROW_HEIGHT = 20;
const CHARACTER_WIDTH = 7.3;
const GUTTER_WIDTH = 90;
const BLAME_WIDTH = 140;
const MAP_WIDTH = 12;

/** What a side needs for its line numbers and about 36 characters of code. */
const NARROWEST_SIDE = 310;

/** How many rows stay above the one that a jump goes to. */
const LEAD = 4;

export class Pane {
  box = byId("diff");
  list = new LazyRows(this.box, ROW_HEIGHT, (index) =>
    drawRow(this.#run, this.#content, this.#rows[index]),
  );
  /** @type {Row[]} */
  #rows = [];
  /**
   * The line that the reader last scrolled to the top. Only scrolling moves it, so flipping
   * through a short diff and back returns to the same place.
   * @type {import("./anchor.js").Anchor | null}
   */
  #anchor = null;
  #placedAt = 0;
  #shifted = 0;
  #hit = -1;
  /** Whether the reader has not scrolled away from the followed value. */
  #followsValue = true;
  #run;
  #content;

  /** @param {Run} run @param {Content} content @param {Actions} actions */
  constructor(run, content, actions) {
    this.#run = run;
    this.#content = content;
    const { box } = this;
    box.addEventListener("scroll", () => {
      this.notePlace();
      actions.moved();
    });
    box.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element) || act(target, actions, this.#content.withSource)) return;
      const fold = target.closest(".fold") && this.#rows[this.list.rowOf(target)];
      if (fold) actions.unfold(fold.now, fold.now + (fold.length ?? 0));
    });
    byId("map").addEventListener("click", (event) => {
      const rows = Math.max(this.#rows.length, box.clientHeight / ROW_HEIGHT);
      this.list.scrollTo((event.offsetY / box.clientHeight) * rows - LEAD);
    });
    new ResizeObserver(() => drawMap(this.#rows, ROW_HEIGHT)).observe(box);
  }

  /** The line at the top, as an address holds it. Rows would not do, since folds come and go. */
  get place() {
    const row = this.box.scrollTop > 0 && this.#rows[Math.round(this.list.top)];
    return row ? String(lineOf(row)) : "";
  }

  set place(text) {
    this.list.scrollTo(this.#rowOf(Number(text) || 0));
    this.#placedAt = -1;
    this.notePlace();
  }

  /** The line that the reader has scrolled to, or 0. */
  get lineInSight() {
    const row = this.#anchor && this.#rows[Math.floor(this.list.top) + LEAD];
    return row ? lineOf(row) : 0;
  }

  get rows() {
    return this.#rows;
  }

  /**
   * Takes note of where the reader has scrolled to. It must be called before anything around the
   * pane changes its height, since the browser may then scroll it too.
   */
  notePlace() {
    const { scrollTop, scrollLeft, clientHeight } = this.box;
    if ((scrollTop === this.#placedAt && scrollLeft === this.#shifted) || !clientHeight) return;
    this.#shift();
    const { comparison, followed } = this.#content;
    if (scrollTop !== this.#placedAt)
      this.#anchor =
        scrollTop > 0 ? anchorAt(this.#run, comparison, this.#rows, this.list.top) : null;
    this.#placedAt = scrollTop;
    this.#followsValue =
      !followed || !this.#hits(followed).length || this.#tokensAtHand(followed).some(isUncut);
  }

  /** @param {Content} content */
  show(content) {
    const { comparison, followed, blame } = content;
    const isFlip = comparison !== this.#content.comparison;
    this.#followsValue ||= !followed || !isFlip;
    this.#hit = -1;
    const twoSided = comparison.edits.length > 0 || Boolean(blame?.ofTwoRuns);
    this.#content = { ...content, split: content.split && twoSided };
    this.#layOut();
    this.list.scrollTo(this.#anchor ? placeOf(this.#run, comparison, this.#rows, this.#anchor) : 0);
    this.#shift();
    if (isFlip && followed && this.#followsValue) {
      if (!this.#tokensAtHand(followed).length) this.list.reveal(this.#hits(followed)[0] ?? -1);
      const tokens = this.#tokensAtHand(followed);
      const latest = tokens.filter((token) => token.closest(".now"));
      this.#shiftTo(latest.length ? latest : tokens);
    }
    this.#placedAt = this.box.scrollTop;
  }

  /** Lets go of what is drawn, while the graph is shown. */
  clear() {
    this.list.reset(0, 0);
  }

  /** Brings a line into sight, and returns whether the text has it. @param {number} line */
  revealLine(line) {
    const exists =
      Math.abs(line) <= this.#content.comparison[line < 0 ? "old" : "now"].lines.length;
    if (exists) this.list.reveal(this.#rowOf(line));
    return exists;
  }

  /** @param {number} right @param {number} down */
  scrollBy(right, down) {
    this.box.scrollBy(right, down);
  }

  /** @param {1 | -1} direction */
  goToChange(direction) {
    const rows = this.#rows;
    const from = this.list.top ? Math.round(this.list.top) + LEAD : Math.min(LEAD, rows.length);
    for (let i = from + direction; i >= 0 && i < rows.length; i += direction) {
      if (rows[i].kind === "edit" && rows[i - 1]?.kind !== "edit") {
        this.list.scrollTo(i - LEAD);
        return;
      }
    }
  }

  /**
   * Goes to the next row that a mark hits, and returns whether there is one.
   * @param {Mark} mark @param {1 | -1} direction
   * @param {boolean} changedFirst Whether to start at the first changed row that it hits.
   */
  goToHit(mark, direction, changedFirst) {
    const hits = this.#hits(mark);
    const changed = changedFirst
      ? hits.find((index) => this.#rows[index].kind === "edit")
      : undefined;
    const next =
      changed ??
      (direction > 0
        ? hits.find((index) => index > this.#hit)
        : hits.findLast((index) => this.#hit < 0 || index < this.#hit));
    if (next === undefined) return false;
    this.#hit = next;
    const { box } = this.list;
    box.querySelector(".current")?.classList.remove("current");
    const row = this.list.reveal(next);
    row?.classList.add("current");
    this.#shiftTo([...(row?.querySelectorAll(".hit") ?? [])]);
    return true;
  }

  valuesInSight() {
    return valuesIn(this.box);
  }

  /** @param {Mark} mark */
  #hits(mark) {
    return this.#rows.flatMap((row, index) => (isHit(row, mark) ? [index] : []));
  }

  /** Returns what is marked in the rows in sight that a mark hits. @param {Mark} mark */
  #tokensAtHand(mark) {
    const [top, bottom] = [Math.ceil(this.list.top), Math.floor(this.list.bottom)];
    return this.#rows
      .slice(top, bottom)
      .flatMap((row, i) =>
        isHit(row, mark) ? [...this.list.row(top + i).querySelectorAll(".hit")] : [],
      );
  }

  /** Scrolls sideways to the first of some tokens, unless one is in sight. @param {Element[]} tokens */
  #shiftTo(tokens) {
    if (!tokens.length || tokens.some(isUncut)) return;
    this.box.scrollLeft += shiftFor(tokens[0]);
    this.#shift();
  }

  /** @param {number} line */
  #rowOf(line) {
    return rowOf(this.#rows, line < 0 ? "old" : "now", Math.abs(line) - 1);
  }

  #layOut() {
    const { comparison, unfolded, marks, split, wrap, line, blame, opened } = this.#content;
    const { old, now, edits, partners } = comparison;
    const marked = line < 0 ? partners.indexOf(-line - 1) : line - 1;
    this.#rows = layOut(comparison, {
      split,
      pairLines: (edit) => this.#run.marks().pairLines(comparison, edit),
      isShown: (index) =>
        unfolded ||
        !edits.length ||
        (marked >= 0 && Math.abs(index - marked) <= LEAD) ||
        opened.some(([from, to]) => index >= from && index < to) ||
        marks.some((mark) => mark("now", index).length),
    });
    let widest = 0;
    for (const row of this.#rows) {
      if (row.old >= 0) widest = Math.max(widest, this.#run.width(old.lines[row.old]));
      if (row.now >= 0) widest = Math.max(widest, this.#run.width(now.lines[row.now]));
    }
    const box = this.list.box;
    const room = box.clientWidth / (split ? 2 : 1) - GUTTER_WIDTH - (blame ? BLAME_WIDTH : 0);
    const digits = String(Math.max(old.lines.length, now.lines.length)).length;
    box.style.setProperty("--digits", `${digits}`);
    box.classList.toggle("wrap", wrap);
    box.classList.toggle("blame-one-side", Boolean(blame && !blame.ofTwoRuns));
    const overflow = wrap ? 0 : Math.max(0, Math.ceil(widest * CHARACTER_WIDTH - room));
    this.list.reset(this.#rows.length, overflow);
    drawMap(this.#rows, ROW_HEIGHT);
  }

  /** The rows stay where they are, and only their code moves sideways. */
  #shift() {
    this.#shifted = this.box.scrollLeft;
    this.box.style.setProperty("--shift", `${-this.#shifted}px`);
  }
}

/** @param {number} blamed How many sides have a gutter of blame. */
export function hasRoomForTwoSides(blamed) {
  const box = byId("pane");
  const gutter = Number.parseFloat(getComputedStyle(box).getPropertyValue("--origin"));
  // This width counts a scroll bar in, so that the answer is the same for every step.
  return box.offsetWidth >= 2 * NARROWEST_SIDE + MAP_WIDTH + blamed * gutter;
}
