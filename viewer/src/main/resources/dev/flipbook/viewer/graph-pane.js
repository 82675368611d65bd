// The pane that shows a function as its control-flow graph.

import { cached } from "./cached.js";
import { Camera, overlap } from "./camera.js";
import { byId, plural } from "./dom.js";
import { isTouched } from "./flow.js";
import { drawBox, drawWire } from "./graph-drawer.js";
import { layOutGraph } from "./layout.js";
import { nest } from "./loops.js";
import { LINE_HEIGHT, outline, TITLE_HEIGHT } from "./outline.js";
import { act, isHit, isMarked, isUncut, lineOf, shiftFor, valuesIn } from "./row-drawer.js";

/** @typedef {import("./outline.js").Box} Box */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./search.js").Mark} Mark */

/**
 * @typedef {object} Picture
 * @property {import("./flow.js").Flow | null} flow
 * @property {boolean} near
 * @property {number[]} folded The identities of the headers of the folded loops.
 */

/** @typedef {import("./pane.js").Content & Picture} Content */
/** @typedef {import("./pane.js").Actions & {fold: (identity: number) => void}} Actions */

const [BLOCK_WIDTH, WIDE_BLOCK_WIDTH, BLAME_WIDTH, MARGIN] = [410, 720, 104, 28];

/** Zooms. Below the first no lines are drawn, and above the second a small graph is shown whole. */
const [LEGIBLE, READABLE, COMFORTABLE] = [0.42, 0.7, 0.9];
const GLIDE_MILLIS = 180;

export class GraphPane {
  box = byId("graph");
  #world = byId("world");
  #camera = new Camera(this.box, () => {
    this.#isFree = false;
    this.#draw();
    this.#actions.moved();
  });
  /** @type {import("./layout.js").Layout | null} */
  #layout = null;
  /** @type {Map<Box, HTMLElement>} Only what is near the frame is drawn. */
  #drawn = new Map();
  #drawnWithLines = true;
  /** Whether the reader has left the camera to the page. */
  #isFree = true;
  /** @type {Map<number, number>} */
  #lefts = new Map();
  /** @type {Set<number>} The blocks that the reader has brought out, and those with all their lines. */
  #wanted = new Set();
  #expanded = new Set();
  /** The block that was last clicked or gone to. It is the one to keep still, while it is in sight. */
  #focus = -1;
  #hit = -1;
  /** Where the frame was in the window. A banner above it must not move the picture. */
  #top = 0;
  #width = 0;
  #nest = cached(nest);
  #run;
  /** @type {Content | undefined} */
  #content;
  #actions;

  /** @param {import("./model.js").Run} run @param {Actions} actions */
  constructor(run, actions) {
    this.#run = run;
    this.#actions = actions;
    this.box.addEventListener(
      "click",
      ({ target }) => target instanceof Element && this.#click(target),
    );
    new ResizeObserver(() => this.#draw()).observe(this.box);
  }

  /** Where the camera is, as an address holds it. */
  get place() {
    const [box] = this.#anchors();
    if (!box) return "";
    const [x, y] = this.#camera.placeOf(box).map(Math.round);
    return [box.nodes[0].identity, x, y, this.#camera.zoom.toFixed(3)].join("_");
  }

  set place(text) {
    const [identity, x, y, zoom] = text.split("_").map(Number);
    const box = this.#boxOf(identity);
    if (box && [x, y, zoom].every(Number.isFinite)) {
      this.#camera.zoomTo(zoom);
      this.#camera.put([box.x, box.y], [x, y]);
    } else this.#frame();
    this.#draw();
  }

  /** The first line of the block that the reader has moved to, or 0. */
  get lineInSight() {
    const row = this.#isFree ? null : this.#anchors()[0]?.nodes[0].rows[0];
    return row ? lineOf(row) : 0;
  }

  /** @param {Content} content */
  show(content) {
    const former = this.#content;
    const isSameUnit = former?.flow?.unit === content.flow?.unit;
    const isFlip = former?.comparison !== content.comparison;
    this.#camera.y += this.#top - this.box.getBoundingClientRect().top;
    // The source takes a part of the frame, and what was in the middle stays there.
    if (former && former.withSource !== content.withSource)
      this.#camera.x += (this.box.clientWidth - this.#width) / 2;
    const anchors = isSameUnit ? this.#anchors() : [];
    const places = new Map(
      anchors.map((box) => [box.nodes[0].identity, this.#camera.placeOf(box)]),
    );
    const followsValue =
      !former?.followed ||
      !this.#hits(former.followed).length ||
      this.#isHitInSight(former.followed);
    if (former?.near !== content.near) this.#wanted.clear();
    this.#content = content;
    this.#hit = -1;
    this.#layOut(content);

    const stays = (/** @type {number} */ identity) =>
      this.#boxOf(identity)?.nodes[0].identity === identity;
    const identities = [...places.keys()];
    const kept =
      identities.find((own) => stays(own) && this.#boxOf(own)?.nodes[0].change !== "removed") ??
      identities.find((own) => this.#boxOf(own));
    const box = this.#boxOf(kept ?? -1);
    if (box) this.#camera.put([box.x, box.y], places.get(kept ?? -1) ?? []);
    // A large function's neighbourhood is another picture at each step, so there is little to keep.
    const isLost =
      isFlip &&
      this.#isFree &&
      content.near &&
      this.#changes().length > 0 &&
      !this.#changesInSight();
    if (!box || isLost) this.#frame();
    this.#draw();
    if (isFlip && followsValue && content.followed && !this.#isHitInSight(content.followed)) {
      const [first] = this.#hits(content.followed);
      if (first) this.#reveal(first.box, first.row);
    }
    if (isFlip && box && !isLost) this.#glide(places);
  }

  /** Lets go of what is drawn. */
  clear() {
    this.#drawn.clear();
    byId("boxes").replaceChildren();
  }

  /** Brings a line into sight, and returns whether a block has it. @param {number} line */
  revealLine(line) {
    const box = this.#leaves().find(({ nodes }) =>
      nodes.some(({ rows }) => rows.some((row) => isMarked(row, line))),
    );
    if (box)
      this.#reveal(
        box,
        box.rows.find((row) => isMarked(row, line)),
      );
    return Boolean(box);
  }

  /** @param {1 | -1} direction */
  goToChange(direction) {
    const changes = this.#changes();
    const { sight } = this.#camera;
    const at = changes.findIndex(
      (box) => box.nodes[0].identity === this.#focus && overlap(box, sight),
    );
    const ahead =
      direction > 0
        ? changes.find(({ y }) => y >= sight.y)
        : changes.findLast(({ y }) => y < sight.y);
    const next =
      (at < 0 && ahead) ||
      changes.at((Math.max(at, direction > 0 ? -1 : 0) + direction) % changes.length);
    if (next) this.#reveal(next);
  }

  /** @param {Mark} mark @param {1 | -1} direction @param {boolean} changedFirst */
  goToHit(mark, direction, changedFirst) {
    const hits = this.#hits(mark);
    const changed = changedFirst ? hits.findIndex(({ row }) => row?.kind === "edit") : -1;
    const next =
      changed >= 0
        ? changed
        : this.#hit < 0 && direction < 0
          ? hits.length - 1
          : this.#hit + direction;
    if (!hits[next]) return false;
    this.#hit = next;
    const { box, row } = hits[next];
    this.#reveal(box, row);
    this.box.querySelector(".current")?.classList.remove("current");
    this.#drawnRow(box, row)?.classList.add("current");
    return true;
  }

  valuesInSight() {
    return valuesIn(this.box);
  }

  /** @param {number} right @param {number} down */
  scrollBy(right, down) {
    this.#camera.panBy(right, down);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#camera.zoomBy(factor);
  }

  /** Shows the whole picture. */
  fit() {
    this.#camera.zoomTo(this.#zoomThatFits());
    this.#centre({ x: 0, y: 0, width: 0, height: 0, ...this.#layout });
    this.#camera.panBy(0, 0);
  }

  /** Folds the innermost loop around the block in focus, or unfolds that box. */
  foldAtFocus() {
    const [box] = this.#anchors();
    const loop =
      box?.kind === "folded"
        ? box
        : this.#layout?.boxes.findLast(
            ({ kind, nodes }) => kind === "loop" && nodes.includes(box?.nodes[0]),
          );
    if (loop) this.#toggle(loop);
  }

  /** @param {Content} content */
  #layOut(content) {
    const { flow, near, folded, unfolded, wrap, blame, marks, line, comparison } = content;
    const isBareLabel = (/** @type {Row} */ { old, now }) =>
      this.#run
        .spans()
        .isBareLabel(now < 0 ? comparison.old.lines[old] : comparison.now.lines[now]);
    const choices = {
      near,
      folded: new Set(folded),
      wanted: this.#wanted,
      showsAllLines: (/** @type {import("./flow.js").Node} */ node) =>
        unfolded || this.#expanded.has(node.identity),
      isSought: (/** @type {Row} */ row) =>
        isMarked(row, line) || marks.some((mark) => isHit(row, mark)),
      isBareLabel,
      width: (wrap ? WIDE_BLOCK_WIDTH : BLOCK_WIDTH) + (blame ? BLAME_WIDTH : 0),
    };
    this.#layout = flow?.nodes.length
      ? layOutGraph(outline(this.#nest(flow.nodes), choices), this.#lefts)
      : null;
    this.clear();
    const wires = this.#layout?.wires ?? [];
    // Changed edges lie on top where they cross others.
    const ordered = wires.toSorted(
      (a, b) => Number(a.edges[0].change !== "same") - Number(b.edges[0].change !== "same"),
    );
    document.getElementById("wires")?.replaceChildren(...ordered.map(drawWire));
  }

  #draw() {
    const [layout, content] = [this.#layout, this.#content];
    if (!content || !this.box.clientHeight) return;
    this.#top = this.box.getBoundingClientRect().top;
    this.#width = this.box.clientWidth;
    const { x, y, zoom, sight } = this.#camera;
    this.#world.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`;
    const withLines = zoom >= LEGIBLE;
    this.#world.style.setProperty("--zoom", withLines ? "1" : zoom.toFixed(3));
    this.box.classList.toggle("distant", !withLines);
    if (withLines !== this.#drawnWithLines) this.clear();
    this.#drawnWithLines = withLines;
    /** @type {Element[]} */
    const hits = [];
    for (const box of layout?.boxes ?? []) {
      if (!layout || this.#drawn.has(box) || !overlap(box, sight, sight.height / 4)) continue;
      const drawn = drawBox(this.#run, content, layout, box, withLines);
      this.#drawn.set(box, byId("boxes").appendChild(drawn));
      hits.push(...drawn.querySelectorAll(".code:has(.hit)"));
    }
    uncut(hits, zoom);
    for (const [box, drawn] of this.#drawn)
      drawn.classList.toggle("focus", box.kind !== "loop" && box.nodes[0].identity === this.#focus);
    const unseen = this.#changes().length - this.#changesInSight();
    byId("unseen").hidden = !unseen;
    byId("unseen").textContent = `${plural(unseen, "change")} out of sight`;
  }

  /** Lets the blocks that moved slide from where they were. @param {Map<number, number[]>} places */
  #glide(places) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches || !this.#drawnWithLines) return;
    let moved = false;
    for (const [box, drawn] of this.#drawn) {
      const was = box.kind === "block" ? places.get(box.nodes[0].identity) : undefined;
      const [x, y] = this.#camera
        .placeOf(box)
        .map((now, i) => ((was?.[i] ?? now) - now) / this.#camera.zoom);
      if (Math.abs(x) + Math.abs(y) < 1) continue;
      drawn.animate(
        { translate: [`${x}px ${y}px`, "0 0"] },
        { duration: GLIDE_MILLIS, easing: "ease-out" },
      );
      moved = true;
    }
    if (moved)
      document
        .getElementById("wires")
        ?.animate({ opacity: [0, 1] }, { duration: GLIDE_MILLIS, easing: "ease-in" });
  }

  /** Shows all of a small picture, and of a large one its first change or its entry. */
  #frame() {
    const layout = this.#layout;
    this.#isFree = true;
    if (!layout) return;
    const fits = this.#zoomThatFits();
    this.#camera.zoomTo(fits < READABLE ? COMFORTABLE : fits);
    // A dead block that was removed lies off to the side, and says little.
    const changes = fits < READABLE ? this.#changes() : [];
    const first =
      changes.find(({ nodes }) => nodes[0].change !== "removed") ?? changes[0] ?? this.#leaves()[0];
    const { width, height } = this.#camera.sight;
    /** @type {(centre: number, room: number, size: number) => number} */
    const start = (centre, room, size) =>
      size + 2 * MARGIN <= room + 1
        ? (size - room) / 2
        : Math.max(-MARGIN, Math.min(size + MARGIN - room, centre - room / 2));
    const top = Math.min(start(first.y + height / 3, height, layout.height), first.y - MARGIN);
    this.#camera.put(
      [start(first.x + first.width / 2, width, layout.width), Math.max(top, -MARGIN)],
      [0, 0],
    );
  }

  #zoomThatFits() {
    const { width = 0, height = 0 } = this.#layout ?? {};
    const { clientWidth, clientHeight } = this.box;
    return Math.min(1, clientWidth / (width + 2 * MARGIN), clientHeight / (height + 2 * MARGIN));
  }

  /** @param {import("./camera.js").Rectangle} part */
  #centre({ x, y, width, height }) {
    this.#camera.put(
      [x + width / 2, y + height / 2],
      [this.box.clientWidth / 2, this.box.clientHeight / 2],
    );
  }

  /** @param {Box} box @param {Row} [row] */
  #reveal(box, row) {
    if (this.#camera.zoom < LEGIBLE) this.#camera.zoomTo(COMFORTABLE);
    const { sight } = this.#camera;
    const part = row
      ? partOf(box, row)
      : { ...box, height: Math.min(box.height, sight.height / 2) };
    if (!isWithin(part, sight)) this.#centre(part);
    this.#focus = box.nodes[0].identity;
    this.#camera.panBy(0, 0);
    // A block may be wider than the frame.
    const token = this.#drawnRow(box, row)?.querySelector(".hit")?.getBoundingClientRect();
    const { left, right, width } = this.box.getBoundingClientRect();
    if (token && (token.left < left || token.right > right))
      this.#camera.panBy(token.left - left - width / 3, 0);
  }

  #leaves() {
    return this.#layout?.boxes.filter(({ kind }) => kind !== "loop") ?? [];
  }

  /** Returns the box that shows or hides a block. @param {number} identity */
  #boxOf(identity) {
    return this.#layout?.boxes.find(
      ({ kind, nodes }) => kind !== "loop" && nodes.some((node) => node.identity === identity),
    );
  }

  /** Returns the boxes in sight, the best one to keep still first. With none in sight, the nearest. */
  #anchors() {
    const { sight } = this.#camera;
    const distance = (/** @type {Box} */ box) =>
      box.nodes[0].identity === this.#focus && overlap(box, sight)
        ? -1
        : Math.hypot(
            box.x + box.width / 2 - sight.x - sight.width / 2,
            box.y - sight.y - sight.height / 3,
          );
    const all = this.#leaves().sort((a, b) => distance(a) - distance(b));
    const seen = all.filter((box) => overlap(box, sight));
    return seen.length ? seen : all.slice(0, 1);
  }

  #changes() {
    return this.#leaves()
      .filter(({ nodes }) => nodes.some(isTouched))
      .sort((a, b) => a.y - b.y || a.x - b.x);
  }

  #changesInSight() {
    const { sight } = this.#camera;
    return this.#changes().filter((box) => overlap(box, sight)).length;
  }

  /** A folded loop stands for the hits in it. @param {Mark} mark @returns {{box: Box, row?: Row}[]} */
  #hits(mark) {
    return this.#leaves().flatMap((box) => {
      if (box.kind === "block")
        return box.rows.filter((row) => isHit(row, mark)).map((row) => ({ box, row }));
      return box.nodes.some(({ rows }) => rows.some((row) => isHit(row, mark))) ? [{ box }] : [];
    });
  }

  /** @param {Mark} mark */
  #isHitInSight(mark) {
    const { sight } = this.#camera;
    const { left, right } = this.box.getBoundingClientRect();
    const isInFrame = (/** @type {Element} */ token) => {
      const place = token.getBoundingClientRect();
      return place.left >= left && place.right <= right && isUncut(token);
    };
    return this.#hits(mark).some(({ box, row }) => {
      if (!overlap(row ? partOf(box, row) : box, sight, -LINE_HEIGHT / 2)) return false;
      const tokens = [...(this.#drawnRow(box, row)?.querySelectorAll(".hit") ?? [])];
      return !tokens.length || tokens.some(isInFrame);
    });
  }

  /** @param {Box} box @param {Row} [row] */
  #drawnRow(box, row) {
    return row && this.#drawn.get(box)?.querySelectorAll(".row")[box.rows.indexOf(row)];
  }

  /** @param {Box} loop */
  #toggle(loop) {
    this.#focus = loop.nodes[0].identity;
    this.#actions.fold(this.#focus);
  }

  /** @param {Element} target */
  #click(target) {
    const end = this.#boxOf(Number(target.closest("[data-to]")?.getAttribute("data-to") ?? -1));
    if (end) return this.#reveal(end);
    const box = [...this.#drawn].find(([, drawn]) => drawn.contains(target))?.[0];
    if (!box || !this.#content || (box.kind === "loop" && !target.closest("button"))) return;
    this.#focus = box.nodes[0].identity;
    if (box.kind === "loop" || box.kind === "folded") this.#toggle(box);
    else if (box.kind === "block" && !this.#drawnWithLines) this.#reveal(box);
    else if (box.kind === "far" || target.closest(".fold")) {
      for (const { identity } of box.nodes)
        (box.kind === "far" ? this.#wanted : this.#expanded).add(identity);
      this.show(this.#content);
    } else if (!act(target, this.#actions, true)) this.#draw();
  }
}

/** Starts each line so late that its block has room for a hit in it. @param {Element[]} lines @param {number} zoom */
function uncut(lines, zoom) {
  const shifts = lines.map((code) => {
    const tokens = [...code.querySelectorAll(".hit")];
    return tokens.some(isUncut) ? 0 : shiftFor(tokens[0]) / zoom;
  });
  lines.forEach((code, i) => {
    if (!(shifts[i] > 0 && code instanceof HTMLElement)) return;
    code.classList.add("late");
    code.style.textIndent = `calc(var(--shift) - ${shifts[i]}px)`;
  });
}

/** @param {Box} box @param {Row} row */
const partOf = (box, row) => ({
  ...box,
  y: box.y + TITLE_HEIGHT + box.rows.indexOf(row) * LINE_HEIGHT,
  height: LINE_HEIGHT,
});

/** @param {import("./camera.js").Rectangle} part @param {import("./camera.js").Rectangle} sight */
const isWithin = (part, sight) =>
  part.x >= sight.x &&
  part.y >= sight.y &&
  part.x + part.width <= sight.x + sight.width &&
  part.y + part.height <= sight.y + sight.height;
