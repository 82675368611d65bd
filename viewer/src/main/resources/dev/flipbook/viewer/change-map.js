// The strip beside the pane that shows where the changes are.

import { colour, surface, typed } from "./dom.js";

/** @param {import("./rows.js").Row[]} rows @param {number} rowHeight */
export function drawMap(rows, rowHeight) {
  const { pen, width, height } = surface(typed("map", HTMLCanvasElement));
  const scale = Math.min(rowHeight, height / rows.length);
  for (const [side, shade, x] of /** @type {const} */ ([
    ["old", "removed", 1],
    ["now", "added", width / 2],
  ])) {
    pen.fillStyle = colour(shade);
    let drawnTo = -1;
    rows.forEach((row, i) => {
      if (row.kind !== "edit" || row[side] < 0 || (i + 1) * scale <= drawnTo) return;
      drawnTo = i * scale + Math.max(2, scale);
      pen.fillRect(x, Math.floor(i * scale), width / 2 - 1, Math.ceil(Math.max(2, scale)));
    });
  }
}
