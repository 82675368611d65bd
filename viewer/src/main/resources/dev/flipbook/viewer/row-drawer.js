// Draws one row of the pane.

import { element, plural, unitName } from "./dom.js";
import { canBeFollowed, LONGEST_COLOURED } from "./spans.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./pane.js").Content} Content */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./comparison.js").Which} Which */

/** @param {Run} run @param {Content} content @param {Row} row */
export function drawRow(run, content, row) {
  if (row.kind === "fold") return fold(run, content, row);
  const numbered = /** @type {Which[]} */ (
    content.comparison.edits.length ? ["old", "now"] : ["now"]
  );
  const drawn = content.split
    ? element(
        "div",
        "row",
        side(run, content, row, "old", ["old"]),
        side(run, content, row, "now", ["now"]),
      )
    : element("div", "row", side(run, content, row, row.now < 0 ? "old" : "now", numbered));
  drawn.classList.toggle("marked", isMarked(row, content.line));
  return drawn;
}

/** @param {Row} row @param {number} line A line's number; negative on the old side, 0 for none. */
export function isMarked(row, line) {
  return line !== 0 && row.kind !== "fold" && row[line < 0 ? "old" : "now"] === Math.abs(line) - 1;
}

/**
 * A fold names a unit only if the line after it lies in that unit, or the whole last fold does.
 * @param {Run} run @param {Content} content @param {Row} row
 */
function fold(run, content, { now, length = 0 }) {
  const { units } = content.comparison.now;
  const last = units[now + length - 1];
  const name = last === (units[now + length] ?? units[now]) ? run.about.units[last] : "";
  return element("div", "row fold", `↕ ${plural(length, "unchanged line")}`, unitName(name));
}

/** @param {Run} run @param {Content} content @param {Row} row @param {Which} which @param {Which[]} numbered */
function side(run, content, row, which, numbered) {
  if (row[which] < 0) return element("div", `side absent ${which}`);
  const isOld = which === "old";
  const edited = row.kind === "edit";
  const other = isOld ? "now" : "old";
  const twin = edited ? (row.twin ?? row[other]) : -1;
  const blamer = content.blame?.[which];
  const gutters = numbered.map((own) => {
    const gutter = element("span", "gutter", row[own] < 0 ? "" : String(row[own] + 1));
    if (row[own] >= 0) gutter.dataset.line = String((row[own] + 1) * (own === "old" ? -1 : 1));
    return gutter;
  });
  return element(
    "div",
    `side ${which} ${edited ? (isOld ? "removed" : "added") : ""}`,
    content.blame && (blamer || !content.split) ? origin(blamer?.(row[which])) : "",
    ...gutters,
    element("span", "sign", edited ? (isOld ? "−" : "+") : ""),
    code(run, content, which, row[which], twin),
  );
}

/** @param {import("./blame.js").Origin | null | undefined} found */
function origin(found) {
  const cell = element("span", "origin", found?.text ?? "");
  cell.title = found?.text ?? "";
  if (found?.step) cell.dataset.step = String(found.step.index);
  return cell;
}

/** @param {Run} run @param {Content} content @param {Which} which @param {number} index @param {number} twin */
function code(run, { comparison, marks }, which, index, twin) {
  const line = run.line(comparison[which].lines[index]);
  const tokens = run.spans().tokens(comparison[which].lines[index]);
  const edited = twin < 0 ? [] : run.marks().within(comparison, which, index, twin);
  const hits = marks.flatMap((mark) => mark(which, index));
  const drawn = element("span", "code");
  let end = 0;
  for (const token of tokens) {
    const start = end;
    end += token.text.length;
    const own = hits.filter(([from, to]) => from < end && to > start);
    const isHit = own.some(([from, to]) => from <= start && to >= end);
    const span = element("span", token.kind, ...cutAt(line, start, end, isHit ? [] : own));
    if (start < LONGEST_COLOURED && edited.some(([from, to]) => from < end && to > start))
      span.classList.add("edit");
    if (isHit) span.classList.add("hit");
    if (canBeFollowed(token, tokens))
      Object.assign(span.dataset, { name: token.text, which, index });
    drawn.append(span);
  }
  return drawn;
}

/**
 * Returns a part of a line with some hits in it marked, since a comment or a string may be long.
 * @param {string} line @param {number} start @param {number} end @param {number[][]} hits
 */
function cutAt(line, start, end, hits) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let done = start;
  for (const hit of hits.toSorted((a, b) => a[0] - b[0])) {
    const [from, to] = hit.map((place) => Math.max(done, Math.min(end, place)));
    parts.push(line.slice(done, from), element("span", "hit", line.slice(from, to)));
    done = to;
  }
  return [...parts, line.slice(done, end)];
}
