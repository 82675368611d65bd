// The pane that shows the IR and its differences.

import { anchorAt, placeOf } from "./anchor.js";
import { drawMap } from "./change-map.js";
import { byId } from "./dom.js";
import { LazyRows } from "./lazy-rows.js";
import { drawRow, isMarked } from "./row-drawer.js";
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
 * @property {import("./blame.js").Blamers | null} blame
 */

/** @typedef {{follow: (at: Mention) => void, mark: (line: number) => void, go: (step: number) => void}} Actions */

const ROW_HEIGHT = 20;
const CHARACTER_WIDTH = 7.3;
const GUTTER_WIDTH = 90;
const BLAME_WIDTH = 140;

/** What a side needs for its line numbers and about 36 characters of code. */
const NARROWEST_SIDE = 310;

/** How many rows stay above the one that a jump goes to. */
const LEAD = 4;

export class Pane {
  list = new LazyRows(byId("diff"), ROW_HEIGHT, (index) =>
    drawRow(this.#run, this.#content, this.#rows[index]),
  );
  /** @type {Row[]} */
  #rows = [];
  /** @type {number[][]} The ranges of lines whose folds were opened. */
  #opened = [];
  /**
   * The line that the reader last scrolled to the top. Only scrolling moves it, so flipping
   * through a short diff and back returns to the same place.
   * @type {import("./anchor.js").Anchor | null}
   */
  #anchor = null;
  #placedAt = 0;
  #hit = -1;
  #run;
  #content;

  /** @param {Run} run @param {Content} content @param {Actions} actions */
  constructor(run, content, actions) {
    this.#run = run;
    this.#content = content;
    const box = this.list.box;
    box.addEventListener("scroll", () => {
      this.#shift();
      this.#noteScrolling();
    });
    box.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement)) return;
      const { line, step } = target.dataset;
      const token = target.closest("[data-name]");
      if (token instanceof HTMLElement && getSelection()?.isCollapsed)
        actions.follow(mentionOf(token));
      else if (line) actions.mark(Number(line));
      else if (step) actions.go(Number(step));
      else if (target.closest(".fold")) this.#unfold(this.#rows[this.list.rowOf(target)]);
    });
    byId("map").addEventListener("click", (event) => {
      const rows = Math.max(this.#rows.length, box.clientHeight / ROW_HEIGHT);
      this.list.scrollTo((event.offsetY / box.clientHeight) * rows - LEAD);
    });
    new ResizeObserver(() => drawMap(this.#rows, ROW_HEIGHT)).observe(box);
  }

  /** @param {Content} content */
  show(content) {
    this.#noteScrolling();
    if (content.comparison !== this.#content.comparison) this.#opened = [];
    this.#hit = -1;
    const twoSided = content.comparison.edits.length > 0 || Boolean(content.blame?.old);
    this.#content = { ...content, split: content.split && twoSided };
    this.#layOut();
    this.list.scrollTo(this.#anchor ? placeOf(content.comparison, this.#rows, this.#anchor) : 0);
    this.#placedAt = this.list.box.scrollTop;
  }

  revealMark() {
    this.list.reveal(this.#rows.findIndex((row) => isMarked(row, this.#content.line)));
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
    const hits = this.#rows.flatMap((row, index) => {
      const found = (/** @type {Which} */ which) =>
        row[which] >= 0 && mark(which, row[which]).length;
      return row.kind !== "fold" && (found("now") || found("old")) ? [index] : [];
    });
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
    const token = row?.querySelector(".hit");
    const code = token?.closest(".code");
    if (token && code) {
      const [place, room] = [token, code].map((e) => e.getBoundingClientRect());
      if (place.left < room.left || place.right > room.right) {
        box.scrollLeft += place.left - room.left - room.width / 3;
        this.#shift();
      }
    }
    return true;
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
      .map(mentionOf);
    return found.filter((own, i) => found.findIndex(({ name }) => name === own.name) === i);
  }

  /** @param {Row} fold */
  #unfold({ now, length = 0 }) {
    const place = this.list.top;
    this.#opened.push([now, now + length]);
    this.#layOut();
    this.list.scrollTo(place);
  }

  #layOut() {
    const { comparison, unfolded, marks, split, wrap, line, blame } = this.#content;
    const { old, now, edits, partners } = comparison;
    const marked = line < 0 ? partners.indexOf(-line - 1) : line - 1;
    this.#rows = layOut(comparison, {
      split,
      pairLines: (edit) => this.#run.marks().pairLines(comparison, edit),
      isShown: (index) =>
        unfolded ||
        !edits.length ||
        (marked >= 0 && Math.abs(index - marked) <= LEAD) ||
        this.#opened.some(([from, to]) => index >= from && index < to) ||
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
    box.classList.toggle("blame-one-side", Boolean(blame && !blame.old));
    const overflow = wrap ? 0 : Math.max(0, Math.ceil(widest * CHARACTER_WIDTH - room));
    this.list.reset(this.#rows.length, overflow);
    drawMap(this.#rows, ROW_HEIGHT);
  }

  #noteScrolling() {
    const scrolled = this.list.box.scrollTop;
    if (scrolled === this.#placedAt) return;
    this.#placedAt = scrolled;
    const { comparison } = this.#content;
    this.#anchor = scrolled > 0 ? anchorAt(comparison, this.#rows, this.list.top) : null;
  }

  /** The rows stay where they are, and only their code moves sideways. */
  #shift() {
    const { box } = this.list;
    box.style.setProperty("--shift", `${-box.scrollLeft}px`);
  }
}

/** @param {number} blamed How many sides have a gutter of blame. */
export function hasRoomForTwoSides(blamed) {
  const box = byId("diff");
  const gutter = Number.parseFloat(getComputedStyle(box).getPropertyValue("--origin"));
  // This width counts a scroll bar in, so that the answer is the same for every step.
  return box.offsetWidth >= 2 * NARROWEST_SIDE + blamed * gutter;
}

/** @param {HTMLElement} token @returns {Mention} */
function mentionOf({ dataset: { name = "", which, index } }) {
  return { name, which: which === "old" ? "old" : "now", index: Number(index) };
}
