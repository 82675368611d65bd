// The words and controls above the graph.

import { byId, element, plural, typed } from "./dom.js";

/** @typedef {import("./flow.js").Flow} Flow */

/**
 * @param {import("./model.js").Run} run @param {import("./scene.js").Scene} scene
 * @param {Flow | null} flow @param {number[]} units Those that have a graph. @param {boolean} near
 */
export function showGraphBar(run, { work, comparison }, flow, units, near) {
  const picker = typed("of", HTMLSelectElement);
  picker.hidden = units.length < 2;
  picker.replaceChildren(
    ...units.map((unit) => {
      const name = run.about.units[unit];
      const note = work?.flows?.[unit]?.changed
        ? " (flow changed)"
        : work && unit in work.exact.units
          ? " (changed)"
          : "";
      return new Option(name + note, name, false, unit === flow?.unit);
    }),
  );
  byId("near").ariaPressed = String(near);
  byId("tally").replaceChildren(...(flow ? tally(flow) : []));
  byId("aside").textContent = flow?.caveat ?? "";
  if (!flow && comparison.now.lines.length + comparison.old.lines.length)
    byId("empty").textContent =
      "Flipbook can't tell the blocks of this text. An adapter describes them with controlFlow().";
}

/** @param {Flow} flow */
function tally({ nodes }) {
  const edges = nodes.flatMap(({ ways }) => ways);
  /** @type {(all: {change: string}[], noun: string) => HTMLElement} */
  const summed = (all, noun) => {
    const count = (/** @type {string} */ change) =>
      all.filter((own) => own.change === change).length;
    const parts = [
      ["added", "plus", "+"],
      ["removed", "minus", "−"],
      ["changed", "edited", "±"],
    ]
      .filter(([change]) => count(change))
      .map(([change, shade, sign]) => element("span", shade, ` ${sign}${count(change)}`));
    return element("span", "", plural(all.length - count("removed"), noun), ...parts);
  };
  return [summed(nodes, "block"), summed(edges, "edge")];
}
