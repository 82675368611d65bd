// Decides what the picture of a graph holds: which blocks, which of their lines, and what is folded.

import { isTouched } from "./flow.js";
import { isLoop, nodesOf } from "./loops.js";

/** @typedef {import("./flow.js").Node} Node */
/** @typedef {import("./loops.js").Loop} Loop */
/** @typedef {import("./rows.js").Row} Row */

/**
 * What is drawn as one rectangle.
 * @typedef {object} Box
 * @property {"block" | "loop" | "folded" | "far"} kind The last two stand for the blocks they hide.
 * @property {Node[]} nodes A loop's header comes first.
 * @property {Box[]} children
 * @property {Row[]} rows
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Choices
 * @property {boolean} near Whether to show only the neighbourhood of the change.
 * @property {Set<number>} folded The identities of the headers of folded loops.
 * @property {Set<number>} wanted Those of the blocks that the reader has asked to see.
 * @property {(node: Node) => boolean} showsAllLines
 * @property {(row: Row) => boolean} isSought Whether a line is marked, or holds a hit.
 * @property {(row: Row) => boolean} isBareLabel
 * @property {number} width
 */

/** These agree with graph.css. */
export const [TITLE_HEIGHT, LINE_HEIGHT] = [24, 17];
const [PADDING, SUMMARY_HEIGHT, SUMMARY_WIDTH] = [7, 32, 220];

const [MOST_LINES, MOST_EDITS, HEAD, TAIL] = [11, 24, 5, 3];

/** @param {Loop} whole @param {Choices} choices @returns {Box} */
export function outline(whole, choices) {
  const shown = choices.near ? neighbourhood(nodesOf(whole), choices) : null;
  const isFar = (/** @type {Node} */ node) => shown !== null && !shown.has(node);

  /** @param {Node | Loop} item @returns {Box} */
  function boxOf(item) {
    if (!isLoop(item)) return block(item, choices);
    const { header } = item;
    const nodes = nodesOf(item).sort((a, b) => Number(b === header) - Number(a === header));
    if (header && choices.folded.has(header.identity)) return summary("folded", nodes);
    /** @type {Box[]} */
    const children = [];
    for (const inner of item.items) {
      const [own, last] = [nodesOf(inner), children.at(-1)];
      if (!own.every(isFar)) children.push(boxOf(inner));
      else if (last?.kind === "far") last.nodes.push(...own);
      else children.push(summary("far", own));
    }
    // One block takes hardly more room than its stand-in.
    const filled = children.map((box) =>
      box.kind === "far" && box.nodes.length === 1 ? block(box.nodes[0], choices) : box,
    );
    return { ...summary("loop", nodes), children: filled };
  }
  return boxOf(whole);
}

/**
 * Returns the blocks that changed or are sought, with those next to them; null if none changed.
 * @param {Node[]} nodes @param {Choices} choices
 */
function neighbourhood(nodes, { wanted, isSought }) {
  const touched = nodes.filter(isTouched);
  if (!touched.length) return null;
  const centres = [...touched, ...nodes.filter((node) => node.rows.some(isSought))];
  return new Set([
    ...centres,
    ...centres.flatMap(({ ways, sources }) => [
      ...ways.map(({ to }) => to),
      ...sources.map(({ from }) => from),
    ]),
    ...nodes.filter(({ identity }) => wanted.has(identity)),
  ]);
}

/** @param {Box["kind"]} kind @param {Node[]} nodes @returns {Box} */
function summary(kind, nodes) {
  return {
    kind,
    nodes,
    children: [],
    rows: [],
    x: 0,
    y: 0,
    width: SUMMARY_WIDTH,
    height: SUMMARY_HEIGHT,
  };
}

/** @param {Node} node @param {Choices} choices @returns {Box} */
function block(node, { showsAllLines, isSought, isBareLabel, width }) {
  const isEdit = (/** @type {Row} */ row) => node.change === "changed" && row.kind === "edit";
  const all = node.rows.filter(
    (row, i) => i > 0 || isEdit(row) || isSought(row) || !isBareLabel(row),
  );
  let rows = all;
  if (all.length > MOST_LINES && !showsAllLines(node)) {
    const edits = new Set(all.filter(isEdit).slice(0, MOST_EDITS));
    const head = edits.size ? 1 : HEAD;
    const isKey = (/** @type {Row | undefined} */ row) => row && (edits.has(row) || isSought(row));
    rows = folded(
      all,
      (i) => i < head || i >= all.length - TAIL || [-1, 0, 1].some((by) => isKey(all[i + by])),
    );
  }
  const height = TITLE_HEIGHT + rows.length * LINE_HEIGHT + PADDING;
  return { ...summary("block", [node]), rows, width, height };
}

/** @param {Row[]} all @param {(index: number) => boolean} isShown */
function folded(all, isShown) {
  /** @type {Row[]} */
  const rows = [];
  for (let i = 0; i < all.length; ) {
    let length = 0;
    while (i + length < all.length && !isShown(i + length)) length++;
    const edits = all.slice(i, i + length).filter(({ kind }) => kind === "edit").length;
    rows.push(length > 1 ? { kind: "fold", old: -1, now: -1, length, edits } : all[i]);
    i += Math.max(1, length);
  }
  return rows;
}
