// Loads the run, and connects the controls to the viewer.

import { connectControls } from "./controls.js";
import { byId, element, typed } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Run } from "./model.js";
import { loadParts, parseJsonLines, unpack } from "./parts.js";
import { showTable, wantedRun } from "./run-table.js";
import { Viewer } from "./viewer.js";

/** @param {Run} run */
function introduce({ about, parts, steps }) {
  const units = about.units.slice(1).sort();
  const name = about.pair?.join(" → ") ?? about.name;
  document.title = `${name} · Flipbook`;
  byId("name").textContent = name;
  byId("name").title = name;
  byId("summary").textContent = "";
  byId("notices").append(...about.notices.map((notice) => element("p", "", notice)));
  for (const unit of units) byId("units").append(new Option(unit));
  const picker = typed("unit", HTMLInputElement);
  const noun = ["LLVM", "GCC"].includes(about.origin) ? "functions" : "units";
  picker.placeholder = `All ${noun} (${units.length})`;
  picker.hidden = !units.length;
  byId("blame").hidden = !parts.blame.length;
  byId("with-source").hidden = !parts.files.length;
  for (const id of ["views", "flow-label"]) byId(id).hidden = !parts.blocks.length;
  if (!steps.some((step) => step.nanos))
    for (const option of byId("sort").querySelectorAll(".timed")) option.remove();
}

/** @param {Run} run @param {Viewer} viewer */
function connect(run, viewer) {
  connectControls(run, viewer);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.update({}));
  bindKeys(viewer);
}

/** @type {Viewer | undefined} The tests look at its scene. */
export let viewer;

/** @param {string} prefix That of the run's parts. */
async function start(prefix) {
  const run = new Run(await loadParts(prefix));
  introduce(run);
  if (run.steps.length) {
    viewer = new Viewer(run);
    connect(run, viewer);
    viewer.open();
  } else {
    byId("empty").textContent = "The run has no steps.";
  }
}

try {
  /** @type {(import("./run-table.js").Table | undefined)[]} */
  const [table] = parseJsonLines(await unpack("runs"));
  const name = wantedRun();
  const row = table?.rows.findIndex((own) => own.name === name && own.held) ?? -1;
  // Only one run is ever unpacked, so to go to another is to start again.
  addEventListener("popstate", () =>
    table && wantedRun() !== name ? location.reload() : viewer?.open(),
  );
  if (table && row < 0) showTable(table);
  else await start(table ? `${row}-` : "");
  if (table && row >= 0) {
    byId("all-runs").hidden = false;
    byId("name").textContent = name;
  }
  document.body.dataset.ready = "";
} catch (error) {
  byId("summary").textContent = "";
  byId("empty").textContent = `This page is damaged, or the browser is too old for it: ${error}`;
  throw error;
}
