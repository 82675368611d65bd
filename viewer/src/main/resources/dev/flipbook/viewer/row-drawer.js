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
        drawLine(run, content, row, "old", ["old"]),
        drawLine(run, content, row, "now", ["now"]),
      )
    : element("div", "row", drawLine(run, content, row, row.now < 0 ? "old" : "now", numbered));
  drawn.classList.toggle("marked", isMarked(row, content.line));
  return drawn;
}

/** @param {Row} row @param {number} line A line's number; negative on the old side, 0 for none. */
export function isMarked(row, line) {
  return line !== 0 && row.kind !== "fold" && row[line < 0 ? "old" : "now"] === Math.abs(line) - 1;
}

/** Returns a row's number, as `isMarked` takes it. @param {Row} row */
export const lineOf = ({ old, now }) => (now < 0 ? -old - 1 : now + 1);

/** @param {Row} row @param {import("./search.js").Mark} mark */
export const isHit = ({ kind, old, now }, mark) =>
  kind !== "fold" &&
  ((now >= 0 && mark("now", now).length > 0) || (old >= 0 && mark("old", old).length > 0));

/**
 * Does what a click on a part of a line asks for, and returns whether it was on one.
 * @param {Element} target @param {import("./pane.js").Actions} actions
 * @param {boolean} marksAnywhere Whether a click marks the line even beside its number.
 */
export function act(target, actions, marksAnywhere) {
  const [token, side] = ["[data-name]", "[data-at]"].map((selector) => target.closest(selector));
  if (!(target instanceof HTMLElement && side instanceof HTMLElement)) return false;
  const { line, step } = target.dataset;
  const isClick = getSelection()?.isCollapsed ?? true;
  if (line) actions.mark(Number(line));
  else if (step) actions.trace(Number(step), Number(side.dataset.at));
  else if (token instanceof HTMLElement && isClick) actions.follow(mentionOf(token));
  else if (marksAnywhere && isClick) actions.mark(Number(side.dataset.at));
  return true;
}

/** Returns the values in sight in a pane, those on changed lines first. @param {HTMLElement} box */
export function valuesIn(box) {
  const { top, bottom } = box.getBoundingClientRect();
  const found = [".removed [data-name], .added [data-name]", "[data-name]"]
    .flatMap((selector) => [...box.querySelectorAll(selector)])
    .filter((token) => token instanceof HTMLElement)
    .filter((token) => {
      const place = token.getBoundingClientRect();
      return place.top >= top && place.bottom <= bottom && isUncut(token);
    })
    .map(mentionOf);
  return found.filter((own, i) => found.findIndex(({ name }) => name === own.name) === i);
}

/** @param {Element} token */
const placeAndRoom = (token) =>
  [token, token.closest(".code") ?? token].map((own) => own.getBoundingClientRect());

/** Returns whether a token lies in the part of its line that is shown. @param {Element} token */
export function isUncut(token) {
  const [place, room] = placeAndRoom(token);
  return place.left >= room.left - 1 && place.right <= room.right + 1;
}

/** Returns how far to the left a line must move in the window to show a token. @param {Element} token */
export function shiftFor(token) {
  const [place, room] = placeAndRoom(token);
  return place.left - room.left - Math.max(0, room.width - place.width) / 3;
}

/** @param {HTMLElement} token @returns {import("./pane.js").Mention} */
function mentionOf({ dataset: { name = "", which, index } }) {
  return { name, which: which === "old" ? "old" : "now", index: Number(index) };
}

/**
 * A fold names the block that goes on after it. It names a unit only if the line after it lies in that unit, or the whole last fold does.
 * @param {Run} run @param {Content} content @param {Row} row
 */
function fold(run, content, { now, length = 0 }) {
  const { units } = content.comparison.now;
  const last = units[now + length - 1];
  const name = last === (units[now + length] ?? units[now]) ? run.about.units[last] : "";
  const block = name ? run.graphs().nameAt(content.comparison.now, now + length) : "";
  const where = block && element("span", "within", `block ${block}`);
  return element("div", "row fold", `↕ ${plural(length, "unchanged line")}`, unitName(name), where);
}

/** @param {Run} run @param {Content} content @param {Row} row @param {Which} which @param {Which[]} numbered */
export function drawLine(run, content, row, which, numbered) {
  if (row[which] < 0) return element("div", `side absent ${which}`);
  const isOld = which === "old";
  const edited = row.kind === "edit";
  const other = isOld ? "now" : "old";
  const twin = edited ? (row.twin ?? row[other]) : -1;
  const { blame, split, marks } = content;
  const isBlamed = blame && (!isOld || !split || blame.ofTwoRuns || !numbered.length);
  const hits = marks.flatMap((mark) => mark(which, row[which]));
  const gutters = numbered.map((own) => {
    const gutter = element("span", "gutter", row[own] < 0 ? "" : String(row[own] + 1));
    if (row[own] >= 0) gutter.dataset.line = String((row[own] + 1) * (own === "old" ? -1 : 1));
    return gutter;
  });
  const drawn = element(
    "div",
    `side ${which} ${edited ? (isOld ? "removed" : "added") : ""}`,
    isBlamed ? origin(blame[which](row[which])) : "",
    ...gutters,
    element("span", "sign", edited ? (isOld ? "−" : "+") : ""),
    code(run, content, which, row[which], twin, hits),
  );
  drawn.classList.toggle(
    "lit",
    hits.some(([from, to]) => from === to),
  );
  drawn.dataset.at = String((row[which] + 1) * (isOld ? -1 : 1));
  return drawn;
}

/** @param {import("./blame.js").Origin | null | undefined} found */
function origin(found) {
  const cell = element("span", "origin", found?.text ?? "");
  cell.title = found?.text ?? "";
  if (found?.step) cell.dataset.step = String(found.step.index);
  return cell;
}

/**
 * @param {Run} run @param {Content} content @param {Which} which @param {number} index
 * @param {number} twin @param {number[][]} hits
 */
function code(run, { comparison }, which, index, twin, hits) {
  const line = run.line(comparison[which].lines[index]);
  const tokens = run.spans().tokens(comparison[which].lines[index]);
  const edited = twin < 0 ? [] : run.marks().within(comparison, which, index, twin);
  const drawn = element("span", "code");
  let end = 0;
  for (const token of tokens) {
    const start = end;
    end += token.text.length;
    const own = hits.filter(([from, to]) => from < end && to > start);
    const isWhole = own.some(([from, to]) => from <= start && to >= end);
    const span = element("span", token.kind, ...cutAt(line, start, end, isWhole ? [] : own));
    if (start < LONGEST_COLOURED && edited.some(([from, to]) => from < end && to > start))
      span.classList.add("edit");
    if (isWhole) span.classList.add("hit");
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
