// One unit's two graphs as one, with each block's own diff. The library has paired the blocks and
// the lines, so this only looks the pairs up.

import { flatten } from "./comparison.js";
import { CONDITION, GUESSED } from "./graphs.js";
import { inOrder } from "./identities.js";

/** @typedef {import("./graphs.js").Block} Block */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {"same" | "changed" | "added" | "removed"} Change */

/**
 * @typedef {object} Node
 * @property {number} identity
 * @property {string} name
 * @property {string} oldName
 * @property {Change} change
 * @property {Row[]} rows
 * @property {Edge[]} ways The edges out of it, in the order of the text.
 * @property {Edge[]} sources The edges into it.
 */

/**
 * @typedef {object} Edge
 * @property {Node} from
 * @property {Node} to
 * @property {Change} change
 * @property {"T" | "F" | ""} when
 * @property {boolean} guessed
 */

/** @typedef {{unit: number, nodes: Node[], caveat: string}} Flow The removed blocks come last. */

/** Returns the units of a scene that have a graph. @param {Run} run @param {Scene} scene */
export function unitsWithGraphs(run, { comparison: { old, now } }) {
  const pieces = [...now.pieces, ...old.pieces].filter((piece) => run.graphs().has(piece));
  return [...new Set(pieces.map((piece) => run.unitOf(piece)))];
}

/** @param {Run} run @param {Scene} scene @param {number} unit @param {boolean} exact @returns {Flow} */
export function flowOf(run, scene, unit, exact) {
  const { comparison, work } = scene;
  const [old, now] = [comparison.old, comparison.now].map((side) => graphOf(run, side, unit));
  const isKnown = old.blocks !== null && now.blocks !== null;
  const after = now.blocks ?? [];
  const before = isKnown || !after.length ? (old.blocks ?? []) : after;
  const places = new Map(before.map((block, index) => [block.identity, index]));
  const partners = after.map((block) => places.get(block.identity) ?? -1);
  const exceptions = (isKnown && work?.flows?.[unit]?.pairs) || [];
  for (let at = 0; at < exceptions.length; at += 2) partners[exceptions[at]] = exceptions[at + 1];

  const rowsOf = rowMaker(run, scene, isKnown || !after.length ? old : now, now, exact);
  const nodes = after.map((block, i) => nodeOf(before[partners[i]], block, rowsOf));
  /** @type {Node[]} */
  const oldNodes = [];
  partners.forEach((partner, i) => {
    if (partner >= 0) oldNodes[partner] = nodes[i];
  });
  before.forEach((block, i) => {
    oldNodes[i] ??= nodes[nodes.push(nodeOf(block, undefined, rowsOf)) - 1];
  });
  after.forEach((block, i) => {
    const former = new Set(before[partners[i]]?.successors.map((to) => oldNodes[to]));
    block.successors.forEach((to, order) => {
      link(nodes[i], nodes[to], former.has(nodes[to]) ? "same" : "added", block, order);
    });
  });
  before.forEach((block, i) => {
    const kept = new Set(oldNodes[i].ways.map(({ to }) => to));
    block.successors.forEach((to, order) => {
      if (!kept.has(oldNodes[to])) link(oldNodes[i], oldNodes[to], "removed", block, order);
    });
  });
  const hidden = [...before, ...after].some((block) => block.hidesEdges)
    ? " The text leaves out edges that exceptions take. Dump with -fdump-tree-all-eh or -blocks."
    : "";
  return { unit, nodes, caveat: (caveatOf(scene, isKnown, old, now) + hidden).trim() };
}

/** @typedef {ReturnType<typeof graphOf>} Graph */

/** @param {Run} run @param {import("./comparison.js").Side} side @param {number} unit */
function graphOf(run, side, unit) {
  const own = (/** @type {number} */ piece) => run.unitOf(piece) === unit;
  const found = side.pieces.findIndex((piece) => own(piece) && run.graphs().has(piece));
  const at = found < 0 ? side.pieces.findIndex(own) : found;
  return {
    side: flatten(run, side.pieces.subarray(Math.max(0, at), at + 1)),
    start: side.starts[at] ?? 0,
    blocks: at < 0 ? [] : run.graphs().blocksOf(side.pieces[at]),
  };
}

/** @param {Scene} scene @param {boolean} isKnown @param {Graph} old @param {Graph} now */
function caveatOf({ step, comparison }, isKnown, old, now) {
  if (!isKnown) return "Only one of the two texts has blocks, so no change is marked.";
  if (step.extent === "fragment")
    return "The compiler printed only this loop, so a block may be added to the picture and not to the function.";
  /** @type {(from: number, to: number, graph: Graph) => boolean} */
  const inHead = (from, to, { start, blocks }) =>
    from < to && to > start && from < start + (blocks?.[0]?.from ?? 0);
  const outside = comparison.edits.some(
    (edit) => inHead(edit.from, edit.to, old) || inHead(edit.newFrom, edit.newTo, now),
  );
  return outside ? "Lines above the first block changed too. The text shows them." : "";
}

/** @param {Node} from @param {Node} to @param {Change} change @param {Block} block @param {number} order */
function link(from, to, change, { exit }, order) {
  /** @type {Edge} */
  const edge = {
    from,
    to,
    change,
    when: exit !== CONDITION ? "" : order ? "F" : "T",
    guessed: exit === GUESSED,
  };
  from.ways.push(edge);
  to.sources.push(edge);
}

/**
 * @param {Block | undefined} old @param {Block | undefined} now
 * @param {ReturnType<typeof rowMaker>} rowsOf @returns {Node}
 */
function nodeOf(old, now, rowsOf) {
  const { identity, name } = /** @type {Block} */ (now ?? old);
  const rows = rowsOf(old, now);
  const edited = rows.some(({ kind }) => kind === "edit");
  const change = !old ? "added" : !now ? "removed" : edited ? "changed" : "same";
  return { identity, name, oldName: old?.name ?? name, change, rows, ways: [], sources: [] };
}

/**
 * Returns what makes the rows of a block. A line is unchanged only if it stayed in its block. That
 * may be so though the diff of the text calls it moved, since a whole block may move.
 * @param {Run} run @param {Scene} scene @param {Graph} old @param {Graph} now @param {boolean} exact
 */
function rowMaker(run, { comparison }, old, now, exact) {
  const { equals, oldSkipped, newSkipped } = run.identities().match(old.side, now.side, exact);
  /** @type {(graph: Graph, skipped: Uint8Array, block: Block | undefined) => number[]} */
  const linesOf = ({ side }, skipped, block) =>
    Array.from(
      { length: block ? block.to - block.from : 0 },
      (_, i) => (block?.from ?? 0) + i,
    ).filter((line) => !skipped[line] && run.width(side.lines[line]) > 0);
  return (/** @type {Block | undefined} */ before, /** @type {Block | undefined} */ after) => {
    const [olds, nows] = [linesOf(old, oldSkipped, before), linesOf(now, newSkipped, after)];
    if (old === now) return nows.map((j) => row("same", -1, now.start + j));
    const isInside = (/** @type {number} */ i) =>
      before && i >= before.from && i < before.to && !oldSkipped[i];
    const partners = inOrder(
      Int32Array.from(
        nows,
        (j) => [comparison.partners[now.start + j] - old.start, equals[j]].find(isInside) ?? -1,
      ),
    );
    /** @type {Row[]} */
    const rows = [];
    let [i, j] = [0, 0];
    for (let end = 0; end <= nows.length; end++) {
      if (partners[end] < 0) continue;
      const removed = [];
      while (i < olds.length && olds[i] !== partners[end]) removed.push(old.start + olds[i++]);
      const added = nows.slice(j, end).map((line) => now.start + line);
      for (const own of editRows(run, comparison, removed, added)) rows.push(own);
      if (end < nows.length) rows.push(row("same", old.start + olds[i++], now.start + nows[end]));
      j = end + 1;
    }
    return rows;
  };
}

/** @param {Run} run @param {Scene["comparison"]} comparison @param {number[]} removed @param {number[]} added */
function editRows(run, comparison, removed, added) {
  const [from, newFrom] = [removed[0], added[0]];
  const [to, newTo] = [removed, added].map((lines) => (lines.at(-1) ?? 0) + 1);
  const pairs =
    removed.length && added.length
      ? run.marks().pairLines(comparison, { from, to, newFrom, newTo })
      : [];
  const [twinOfOld, twinOfNew] = [0, 1].map(
    (side) => new Map(pairs.map((pair) => [pair[side], pair[1 - side]])),
  );
  return [
    ...removed.map((line) => row("edit", line, -1, twinOfOld.get(line))),
    ...added.map((line) => row("edit", -1, line, twinOfNew.get(line))),
  ];
}

/** @param {Row["kind"]} kind @param {number} old @param {number} now @returns {Row} */
const row = (kind, old, now, twin = -1) => ({ kind, old, now, twin });

/** Returns whether a step changed a block, or an edge that leaves it. @param {Node} node */
export const isTouched = ({ change, ways }) =>
  change !== "same" || ways.some((edge) => edge.change !== "same");
