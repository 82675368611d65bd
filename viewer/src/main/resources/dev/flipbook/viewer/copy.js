// Copying: by the buttons, and from a selection, which keeps to the side on which it began.

import { CONTEXT } from "./comparison.js";
import { byId } from "./dom.js";
import { gapsOf } from "./identities.js";
import { label } from "./model.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./scene.js").Scene} Scene */

const REPORT_MILLIS = 1500;

/** @param {Run} run @param {import("./pane.js").Pane} pane @param {() => Scene} scene */
export function connectCopying(run, pane, scene) {
  const { box } = pane;
  const text = (/** @type {import("./comparison.js").Which} */ which) =>
    Array.from(scene().comparison[which].lines, (id) => `${run.line(id)}\n`).join("");
  const buttons = {
    before: () => text("old"),
    after: () => text("now"),
    diff: () => unified(run, scene(), literalEdits(run, scene().comparison)),
  };
  const report = byId("copied");
  let timer = 0;
  const clearReport = () => {
    clearTimeout(timer);
    report.replaceChildren("Copy");
  };
  for (const [name, make] of Object.entries(buttons)) {
    byId(`copy-${name}`).addEventListener("click", async () => {
      clearReport();
      try {
        await navigator.clipboard.writeText(make());
        report.textContent = "Copied";
      } catch {
        report.textContent = "The browser refused";
      }
      timer = window.setTimeout(clearReport, REPORT_MILLIS);
    });
  }
  box.addEventListener("mousedown", ({ target, shiftKey }) => {
    const side = target instanceof Element ? target.closest(".side") : null;
    if (!side || shiftKey) return;
    const isSplit = side.parentElement?.childElementCount === 2;
    box.dataset.selecting = isSplit ? (side.matches(".old") ? "old" : "now") : "";
  });
  // The page draws only some rows, and a graph only some lines, so "all" is noted and not selected.
  let isAll = false;
  const selectAll = (/** @type {boolean} */ all) => {
    isAll = all;
    document.body.classList.toggle("all-selected", all);
  };
  document.addEventListener("mousedown", () => selectAll(false));
  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, target } = event;
    if (!ctrlKey && !metaKey) selectAll(false);
    else if (
      key.toLowerCase() === "a" &&
      !(target instanceof Element && target.matches('input[type="search"], textarea'))
    ) {
      event.preventDefault();
      box.dataset.selecting = "now";
      getSelection()?.selectAllChildren(byId("panes"));
      selectAll(true);
    }
  });
  document.addEventListener("copy", (event) => {
    const copied = isAll ? text("now") : selected(run, pane, scene().comparison);
    if (copied === null) return;
    event.clipboardData?.setData("text/plain", copied);
    event.preventDefault();
  });
}

/**
 * Returns the selected code, with the lines that the folds in it hide.
 * @param {Run} run @param {import("./pane.js").Pane} pane @param {Scene["comparison"]} comparison
 */
function selected(run, { box, list, rows }, { old, now, partners }) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !box.contains(selection.anchorNode)) return null;
  // Firefox cuts a selection into ranges at all that can't be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const last = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(last.endContainer, last.endOffset);
  list.fillRange(range);
  const which = box.dataset.selecting;
  const hiddenBy = (/** @type {Element} */ fold) => {
    const { now: from, length = 0 } = rows[list.rowOf(fold)];
    const ids =
      which === "old"
        ? partners
            .subarray(from, from + length)
            .filter((index) => index >= 0)
            .map((index) => old.lines[index])
        : now.lines.subarray(from, from + length);
    return Array.from(ids, (id) => run.line(id));
  };
  return [...box.querySelectorAll(`${which ? `.${which} .code` : ".code"}, .fold`)]
    .filter((code) => range.intersectsNode(code))
    .flatMap((code) => {
      if (code.matches(".fold")) return hiddenBy(code);
      const part = new Range();
      part.selectNodeContents(code);
      if (code.contains(range.startContainer))
        part.setStart(range.startContainer, range.startOffset);
      if (code.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
      return part.toString();
    })
    .join("\n");
}

/**
 * Returns the edits that turn one text into the other to the letter, as a patch must.
 * @param {Run} run @param {Scene["comparison"]} comparison
 */
function literalEdits(run, { old, now, partners }) {
  const same = partners.map((i, j) =>
    i >= 0 && run.line(old.lines[i]) === run.line(now.lines[j]) ? i : -1,
  );
  return gapsOf(same, old.lines.length);
}

/** @param {Run} run @param {Scene} scene @param {import("./comparison.js").Edit[]} edits */
export function unified(run, { step, base, comparison: { old, now } }, edits) {
  const lines = (/** @type {string} */ sign, /** @type {Int32Array} */ ids) =>
    Array.from(ids, (id) => `${sign}${run.line(id)}\n`).join("");
  const range = (/** @type {number} */ from, /** @type {number} */ length) =>
    length === 1 ? `${from + 1}` : `${length ? from + 1 : from},${length}`;
  let text = `--- ${base ? `after ${label(base)}` : `before ${label(step)}`}\n+++ after ${label(step)}\n`;
  for (let i = 0; i < edits.length; ) {
    const lead = Math.min(CONTEXT, edits[i].newFrom);
    const [from, newFrom] = [Math.max(0, edits[i].from - lead), edits[i].newFrom - lead];
    let [at, growth, body] = [newFrom, 0, ""];
    do {
      const edit = edits[i++];
      body += lines(" ", now.lines.subarray(at, edit.newFrom));
      body += lines("-", old.lines.subarray(edit.from, edit.to));
      body += lines("+", now.lines.subarray(edit.newFrom, edit.newTo));
      growth += edit.newTo - edit.newFrom - (edit.to - edit.from);
      at = edit.newTo;
    } while (i < edits.length && edits[i].newFrom - at <= 2 * CONTEXT);
    const end = Math.min(now.lines.length, at + CONTEXT);
    text += `@@ -${range(from, end - newFrom - growth)} +${range(newFrom, end - newFrom)} @@\n`;
    text += body + lines(" ", now.lines.subarray(at, end));
  }
  return text;
}
