// Time, with groups above their passes and passes above their children. The steps lie end to end,
// so the gaps in which instruments ran take no room.

import { byId, colour, duration, surface, typed } from "./dom.js";
import { label } from "./model.js";

/** @typedef {import("./model.js").Step} Step */
/** @typedef {{name: string, start: number, nanos: number, depth: number, step: Step, isGroup: boolean}} Frame */
/** @typedef {{end: number, depth: number, groups: Frame[]}} Track */

const TALLEST_ROW = 20;
const SHORTEST_LABELLED = 11;

export class FlameChart {
  #canvas = typed("flame", HTMLCanvasElement);
  #frames;
  #total;
  #depth;
  #from = 0;
  #span;
  #current = -1;

  /** @param {Step[]} steps @param {(index: number) => void} choose */
  constructor(steps, choose) {
    this.#frames = frames(steps);
    this.#total = this.#frames.reduce(
      (most, frame) => Math.max(most, frame.start + frame.nanos),
      0,
    );
    this.#depth = this.#frames.reduce((most, frame) => Math.max(most, frame.depth + 1), 1);
    this.#span = this.#total;
    byId("time-figure").hidden = this.#total === 0;
    this.#describe(undefined);
    this.#canvas.addEventListener("mousemove", (event) => this.#describe(this.#frameAt(event)));
    this.#canvas.addEventListener("mouseleave", () => this.#describe(undefined));
    this.#canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    this.#canvas.addEventListener("click", (event) => {
      const frame = this.#frameAt(event);
      if (frame) choose(frame.step.index);
    });
    new ResizeObserver(() => this.show(this.#current)).observe(this.#canvas);
  }

  /** @param {number} current */
  show(current) {
    this.#current = current;
    const { pen, width } = surface(this.#canvas);
    const [accent, changed, quiet, failed, text, page] = [
      "accent",
      "accent-soft",
      "rule",
      "removed-word",
      "text",
      "page",
    ].map(colour);
    const row = this.#rowHeight;
    pen.font = `11px ${getComputedStyle(this.#canvas).fontFamily}`;
    pen.textBaseline = "middle";
    /** @type {number[]} */
    const drawnTo = [];
    for (const { name, start, nanos, depth, step, isGroup } of this.#frames) {
      const left = Math.max(0, ((start - this.#from) / this.#span) * width);
      const right = Math.min(width, ((start + nanos - this.#from) / this.#span) * width);
      const chosen = !isGroup && step.index === current;
      if (right < left || (!chosen && right <= (drawnTo[depth] ?? 0))) continue;
      const size = Math.max(chosen ? 2 : 1, right - left - 1);
      drawnTo[depth] = left + size;
      const shade = isGroup ? quiet : step.failure ? failed : step.exact.changed ? changed : quiet;
      pen.fillStyle = chosen ? accent : shade;
      pen.beginPath();
      pen.roundRect(left, depth * row, size, Math.max(1, row - 1), 2);
      pen.fill();
      if (size > 24 && row >= SHORTEST_LABELLED) {
        pen.save();
        pen.clip();
        pen.fillStyle = chosen ? page : text;
        pen.fillText(name, left + 4, (depth + 0.5) * row);
        pen.restore();
      }
    }
  }

  get #rowHeight() {
    return Math.min(TALLEST_ROW, this.#canvas.clientHeight / this.#depth);
  }

  /** @param {MouseEvent} event */
  #timeAt(event) {
    return this.#from + (event.offsetX / this.#canvas.clientWidth) * this.#span;
  }

  /** @param {MouseEvent} event */
  #frameAt(event) {
    const time = this.#timeAt(event);
    const depth = Math.floor(event.offsetY / this.#rowHeight);
    return this.#frames.find(
      (f) => f.depth === depth && time >= f.start && time < f.start + f.nanos,
    );
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const time = this.#timeAt(event);
    const span = Math.min(this.#total, Math.max(1000, this.#span * 1.003 ** event.deltaY));
    const from = time - ((time - this.#from) * span) / this.#span + (event.deltaX * span) / 1000;
    this.#from = Math.max(0, Math.min(this.#total - span, from));
    this.#span = span;
    this.show(this.#current);
  }

  /** @param {Frame | undefined} frame */
  #describe(frame) {
    byId("time-caption").textContent = frame
      ? `${frame.isGroup ? frame.name : label(frame.step)} · ${duration(frame.nanos)} · ${((100 * frame.nanos) / this.#total).toFixed(1)}%`
      : `${duration(this.#total)} in passes · scroll to zoom`;
  }
}

/** @param {Step[]} steps */
function frames(steps) {
  /** @type {Frame[]} */
  const all = [];
  /** @type {Track} */
  const top = { end: 0, depth: 0, groups: [] };
  /** @type {Map<number | undefined, Track>} Where the children of each step go. */
  const tracks = new Map();
  for (const step of steps) {
    const { nanos, groups = [] } = step;
    if (nanos === undefined) continue;
    const track = tracks.get(step.parent) ?? top;
    const start = track.end;
    groups.forEach((name, level) => {
      if (track.groups[level]?.name !== name) {
        track.groups.length = level;
        track.groups.push({
          name,
          start,
          nanos: 0,
          depth: track.depth + level,
          step,
          isGroup: true,
        });
        all.push(track.groups[level]);
      }
      track.groups[level].nanos += nanos;
    });
    track.groups.length = groups.length;
    const depth = track.depth + groups.length;
    all.push({ name: step.pass, start, nanos, depth, step, isGroup: false });
    tracks.set(step.number, { end: start, depth: depth + 1, groups: [] });
    track.end += nanos;
  }
  return all;
}
