// The keyboard. One table both binds the keys and lists them in the help.

import { NO_VALUE } from "./address.js";
import { ZOOM_STEP } from "./controls.js";
import { byId, element, typed } from "./dom.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */

/** @type {Record<string, string>} */
const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
/** @type {Record<string, number[]>} */
const SCROLLING = {
  ArrowUp: [0, -60],
  ArrowDown: [0, 60],
  ArrowLeft: [-60, 0],
  ArrowRight: [60, 0],
};

/** @param {Viewer} viewer */
export function bindKeys(viewer) {
  const help = typed("keys", HTMLDialogElement);
  const page = (/** @type {string} */ key) =>
    viewer.shown.scrollBy(0, viewer.shown.box.clientHeight * (key === "PageUp" ? -0.9 : 0.9));
  /** @type {(action: (key: string) => void) => (key: string) => void} */
  const inGraph = (action) => (key) => viewer.view.graph && action(key);
  /** @type {[string[], string, (key: string) => void][]} */
  const table = [
    [["ArrowRight", "ArrowDown", "j"], "Next step", () => viewer.flip(1)],
    [["ArrowLeft", "ArrowUp", "k"], "Previous step", () => viewer.flip(-1)],
    [
      ["Home", "End"],
      "First or last step",
      (key) => viewer.flip(key === "End" ? Infinity : -Infinity),
    ],
    [["n", "p"], "Next or previous change", (key) => viewer.shown.goToChange(key === "n" ? 1 : -1)],
    [["PageDown", "PageUp"], "Scroll the IR; or Shift and an arrow", page],
    [
      ["/"],
      "Search all steps; Enter goes to the next hit",
      () => typed("search", HTMLInputElement).select(),
    ],
    [["f"], "Choose a function or unit", () => typed("unit", HTMLInputElement).select()],
    [
      ["g"],
      "Filter by pass; Enter goes to a number or name",
      () => typed("filter", HTMLInputElement).select(),
    ],
    [["c"], "The control-flow graph, or the text", () => viewer.showGraph(!viewer.view.graph)],
    [["C"], "List only the steps that changed control flow", () => viewer.toggle("flow")],
    [
      ["+", "-", "0"],
      "Zoom the graph in or out, or fit it; or Ctrl and the wheel",
      inGraph((key) =>
        key === "0"
          ? viewer.graph.fit()
          : viewer.graph.zoomBy(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP),
      ),
    ],
    [
      ["z"],
      "Fold or unfold the loop around the block in focus",
      inGraph(() => viewer.graph.foldAtFocus()),
    ],
    [["x"], "Only the blocks near a change, or all", inGraph(() => viewer.toggleNear())],
    [["o"], "The source, beside the IR", () => viewer.toggleSource()],
    [["r"], "Ignore renames, or show the exact diff", () => viewer.toggle("exact")],
    [["a"], "Blame: the step that last changed each line", () => viewer.toggle("blame")],
    [["w"], "Wrap long lines", () => viewer.toggle("wrap")],
    [
      ["v", "V"],
      "Follow the next or previous value in sight",
      (key) => viewer.followNext(key === "v" ? 1 : -1),
    ],
    [
      ["[", "]"],
      "Go to where it appeared, changed or vanished",
      (key) => viewer.goToEvent(key === "]" ? 1 : -1),
    ],
    [["b"], "Pin this step, to compare others with it", () => viewer.togglePin()],
    [["s"], "Side by side, or unified", () => viewer.chooseSplit(!viewer.isSplit)],
    [["e"], "Show or fold unchanged lines", () => viewer.toggle("unfolded")],
    [["u"], "Show or hide unchanged steps", () => viewer.toggle("unchanged")],
    [["t"], "Light or dark", () => viewer.toggleTheme()],
    [
      ["Escape"],
      "Drop the value, the search, the marks and the pin",
      () => viewer.update({ ...NO_VALUE, find: "", from: "", line: 0, base: -1 }),
    ],
    [["?"], "This help", () => help.showModal()],
  ];
  for (const [keys, meaning] of table) {
    const caps = keys.map((key) => element("kbd", "", SIGNS[key] ?? key));
    byId("key-list").append(element("dt", "", ...caps), element("dd", "", meaning));
  }
  byId("help").addEventListener("click", () => help.showModal());
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const shortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (help.open || shortcut) return;
    if (target instanceof HTMLElement && target.matches('input[type="search"], select')) {
      if (key === "Escape") {
        event.preventDefault();
        viewer.shown.box.focus();
      }
      return;
    }
    const [left, top] = (event.shiftKey && SCROLLING[key]) || [];
    const action =
      left === undefined
        ? table.find(([keys]) => keys.includes(key === "=" ? "+" : key))?.[2]
        : () => viewer.shown.scrollBy(left, top);
    if (action) {
      event.preventDefault();
      action(key);
    }
  });
}
