// Nests the blocks of a graph in their loops, and orders them so that only loops lead back.

/** @typedef {import("./flow.js").Node} Node */
/** @typedef {import("./flow.js").Edge} Edge */

/**
 * A loop, or with no header the whole graph.
 * @typedef {object} Loop
 * @property {Node | null} header
 * @property {Loop | null} outer
 * @property {(Node | Loop)[]} items Its own blocks and the loops right inside it, in order.
 */

/** @param {Node | Loop} item @returns {item is Loop} */
export const isLoop = (item) => "items" in item;

/** @param {Node | Loop} item @returns {Node[]} */
export const nodesOf = (item) => (isLoop(item) ? item.items.flatMap(nodesOf) : [item]);

/** The loops are those after the step. @param {Node[]} nodes The entry first. @returns {Loop} */
export function nest(nodes) {
  const survives = nodes.some(({ change }) => change !== "removed");
  const counts = (/** @type {Node | Edge} */ own) => !survives || own.change !== "removed";
  const live = nodes.filter(counts);
  const { entered, left } = walk(live, (node) => node.ways.filter(counts).map(({ to }) => to));
  const isUnder = (/** @type {Node} */ node, /** @type {Node} */ top) =>
    Number(entered.get(top)) <= Number(entered.get(node)) &&
    Number(left.get(node)) <= Number(left.get(top));

  /** @type {Loop} */
  const whole = { header: null, outer: null, items: [] };
  /** @type {Map<Node, Loop>} The innermost loop of each block. */
  const homes = new Map();
  const loops = [];
  for (const header of [...entered.keys()].reverse()) {
    const body = bodyOf(
      header,
      counts,
      (node) => isUnder(node, header),
      (node) => isUnder(node, live[0]),
    );
    if (!body.size) continue;
    /** @type {Loop} */
    const loop = { header, outer: whole, items: [] };
    for (const node of body) {
      const inner = homes.get(node);
      if (!inner) homes.set(node, loop);
      else if (inner.outer === whole && inner !== loop) inner.outer = loop;
    }
    loops.push(loop);
  }
  for (const node of live) if (!homes.has(node)) homes.set(node, whole);
  for (const node of nodes) if (!homes.has(node)) houseRemoved(node, homes, whole);

  const pathOf = (/** @type {Node} */ node) => [...chainOf(homes.get(node) ?? whole), node];
  /** @type {Map<Loop, {from: Node | Loop, to: Node | Loop, counts: boolean}[]>} */
  const links = new Map([whole, ...loops].map((loop) => [loop, []]));
  for (const node of nodes) {
    const path = pathOf(node);
    for (let depth = path.length - 1; depth > 0; depth--) {
      const item = path[depth];
      if (isLoop(item) && item.header !== node) break;
      /** @type {Loop} */ (path[depth - 1]).items.push(item);
    }
    for (const edge of node.ways) {
      const other = pathOf(edge.to);
      const depth = path.findIndex((item, i) => item !== other[i]);
      if (depth < 0 || (counts(edge) && isUnder(node, edge.to))) continue;
      const link = { from: path[depth], to: other[depth], counts: counts(edge) };
      links.get(/** @type {Loop} */ (path[depth - 1]))?.push(link);
    }
  }
  for (const [loop, own] of links) order(loop, own);
  return whole;
}

/** Returns a loop and those around it, the outermost first. @param {Loop} loop @returns {Loop[]} */
const chainOf = (loop) => (loop.outer ? [...chainOf(loop.outer), loop] : [loop]);

/**
 * Returns the blocks of the loop that a block heads. A cycle with a second way in is no loop.
 * @param {Node} header @param {(edge: Edge) => boolean} counts
 * @param {(node: Node) => boolean} isBelow @param {(node: Node) => boolean} isReached
 */
function bodyOf(header, counts, isBelow, isReached) {
  const sourcesOf = (/** @type {Node} */ node) =>
    node.sources.filter(counts).map(({ from }) => from);
  const body = new Set(sourcesOf(header).filter(isBelow));
  for (const node of body) {
    for (const source of node === header ? [] : sourcesOf(node)) {
      if (isBelow(source)) body.add(source);
      else if (isReached(source)) return new Set();
    }
  }
  return body;
}

/**
 * Puts a removed block, and those that hang together with it, in the loop around all their neighbours.
 * @param {Node} first @param {Map<Node, Loop>} homes @param {Loop} whole
 */
function houseRemoved(first, homes, whole) {
  const group = new Set([first]);
  /** @type {Loop[] | undefined} */
  let common;
  for (const node of group) {
    for (const other of [...node.ways, ...node.sources].flatMap(({ from, to }) => [from, to])) {
      const home = homes.get(other);
      if (home) common = chainOf(home).filter((loop) => !common || common.includes(loop));
      else group.add(other);
    }
  }
  for (const node of group) homes.set(node, common?.at(-1) ?? whole);
}

/**
 * Sorts a loop's items along its edges. A removed edge has a say only if it closes no cycle.
 * @param {Loop} loop @param {{from: Node | Loop, to: Node | Loop, counts: boolean}[]} links
 */
function order(loop, links) {
  /** @type {Map<Node | Loop, (Node | Loop)[]>} */
  const ways = new Map(loop.items.map((item) => [item, []]));
  const next = (/** @type {Node | Loop} */ item) => ways.get(item) ?? [];
  const leadsTo = (/** @type {Node | Loop} */ start, /** @type {Node | Loop} */ goal) => {
    const seen = new Set([start]);
    for (const item of seen) for (const to of next(item)) seen.add(to);
    return seen.has(goal);
  };
  for (const { from, to, counts } of links) if (counts) next(from).push(to);
  for (const { from, to, counts } of links) {
    if (!counts && to !== loop.header && !leadsTo(to, from)) next(from).push(to);
  }
  const { left } = walk(loop.items.toReversed(), (item) => next(item).toReversed());
  loop.items = [...left.keys()].reverse();
}

/**
 * Searches depth first, and returns when it entered and left each item. A function may have too
 * many blocks for a recursion.
 * @template T
 * @param {T[]} roots @param {(item: T) => T[]} next
 */
function walk(roots, next) {
  /** @type {Map<T, number>} */
  const entered = new Map();
  /** @type {Map<T, number>} */
  const left = new Map();
  const stack = roots.toReversed().map((item) => ({ item, isLeaving: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { item, isLeaving } = top;
    if (isLeaving) left.set(item, left.size);
    else if (!entered.has(item)) {
      entered.set(item, entered.size);
      stack.push({ item, isLeaving: true });
      for (const to of next(item).toReversed()) stack.push({ item: to, isLeaving: false });
    }
  }
  return { entered, left };
}
