// Loads the run, and connects the controls to the viewer.

import { connectControls } from "./controls.js";
import { byId, element, typed } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Run } from "./model.js";
import { loadParts } from "./parts.js";
import { Viewer } from "./viewer.js";

/** @param {Run} run */
function introduce({ about, parts }) {
  const units = about.units.slice(1).sort();
  const name = about.pair?.join(" → ") ?? about.name;
  document.title = `${name} · Flipbook`;
  byId("name").textContent = name;
  byId("name").title = name;
  byId("sides").append(
    ...(about.pair ?? []).map((run, side) =>
      element("span", side ? "plus" : "minus", `${"−+"[side]} ${run}`),
    ),
  );
  byId("summary").textContent = "";
  byId("notices").append(...about.notices.map((notice) => element("p", "", notice)));
  for (const unit of units) byId("units").append(new Option(unit));
  const picker = typed("unit", HTMLInputElement);
  const noun = ["LLVM", "GCC"].includes(about.origin) ? "functions" : "units";
  picker.placeholder = `All ${noun} (${units.length})`;
  picker.hidden = !units.length;
  byId("blame").hidden = !parts.blame.length;
  byId("pin").hidden = Boolean(about.pair);
}

/** @param {Run} run @param {Viewer} viewer */
function connect(run, viewer) {
  connectControls(run, viewer);
  addEventListener("popstate", () => viewer.open());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.update({}));
  bindKeys(viewer);
}

try {
  const run = new Run(await loadParts());
  introduce(run);
  if (run.steps.length) {
    const viewer = new Viewer(run);
    connect(run, viewer);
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
