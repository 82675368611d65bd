// Loads the run, and connects the controls to the viewer.

import { byId, element, plural, typed } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Run } from "./model.js";
import { Viewer } from "./viewer.js";

const TYPING_DELAY = 200;

/** @param {Run} run */
function introduce({ about, steps }) {
  const units = about.units.slice(1).sort();
  const failures = steps.filter((step) => step.failure).length;
  document.title = `${about.name} · Flipbook`;
  byId("name").textContent = about.name;
  byId("summary").textContent = [
    `${about.origin} run`,
    `${plural(steps.filter((step) => step.changed).length, "step")} changed the IR`,
    ...(failures ? [`${failures} failed`] : []),
  ].join(" · ");
  byId("notices").append(...about.notices.map((notice) => element("p", "", notice)));
  const picker = byId("unit");
  picker.append(new Option(`All functions (${units.length})`, ""));
  for (const unit of units) picker.append(new Option(unit, unit));
  picker.hidden = !units.length;
}

/** @param {Viewer} viewer */
function connect(viewer) {
  const clicks = {
    theme: () => viewer.toggleTheme(),
    pin: () => viewer.togglePin(),
    all: () => viewer.update({ unchanged: !viewer.view.unchanged }),
    unfold: () => viewer.update({ unfolded: !viewer.view.unfolded }),
    split: () => viewer.update({ unified: false }),
    unified: () => viewer.update({ unified: true }),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  const picker = typed("unit", HTMLSelectElement);
  picker.addEventListener("change", () => viewer.chooseUnit(picker.value));
  const search = typed("search", HTMLInputElement);
  let typing = 0;
  const find = () => {
    clearTimeout(typing);
    if (search.value !== viewer.view.find) viewer.update({ find: search.value, value: "", in: "" });
  };
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(find, TYPING_DELAY);
  });
  search.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === "Escape") find();
    if (key === "Enter") viewer.cycle();
  });
  addEventListener("hashchange", () => viewer.open());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.update({}));
  bindKeys(viewer);
}

try {
  const run = await Run.load();
  introduce(run);
  if (run.steps.length) {
    const viewer = new Viewer(run);
    connect(viewer);
    viewer.open();
  } else {
    byId("empty").textContent = "The run has no steps.";
  }
  document.body.dataset.ready = "";
} catch (error) {
  byId("summary").textContent = "";
  byId("empty").textContent = `This page is damaged, or the browser is too old for it: ${error}`;
  throw error;
}
