// The number of lines of IR after each step.

import { byId, colour, plural, surface, typed } from "./dom.js";
import { label, leftAlone } from "./model.js";

/** @typedef {import("./model.js").Run} Run */

const MARGIN = 4;

/** How many pixels a click may miss a jump by. */
const REACH = 3;

export class SizeChart {
  #canvas = typed("size", HTMLCanvasElement);
  /** @type {number[]} */
  #sizes = [];
  #unit = Number.NaN;
  #current = -1;
  #run;

  /** @param {Run} run @param {(index: number) => void} choose */
  constructor(run, choose) {
    this.#run = run;
    this.#canvas.addEventListener("mousemove", (event) => this.#describe(this.#stepAt(event)));
    this.#canvas.addEventListener("mouseleave", () => this.#describe(this.#current));
    this.#canvas.addEventListener("click", (event) => choose(this.#stepAt(event)));
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  /** @param {number} current @param {number} unit */
  show(current, unit) {
    if (unit !== this.#unit) this.#sizes = sizes(this.#run, unit);
    this.#unit = unit;
    this.#current = current;
    this.#describe(current);
    this.#draw();
  }

  #draw() {
    const { pen, width, height } = surface(this.#canvas);
    const all = this.#sizes;
    const most = all.reduce((a, b) => Math.max(a, b), 1);
    const x = (/** @type {number} */ index) => (index / all.length) * width;
    const y = (/** @type {number} */ index) =>
      height - 1 - (all[index] / most) * (height - MARGIN - 1);
    const line = new Path2D();
    for (let i = 0; i < all.length; i++) {
      if (all[i] === all[i - 1] && i + 1 < all.length) continue;
      if (i) line.lineTo(x(i), y(i - 1));
      line.lineTo(x(i), y(i));
      line.lineTo(x(i + 1), y(i));
    }
    const area = new Path2D(line);
    area.lineTo(width, height);
    area.lineTo(0, height);
    pen.fillStyle = colour("accent-wash");
    pen.fill(area);
    pen.strokeStyle = colour("accent");
    pen.lineWidth = 1.5;
    pen.stroke(line);
    pen.fillStyle = pen.strokeStyle;
    const [markX, markY] = [x(this.#current + 0.5), y(this.#current)];
    pen.fillRect(markX - 0.5, markY, 1, height);
    pen.arc(markX, markY, MARGIN - 0.5, 0, 2 * Math.PI);
    pen.fill();
  }

  /** @param {MouseEvent} event */
  #stepAt(event) {
    const count = this.#sizes.length;
    const at = (/** @type {number} */ x) =>
      Math.max(0, Math.min(count - 1, Math.floor((x / this.#canvas.clientWidth) * count)));
    // A jump is drawn at its step's left edge, and many steps may share a pixel.
    let best = at(event.offsetX);
    let largest = 0;
    for (let i = Math.max(1, at(event.offsetX - REACH)); i <= at(event.offsetX + REACH); i++) {
      const near = Math.abs((i / count) * this.#canvas.clientWidth - event.offsetX) <= REACH;
      const jump = Math.abs(this.#sizes[i] - this.#sizes[i - 1]);
      if (near && jump > largest) [best, largest] = [i, jump];
    }
    return best;
  }

  /** @param {number} index */
  #describe(index) {
    const step = this.#run.steps[index];
    byId("size-caption").textContent = step
      ? `${plural(this.#sizes[index], "line")} after ${label(step)}${step.after < 0 && !leftAlone(step) ? ", as last recorded" : ""}`
      : "";
  }
}

/**
 * Returns the size after each step. A unit that is seen for the first time was there all along, so
 * its lines are added to the earlier sizes, and are no growth.
 * @param {Run} run @param {number} unit
 */
function sizes(run, unit) {
  /** @type {Map<number, number>} */
  let known = new Map();
  let total = 0;
  let wasWhole = false;
  const unseen = run.steps.map(() => 0);
  const totals = run.steps.map((step, index) => {
    const text = step.after < 0 ? step.before : step.after;
    if (text < 0 || step.extent === "fragment") return total;
    const now = linesByUnit(run, text, unit);
    const input = () => (step.before < 0 ? now : linesByUnit(run, step.before, unit));
    if (step.extent === "whole") {
      if (!wasWhole && known.size) unseen[index] = Math.max(0, sum(input()) - total);
      [known, total, wasWhole] = [now, sum(now), true];
      return total;
    }
    for (const [own, lines] of now) {
      const isNew = wasWhole && step.before < 0;
      const old = known.get(own) ?? (isNew ? 0 : (input().get(own) ?? 0));
      if (!wasWhole && !known.has(own)) {
        unseen[index] += old;
        total += old;
      }
      total += lines - old;
      known.set(own, lines);
    }
    return total;
  });
  for (let index = totals.length - 1, later = 0; index >= 0; later += unseen[index--]) {
    totals[index] += later;
  }
  return totals;
}

/** @param {Run} run @param {number} text @param {number} unit */
function linesByUnit(run, text, unit) {
  /** @type {Map<number, number>} */
  const lines = new Map();
  for (const piece of run.piecesOf(text, unit)) {
    lines.set(run.unitOf(piece), (lines.get(run.unitOf(piece)) ?? 0) + run.pieces.lengths[piece]);
  }
  return lines;
}

/** @param {Map<number, number>} lines */
const sum = (lines) => [...lines.values()].reduce((a, b) => a + b, 0);
