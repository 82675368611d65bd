// Lines some pieces of one text up with some of another. It takes the same steps as the library's
// Alignment, Indentation and References, which explain them, and pinning.test.js holds it to them.

import { flatten } from "./comparison.js";
import { gapsOf, match } from "./diff.js";
import { matchRenamed } from "./renaming.js";

/** @typedef {import("./diff.js").Edit} Edit */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./comparison.js").Side} Side */
/** @typedef {Map<import("./model.js").Syntax, Map<number, number>>} Meanings */

/**
 * Returns the lines that have no partner, and those of them that count as removed or added.
 * @param {Run} run @param {Int32Array[]} pieces The old ones, and the new ones.
 * @param {boolean} exact @param {Meanings} meanings Keeps what one comparison has looked up.
 */
export function align(run, pieces, exact, meanings) {
  const scans = run.scans();
  const sides = pieces.map((own) => flatten(run, own));
  const [old, now] = sides;
  const [syntaxes, newSyntaxes] = pieces.map((own) => [...own].map((piece) => run.syntaxOf(piece)));
  const defined = [...syntaxes, ...newSyntaxes].every((syntax) => syntax.definitions);
  const renames = !exact || syntaxes.some((syntax) => syntax.unsteadyNames);
  const tokens = renames ? sides.map(({ lines, units }) => scans.tokens(lines, units)) : null;
  const keys = sides.map((side, i) => {
    const bare = tokens?.[i].shapes ?? Array.from(side.lines, (id) => `${scans.steady(id)}`);
    return defined ? resolved(run, side, bare, meanings) : bare;
  });
  const partners = tokens
    ? matchRenamed({ ...tokens[0], shapes: keys[0] }, { ...tokens[1], shapes: keys[1] })
    : match(keys[0], keys[1]);
  if (renames && syntaxes.some((syntax) => syntax.nestsByIndentation)) {
    dropRenested(nestingOf(run, old), nestingOf(run, now), partners);
  }
  const skipped = sides.map(({ lines }) =>
    Array.from(lines, (id) => (renames ? scans.isDecoration(id) : scans.steady(id) < 0)),
  );
  const edits = () => editsOf(gapsOf(partners, now.lines.length), skipped);
  if (old.pieces.length === 1 && run.unitOf(old.pieces[0]) && !edits().length) {
    dropRepointed(run, old, now, partners);
  }
  if (defined) skipReordered(run, old, keys, edits(), skipped);
  return { gaps: gapsOf(partners, now.lines.length), edits: edits() };
}

/**
 * Adds to the key of each line what its references stand for.
 * @param {Run} run @param {Side} side @param {string[]} keys @param {Meanings} meanings
 */
function resolved(run, { pieces, lines, starts }, keys, meanings) {
  return [...pieces].flatMap((piece, i) => {
    const syntax = run.syntaxOf(piece);
    const own = meanings.get(syntax) ?? run.meaningsIn(syntax);
    meanings.set(syntax, own);
    return keys.slice(starts[i], starts[i + 1]).map((key, line) => {
      const references = run.scans().references(lines[starts[i] + line]);
      return `${key}!${references.map((reference) => own.get(reference) ?? 0)}`;
    });
  });
}

/** @param {Edit[]} gaps @param {boolean[][]} skipped */
function editsOf(gaps, [old, now]) {
  /** @type {Edit[]} */
  const edits = [];
  for (const gap of gaps) {
    for (let { from, newFrom } = gap; from < gap.to || newFrom < gap.newTo; ) {
      let [to, newTo] = [from, newFrom];
      while (to < gap.to && !old[to]) to++;
      while (newTo < gap.newTo && !now[newTo]) newTo++;
      if (from < to || newFrom < newTo) edits.push({ from, to, newFrom, newTo });
      [from, newFrom] = [Math.min(gap.to, to + 1), Math.min(gap.newTo, newTo + 1)];
    }
  }
  return edits;
}

/**
 * Skips the definitions that only changed places.
 * @param {Run} run @param {Side} old @param {string[][]} keys @param {Edit[]} edits
 * @param {boolean[][]} skipped
 */
function skipReordered(run, old, keys, edits, skipped) {
  const range = (/** @type {number} */ from, /** @type {number} */ to) =>
    Array.from({ length: to - from }, (_, i) => from + i);
  const removed = Map.groupBy(
    edits
      .flatMap(({ from, to }) => range(from, to))
      .filter((line) => run.scans().isUnordered(old.lines[line])),
    (line) => keys[0][line],
  );
  for (const line of edits.flatMap(({ newFrom, newTo }) => range(newFrom, newTo))) {
    const twin = removed.get(keys[1][line])?.pop();
    if (twin !== undefined) skipped[0][twin] = skipped[1][line] = true;
  }
}

/**
 * Returns for each line the nearest above it that is indented less, and whether that opens a brace.
 * @param {Run} run @param {Side} side
 */
function nestingOf(run, { lines }) {
  const top = { line: -1, indent: -1, brace: false };
  const open = [top];
  return Array.from(lines, (id, line) => {
    const text = run.line(id);
    const indent = text.search(/[!-\uffff]/);
    if (indent < 0) return top;
    while (open[open.length - 1].indent >= indent) open.pop();
    open.push({ line, indent, brace: text.trimEnd().endsWith("{") });
    return open[open.length - 2];
  });
}

/**
 * Parts the partners that lie under different lines, unless one of those was removed or added.
 * @param {ReturnType<typeof nestingOf>} old @param {ReturnType<typeof nestingOf>} now
 * @param {Int32Array} partners
 */
function dropRenested(old, now, partners) {
  const found = partners.slice();
  const kept = new Set(found);
  found.forEach((partner, line) => {
    if (partner < 0 || (old[line].brace && now[partner].brace)) return;
    const [from, to] = [old[line].line, now[partner].line];
    const bothRemain = (from < 0 || found[from] >= 0) && (to < 0 || kept.has(to));
    if (bothRemain && (from < 0 ? -1 : found[from]) !== to) partners[line] = -1;
  });
}

/**
 * Parts the partners that disagree with the renumbering which most lines bear out.
 * @param {Run} run @param {Side} old @param {Side} now @param {Int32Array} partners
 */
function dropRepointed(run, old, now, partners) {
  const scans = run.scans();
  /** @type {Map<string, {from: number, to: number, lines: number[]}>} */
  const votes = new Map();
  partners.forEach((partner, line) => {
    if (partner < 0 || scans.isUnordered(old.lines[line])) return;
    const targets = scans.references(now.lines[partner]);
    const sources = scans.references(old.lines[line]).slice(0, targets.length);
    sources.forEach((from, k) => {
      const vote = votes.get(`${from} ${targets[k]}`) ?? { from, to: targets[k], lines: [] };
      vote.lines.push(line);
      votes.set(`${from} ${targets[k]}`, vote);
    });
  });
  const ranked = [...votes.values()].sort(
    (a, b) => b.lines.length - a.lines.length || Number(a.from !== a.to) - Number(b.from !== b.to),
  );
  const [taken, newTaken] = [new Set(), new Set()];
  for (const { from, to, lines } of ranked) {
    if (taken.has(from) || newTaken.has(to)) {
      for (const line of lines) partners[line] = -1;
    } else {
      taken.add(from);
      newTaken.add(to);
    }
  }
}
