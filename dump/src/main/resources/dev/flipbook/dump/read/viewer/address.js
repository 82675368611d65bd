// The view, which lives in the page's address so that a link opens the same place.

/** @typedef {import("./model.js").Run} Run */

/** What an address leaves out. `step` and `base` are indices, and `row` is the pane's top row. */
const DEFAULTS = {
  step: -1,
  base: -1,
  unit: "",
  find: "",
  value: "",
  in: "",
  unified: false,
  unchanged: false,
  unfolded: false,
  theme: "",
  row: 0,
};

/** @typedef {typeof DEFAULTS} View */

/** @param {Run} run @returns {View} */
export function readAddress(run) {
  const given = new URLSearchParams(location.hash.slice(1));
  const text = (/** @type {string} */ key) => given.get(key) ?? "";
  const index = (/** @type {string} */ key) =>
    run.steps.findIndex((step) => nameOf(step) === text(key));
  return {
    step: index("step"),
    base: index("base"),
    unit: run.about.units.includes(text("unit")) ? text("unit") : "",
    find: text("find"),
    value: text("value"),
    in: text("in"),
    unified: given.has("unified"),
    unchanged: given.has("unchanged"),
    unfolded: given.has("unfolded"),
    theme: text("theme"),
    row: Number(text("row")) || 0,
  };
}

/** @param {Run} run @param {View} view */
export function writeAddress(run, view) {
  const parts = [];
  for (const key of /** @type {(keyof View)[]} */ (Object.keys(DEFAULTS))) {
    const value = view[key];
    if (value === DEFAULTS[key]) continue;
    const text = key === "step" || key === "base" ? nameOf(run.steps[view[key]]) : String(value);
    parts.push(value === true ? key : new URLSearchParams({ [key]: text }).toString());
  }
  history.replaceState(null, "", `#${parts.join("&")}`);
}

/** @param {import("./model.js").Step} step */
function nameOf(step) {
  return step.number < 0 ? `off${step.index}` : String(step.number);
}
