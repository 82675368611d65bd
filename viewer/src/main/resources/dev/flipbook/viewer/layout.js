// Lays a graph out, a loop at a time from the inside out, so that each loop is a box of its own.
//
// General libraries take 20 s for 1,000 blocks, and move blocks far for a small change. This one
// never searches for a better order. A block stands below the block that leads to it, and the way
// for true is on the left. Edges of one kind to one block run together, as one wire.

import { arrange } from "./layers.js";

/** @typedef {import("./flow.js").Edge} Edge */
/** @typedef {import("./flow.js").Node} Node */
/** @typedef {import("./outline.js").Box} Box */

/**
 * @typedef {object} Wire
 * @property {Box} to
 * @property {Edge[]} edges They have one change, and are all guesses or none.
 * @property {boolean} isBack Whether it leads up.
 * @property {number[][][]} lines Each is a list of points.
 * @property {number} tip Where along the top of its box it ends.
 */

/**
 * Where a wire leaves a box.
 * @typedef {object} Port
 * @property {Wire} wire
 * @property {number} x
 * @property {number} side From 0 to 1. What it leads to is ordered by this.
 * @property {Edge} [edge]
 */

/** @typedef {{boxes: Box[], wires: Wire[], ports: Map<Box, Port[]>, width: number, height: number}} Layout */

/** How far a port is from the edge of its box, and from the next. */
const [INSET, PORT_GAP, TIP_GAP] = [30, 32, 14];
const ORDER = ["same", "added", "removed"];

/**
 * @param {Box} whole
 * @param {Map<number, number>} lefts By a block's identity, that of its successor on the left. It
 *   is brought up to date, so that two blocks stay put when a pass inverts their condition.
 * @returns {Layout}
 */
export function layOutGraph(whole, lefts) {
  /** @type {Map<Node, Box[]>} The boxes around each block, down to the one that shows or hides it. */
  const paths = new Map();
  /** @type {Map<Box, number>} */
  const ranks = new Map();
  const visit = (/** @type {Box[]} */ path) => {
    const box = path[path.length - 1];
    ranks.set(box, ranks.size);
    if (box.kind !== "loop") for (const node of box.nodes) paths.set(node, path);
    for (const child of box.children) visit([...path, child]);
  };
  visit([whole]);
  const boxes = [...ranks.keys()];

  /** @type {Map<string, Wire>} */
  const wires = new Map();
  /** @type {Map<Box, Port[]>} */
  const ports = new Map(boxes.map((box) => [box, []]));
  /** @type {Map<Box, Map<Wire, number>>} Where each wire enters a box. */
  const inlets = new Map(boxes.map((box) => [box, new Map()]));
  for (const [node, path] of paths) {
    const from = path[path.length - 1];
    for (const edge of node.ways) {
      const other = paths.get(edge.to) ?? [];
      const to = other[other.length - 1];
      if (from === to && from.kind !== "block") continue;
      const isBack = Number(ranks.get(to)) <= Number(ranks.get(from));
      const key = [ranks.get(to), edge.change, edge.guessed, isBack].join();
      const wire = wires.get(key) ?? { to, edges: [], isBack, lines: [], tip: 0 };
      wires.set(key, wire);
      wire.edges.push(edge);
      const own = ports.get(from) ?? [];
      if (from.kind === "block") own.push({ wire, x: 0, side: 0, edge });
      else if (!own.some((port) => port.wire === wire)) own.push({ wire, x: 0, side: 0 });
      for (const box of other) if (box === to || !path.includes(box)) inlets.get(box)?.set(wire, 0);
    }
  }

  /** @type {Map<Box, import("./layers.js").Stroke[]>} */
  const strokes = new Map();
  for (const box of boxes.toReversed()) {
    const [outs, ins] = [ports.get(box) ?? [], inlets.get(box) ?? new Map()];
    if (box.kind === "loop") strokes.set(box, arrange(box, ports, inlets, box === whole));
    else {
      placePorts(box, outs, lefts);
      placeTips(ins);
    }
  }
  for (const box of boxes) {
    for (const child of box.children) [child.x, child.y] = [child.x + box.x, child.y + box.y];
    for (const { wire, points } of strokes.get(box) ?? [])
      wire.lines.push(points.map(([x, y]) => [x + box.x, y + box.y]));
  }
  const { width, height } = whole;
  return { boxes: boxes.slice(1), wires: [...wires.values()], ports, width, height };
}

/** @param {Box} box @param {Port[]} ports @param {Map<number, number>} lefts */
function placePorts(box, ports, lefts) {
  const live = ports.filter(({ edge }) => edge?.change !== "removed");
  const isRight = (/** @type {Port} */ port) =>
    port.edge?.when ? port.edge.when === "F" : live.length === 2 && port === live[1];
  const gap = Math.min(PORT_GAP, (box.width - 2 * INSET) / ports.length);
  let [left, right] = [INSET - gap, box.width - INSET + gap];
  for (const port of ports) {
    if (isRight(port)) right -= gap;
    else left += gap;
    port.x = isRight(port) ? right : left;
    port.side = port.x / box.width;
  }
  const [first, second] = live;
  if (live.length !== 2 || !first.edge || !second.edge) return;
  const { identity } = first.edge.from;
  if (lefts.get(identity) === second.edge.to.identity)
    [first.side, second.side] = [second.side, first.side];
  else lefts.set(identity, first.edge.to.identity);
}

/** @param {Map<Wire, number>} inlets */
function placeTips(inlets) {
  const rank = (/** @type {Wire} */ wire) => ORDER.indexOf(wire.edges[0].change);
  const wires = [...inlets.keys()].sort((a, b) => rank(a) - rank(b));
  const backs = wires.filter(({ isBack }) => isBack);
  const first = INSET - TIP_GAP * Math.min(1, backs.length);
  [...backs, ...wires.filter(({ isBack }) => !isBack)].forEach((wire, i) => {
    wire.tip = first + i * TIP_GAP;
    inlets.set(wire, wire.tip);
  });
}
