// Arranges what is right inside one loop: boxes in layers, upright lanes for the wires that pass a
// layer, and level tracks in the gaps between layers.

/** @typedef {import("./layout.js").Port} Port */
/** @typedef {import("./layout.js").Wire} Wire */
/** @typedef {import("./outline.js").Box} Box */
/** @typedef {{wire: Wire, points: number[][]}} Stroke */

/**
 * A box or a lane. It has one x in all of its layers.
 * @typedef {object} Column
 * @property {Box | null} box
 * @property {number} top Its first layer. Layer 0 and the last hold only lanes, in and out of the loop.
 * @property {number} bottom
 * @property {number} width
 * @property {number} x
 * @property {number} spine Where a block that it leads to is best entered.
 * @property {number} rank Its place in the layer that was last ordered.
 * @property {boolean} isBack
 * @property {Link[]} links Those that lead down into it.
 * @property {Column[]} lefts Its neighbours on that side.
 */

/** @typedef {{column: Column, x: number, side: number}} End */

/** A stretch of a wire, in the gap below a layer. @typedef {{wire: Wire, gap: number, from: End, to: End}} Link */

const [BOX_GAP, LANE_GAP, BESIDE_BOX] = [32, 12, 18];
const [TRACK_GAP, ABOVE_TRACKS, BELOW_TRACKS] = [8, 17, 15];
const [LOOP_MARGIN, LOOP_TITLE] = [14, 8];

/**
 * Places a loop's children within it, gives it its size, ports and inlets, and returns the strokes
 * of the wires in it.
 * @param {Box} loop @param {Map<Box, Port[]>} ports @param {Map<Box, Map<Wire, number>>} inlets
 * @param {boolean} isWhole
 */
export function arrange(loop, ports, inlets, isWhole) {
  const { columns, links, lanes, entries, exits, depth } = connect(loop, ports, inlets);
  orderLayers(columns, depth);
  const margin = isWhole ? 0 : LOOP_MARGIN;
  loop.width = placeColumns(columns, margin);
  columns.filter(isPlain).forEach(untangle);
  const { tops, bottoms, tracks } = placeLayers(columns, links, depth, isWhole ? 0 : LOOP_TITLE);
  loop.height = bottoms[depth];
  for (const { box, x, top } of columns) if (box) [box.x, box.y] = [x, tops[top]];
  for (const [wire, lane] of entries) inlets.get(loop)?.set(wire, lane.x);
  for (const [wire, { x }] of exits) ports.get(loop)?.push({ wire, x, side: x / loop.width });

  /** @type {Stroke[]} */
  const strokes = links.map((link) => {
    const { wire, gap, from, to } = link;
    const [source, target] = [from.column, to.column];
    const start = source.box
      ? source.box.y + source.box.height
      : source.isBack
        ? tops[gap + 1]
        : bottoms[gap];
    const end = target.isBack ? bottoms[gap] : tops[gap + 1];
    const [left, right, y] = [xOf(from), xOf(to), Number(tracks.get(link))];
    const bends =
      left === right
        ? []
        : [
            [left, y],
            [right, y],
          ];
    return { wire, points: [[left, start], ...bends, [right, end]] };
  });
  for (const { wire, lane } of lanes) {
    strokes.push({
      wire,
      points: [
        [lane.x, tops[lane.top]],
        [lane.x, bottoms[lane.bottom]],
      ],
    });
  }
  return strokes;
}

/** @param {End} end */
const xOf = ({ column, x }) => column.x + x;

/** @param {Box | null} box @param {number} top @param {number} bottom @returns {Column} */
function column(box, top, bottom, isBack = false) {
  const width = box?.width ?? 0;
  return {
    box,
    top,
    bottom,
    width,
    x: Number.NaN,
    spine: 0,
    rank: 0,
    isBack,
    links: [],
    lefts: [],
  };
}

/**
 * Puts each box one layer below the lowest that leads to it, and gives the wires their lanes.
 * @param {Box} loop @param {Map<Box, Port[]>} ports @param {Map<Box, Map<Wire, number>>} inlets
 */
function connect(loop, ports, inlets) {
  const boxes = loop.children.map((box) => column(box, 1, 1));
  const indices = new Map(boxes.map((own, index) => [own, index]));
  /** @type {Map<Wire, {target?: End, down: End[], up: End[]}>} */
  const routes = new Map();
  const routeOf = (/** @type {Wire} */ wire) => {
    const route = routes.get(wire) ?? { down: [], up: [] };
    routes.set(wire, route);
    return route;
  };
  loop.children.forEach((box, i) => {
    for (const [wire, x] of inlets.get(box) ?? [])
      routeOf(wire).target = { column: boxes[i], x, side: 0 };
  });
  let depth = 0;
  loop.children.forEach((box, i) => {
    const source = boxes[i];
    source.bottom = source.top;
    depth = Math.max(depth, source.top + 1);
    for (const { wire, x, side } of ports.get(box) ?? []) {
      const route = routeOf(wire);
      const target = route.target?.column;
      const leadsUp = target && Number(indices.get(target)) <= i;
      (leadsUp ? route.up : route.down).push({ column: source, x, side });
      if (target && !leadsUp) target.top = Math.max(target.top, source.top + 1);
    }
  });

  /** @type {Link[]} */
  const links = [];
  /** @type {{wire: Wire, lane: Column}[]} */
  const lanes = [];
  /** @type {Map<Wire, Column>[]} */
  const [entries, exits] = [new Map(), new Map()];
  for (const [wire, { target, down, up }] of routes) {
    const join = (/** @type {End} */ from, /** @type {End} */ to, /** @type {number} */ gap) => {
      const link = { wire, gap, from, to };
      links.push(link);
      if (!from.column.isBack && !to.column.isBack) to.column.links.push(link);
    };
    const lay = (/** @type {number} */ top, /** @type {number} */ bottom, isBack = false) => {
      const lane = column(null, top, bottom, isBack);
      lanes.push({ wire, lane });
      return { column: lane, x: 0, side: 0.5 };
    };
    const layer = target?.column.top ?? depth + 1;
    // Two boxes that no edge leads down between may lie either way round.
    for (const from of up) if (from.column.top < layer) down.push(from);
    const back = up.filter((from) => from.column.top >= layer);
    const enters = Boolean(target && inlets.get(loop)?.has(wire));
    const top = enters ? 0 : Math.min(...down.map((from) => from.column.top + 1));
    const lane = top < layer ? lay(top, layer - 1) : null;
    for (const from of down) {
      const to = target && from.column.top + 1 === layer ? target : lane;
      if (to) join(from, to, from.column.top);
    }
    if (lane && target) join(lane, target, layer - 1);
    if (lane && (enters || !target)) (enters ? entries : exits).set(wire, lane.column);
    if (target && back.length) {
      const rise = lay(layer, Math.max(...back.map((from) => from.column.top)), true);
      for (const from of back) join(from, rise, from.column.top);
      join(rise, target, layer - 1);
    }
  }
  const columns = [...boxes, ...lanes.map(({ lane }) => lane)];
  return { columns, links, lanes, entries, exits, depth };
}

/**
 * Orders each layer by where its columns are reached from. Lanes keep their order among themselves,
 * and those that lead back lie on the left, the longest outermost.
 * @param {Column[]} columns @param {number} depth
 */
function orderLayers(columns, depth) {
  const starting = Map.groupBy(columns, ({ top }) => top);
  /** @type {Column[]} */
  let layer = [];
  for (let at = 0; at <= depth; at++) {
    const keyOf = (/** @type {Column} */ own) => {
      if (own.isBack) return -1 - (own.bottom - own.top);
      if (own.top < at) return own.rank + 0.5;
      const places = own.links
        .filter(({ gap }) => gap === at - 1)
        .map(({ from }) => from.column.rank + from.side);
      return places.length ? Math.min(...places) : layer.length + 1;
    };
    layer = [...layer.filter(({ bottom }) => bottom >= at), ...(starting.get(at) ?? [])]
      .map((own) => ({ own, key: keyOf(own) }))
      .sort((a, b) => a.key - b.key)
      .map(({ own }) => own);
    layer.forEach((own, rank) => {
      own.rank = rank;
      if (rank && own.lefts.at(-1) !== layer[rank - 1]) own.lefts.push(layer[rank - 1]);
    });
  }
}

/** @param {Column} left @param {Column} right */
const gapBetween = (left, right) =>
  left.box && right.box ? BOX_GAP : left.box || right.box ? BESIDE_BOX : LANE_GAP;

/**
 * Puts each column under the leftmost that leads to it, or as far right of that as its neighbours
 * make it go. Returns the width.
 * @param {Column[]} columns @param {number} margin
 */
function placeColumns(columns, margin) {
  const isPlaced = (/** @type {Column} */ own) => !Number.isNaN(own.x);
  const backs = columns.filter(({ isBack }) => isBack);
  const stack = columns.filter(({ isBack }) => !isBack).sort((a, b) => b.top - a.top);
  /** @type {Column[]} */
  const placed = [];
  while (stack.length) {
    const own = stack[stack.length - 1];
    const lefts = own.lefts.filter(({ isBack }) => !isBack);
    const waiting = lefts.filter((left) => !isPlaced(left));
    if (waiting.length) {
      stack.push(...waiting.reverse());
      continue;
    }
    stack.pop();
    if (isPlaced(own)) continue;
    const known = own.links.filter(({ from }) => isPlaced(from.column));
    const wishes = known.map(wishOf);
    const limits = lefts.map((left) => left.x + left.width + gapBetween(left, own));
    own.x = Math.max(wishes.length ? Math.min(...wishes) : 0, ...limits);
    // What follows a lane returns to where that came from, or each loop would shift all below it.
    if (own.box) own.spine = own.x + (isPlain(own) ? SPINE : (own.links[0]?.to.x ?? SPINE));
    else own.spine = Math.min(own.x, ...known.map(({ from }) => from.column.spine));
    placed.push(own);
  }
  // A lane that leads back keeps left of all that lies in its layers.
  for (const lane of backs.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const beside = placed.filter(({ top, bottom }) => top <= lane.bottom && bottom >= lane.top);
    lane.x = beside.reduce((x, own) => Math.min(x, own.x - gapBetween(lane, own)), Infinity);
    placed.push(lane);
  }
  const shift = margin - columns.reduce((least, { x }) => Math.min(least, x), Infinity);
  for (const own of columns) own.x += shift;
  return margin + columns.reduce((most, { x, width }) => Math.max(most, x + width), 0);
}

/** A block's first port is this far in, and so is its first inlet. */
const SPINE = 30;

/** @param {Column} own */
const isPlain = ({ box }) => box !== null && box.kind !== "loop";

/** A lane goes straight on, and boxes line up along the spine. @param {Link} link */
function wishOf({ from, to }) {
  return to.column.box ? from.column.spine - (isPlain(to.column) ? SPINE : to.x) : xOf(from);
}

/** Lets the wires enter a block in the order in which they come, from left to right. @param {Column} block */
function untangle({ links }) {
  const inlets = [...Map.groupBy(links, ({ to }) => to).values()];
  const places = inlets.map(([{ to }]) => to.x).sort((a, b) => a - b);
  const start = (/** @type {Link[]} */ shared) => Math.min(...shared.map(({ from }) => xOf(from)));
  inlets
    .sort((a, b) => start(a) - start(b))
    .forEach(([{ wire, to }], i) => {
      to.x = places[i];
      wire.tip = places[i];
    });
}

/**
 * Gives each wire a track in each gap that it crosses, and then each layer its height.
 * @param {Column[]} columns @param {Link[]} links @param {number} depth @param {number} start
 */
function placeLayers(columns, links, depth, start) {
  const heights = new Array(depth + 1).fill(0);
  heights[0] = start;
  for (const { box, top } of columns) heights[top] = Math.max(heights[top], box?.height ?? 0);
  const gaps = Map.groupBy(links, ({ gap }) => gap);
  /** @type {Map<Link, number>} */
  const tracks = new Map();
  const [tops, bottoms] = [[0], [start]];
  for (let layer = 0; layer < depth; layer++) {
    const own = gaps.get(layer) ?? [];
    const first = bottoms[layer] + (layer ? ABOVE_TRACKS : TRACK_GAP);
    let last = first;
    for (const { links: shared, track } of assignTracks(own)) {
      for (const link of shared) tracks.set(link, first + track * TRACK_GAP);
      last = Math.max(last, first + track * TRACK_GAP);
    }
    tops.push(
      own.length ? last + (layer + 1 < depth ? BELOW_TRACKS : TRACK_GAP) : bottoms[layer] + start,
    );
    bottoms.push(tops[layer + 1] + heights[layer + 1]);
  }
  return { tops, bottoms, tracks };
}

/**
 * The links that meet in one place share a track. Of two that run the same way, the one that starts
 * further along turns first, so that they do not cross.
 * @param {Link[]} links
 */
function assignTracks(links) {
  const bent = links.filter(({ from, to }) => xOf(from) !== xOf(to));
  const buses = [...Map.groupBy(bent, ({ to }) => `${xOf(to)} ${to.column.isBack}`).values()].map(
    (shared) => {
      const starts = shared.map(({ from }) => xOf(from));
      const end = xOf(shared[0].to);
      const [left, right] = [Math.min(end, ...starts), Math.max(end, ...starts)];
      const group = shared[0].to.column.isBack
        ? 0
        : shared[0].from.column.isBack
          ? 3
          : end === left
            ? 2
            : 1;
      return { links: shared, starts, end, left, right, group, track: 0 };
    },
  );
  buses.sort((a, b) => a.group - b.group || (a.group === 1 ? b.left - a.left : a.right - b.right));
  /** @type {typeof buses} */
  const ordered = [];
  for (const bus of buses) {
    // A wire must have left a spot before another comes down on it.
    const before = ordered.findIndex(({ end }) => bus.starts.some((x) => Math.abs(x - end) < 4));
    ordered.splice(before < 0 ? ordered.length : before, 0, bus);
  }
  ordered.forEach((bus, i) => {
    for (const other of ordered.slice(0, i)) {
      if (other.left <= bus.right + LANE_GAP && bus.left <= other.right + LANE_GAP)
        bus.track = Math.max(bus.track, other.track + 1);
    }
  });
  return ordered;
}
