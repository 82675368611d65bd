// The buttons and boxes: what they do, and what they show of the view.

import { NO_VALUE } from "./address.js";
import { byId, typed } from "./dom.js";
import { compile } from "./search.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./model.js").Run} Run */

const TYPING_DELAY = 200;
export const ZOOM_STEP = 1.25;

/** Each has a button of its name. */
const SWITCHES = /** @type {const} */ ([
  "exact",
  "blame",
  "wrap",
  "unfolded",
  "regex",
  "matchCase",
]);

const box = (/** @type {string} */ id) => typed(id, HTMLInputElement);

/** @param {Run} run @param {import("./viewer.js").Viewer} viewer */
export function connectControls(run, viewer) {
  const clicks = {
    theme: () => viewer.toggleTheme(),
    pin: () => viewer.togglePin(),
    all: () => viewer.toggle("unchanged"),
    flow: () => viewer.toggle("flow"),
    hidden: () => viewer.toggle("unchanged"),
    "as-text": () => viewer.showGraph(false),
    "as-graph": () => viewer.showGraph(true),
    "with-source": () => viewer.toggleSource(),
    near: () => viewer.toggleNear(),
    "zoom-in": () => viewer.graph.zoomBy(ZOOM_STEP),
    "zoom-out": () => viewer.graph.zoomBy(1 / ZOOM_STEP),
    fit: () => viewer.graph.fit(),
    unseen: () => viewer.graph.goToChange(1),
    split: () => viewer.chooseSplit(true),
    unified: () => viewer.chooseSplit(false),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  for (const id of SWITCHES) {
    byId(id).addEventListener("click", () => viewer.toggle(id));
  }
  const leave = () => viewer.shown.box.focus();
  for (const id of /** @type {const} */ (["sort", "of"])) {
    const menu = typed(id, HTMLSelectElement);
    menu.addEventListener("change", () => viewer.update({ [id]: menu.value }));
  }
  byId("details").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.place)
      viewer.showPlace(target.dataset.place);
  });

  const { units } = run.about;
  const choose = (/** @type {string} */ unit) => {
    if (unit) leave();
    if (unit !== viewer.view.unit) viewer.chooseUnit(unit);
  };
  box("unit").addEventListener("input", (event) => {
    const { value } = box("unit");
    box("unit").ariaInvalid = "false";
    // What is typed may be one unit's name and the start of another's.
    const isTyped = event instanceof InputEvent && /^(insertText|delete)/.test(event.inputType);
    if (!value || (!isTyped && units.includes(value))) choose(value);
  });
  box("unit").addEventListener("blur", () => {
    if (box("unit").ariaInvalid === "true") box("unit").value = viewer.view.unit;
    box("unit").ariaInvalid = "false";
  });
  onEnter("unit", (text) => {
    const unit = units.includes(text)
      ? text
      : units.find((own) => own.toLowerCase().includes(text.toLowerCase()));
    box("unit").ariaInvalid = String(unit === undefined);
    if (unit === undefined) return;
    box("unit").value = unit;
    choose(unit);
  });

  box("filter").addEventListener("input", () => {
    const { value } = box("filter");
    viewer.update({ pass: /^[AB]?\d/.test(value) ? "" : value.replace(/[#@].*/, "") });
  });
  onEnter("filter", (text) => {
    leave();
    if (text) viewer.goTo(text);
  });

  let typing = 0;
  const find = () => {
    clearTimeout(typing);
    const { value } = box("search");
    if (value !== viewer.view.find) viewer.update({ find: value, from: "", ...NO_VALUE });
  };
  box("search").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(find, TYPING_DELAY);
  });
  box("search").addEventListener("blur", find);
  onEnter("search", (_, backwards) => {
    find();
    viewer.nextHit(backwards ? -1 : 1);
  });
}

/** @param {string} id @param {(text: string, shifted: boolean) => void} action */
function onEnter(id, action) {
  box(id).addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") action(box(id).value, shiftKey);
  });
}

/** @param {View} view @param {boolean} split */
export function showControls(view, split) {
  document.documentElement.dataset.theme = view.theme;
  for (const [id, text] of Object.entries({
    search: view.find,
    unit: view.unit,
    filter: view.pass,
  })) {
    if (document.activeElement !== box(id)) box(id).value = text;
  }
  box("search").ariaInvalid = String(compile(view.find, view.regex, view.matchCase) === null);
  box("all").checked = view.unchanged;
  typed("sort", HTMLSelectElement).value = view.sort;
  box("flow").checked = view.flow;
  document.body.classList.toggle("with-graph", view.graph);
  document.body.classList.toggle("exact", view.exact);
  byId("wrap").textContent = view.graph ? "Wide" : "Wrap";
  const pressed = {
    split,
    unified: !split,
    pin: view.base >= 0,
    "as-text": !view.graph,
    "as-graph": view.graph,
    "with-source": view.source,
  };
  for (const [id, state] of Object.entries(pressed)) byId(id).ariaPressed = String(state);
  for (const id of SWITCHES) byId(id).ariaPressed = String(view[id]);
}
