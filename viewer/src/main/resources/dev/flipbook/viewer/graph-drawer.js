// Draws the boxes and wires of a graph.

import { counts, element, plural } from "./dom.js";
import { isTouched } from "./flow.js";
import { drawLine, isMarked } from "./row-drawer.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Wire} Wire */
/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./outline.js").Box} Box */
/** @typedef {import("./pane.js").Content} Content */

/** @type {Record<string, string>} Colour alone never tells a change. */
const SIGNS = { same: "", added: "+", removed: "−", changed: "±" };
const RADIUS = 7;

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {Wire} wire */
export function drawWire({ to, edges, isBack, lines, tip }) {
  const [{ change, guessed }] = edges;
  const kind = `wire ${change}${guessed ? " guessed" : ""}${isBack ? " back" : ""}`;
  const drawn = shape("g", { class: kind, "data-to": String(edges[0].to.identity) });
  const title = shape("title", {});
  const notes = [change === "same" ? "" : change, guessed ? "the text does not prove it" : ""];
  title.textContent = [...edges.map((edge) => `${edge.from.name} → ${edge.to.name}`), ...notes]
    .filter(Boolean)
    .join("\n");
  const d = lines.map(rounded).join("");
  const arrow = `M${to.x + tip - 4.5} ${to.y - 8}h9l-4.5 8z`;
  drawn.append(
    title,
    shape("path", { class: "reach", d }),
    shape("path", { class: "line", d }),
    shape("path", { class: "tip", d: arrow }),
  );
  return drawn;
}

/** @param {number[][]} points Each is level with the last, or plumb. */
function rounded(points) {
  return points
    .map(([x, y], i) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      if (!before || !after) return `${before ? "L" : "M"}${x} ${y}`;
      const lengths = [before, after].map(([left, top]) => Math.abs(left - x) + Math.abs(top - y));
      const radius = Math.min(RADIUS, lengths[0] / 2, lengths[1] / 2);
      const towards = (/** @type {number[]} */ [left, top]) =>
        `${x + Math.sign(left - x) * radius} ${y + Math.sign(top - y) * radius}`;
      return `L${towards(before)}Q${x} ${y} ${towards(after)}`;
    })
    .join("");
}

/**
 * @param {Run} run @param {Content} content @param {Layout} layout @param {Box} box
 * @param {boolean} withLines False where they would be too small to read.
 */
export function drawBox(run, content, { ports }, box, withLines) {
  const drawn = box.kind === "block" ? block(run, content, box, withLines) : group(box);
  drawn.dataset.identity = String(box.nodes[0].identity);
  drawn.style.cssText += `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
  for (const { edge, x } of withLines ? (ports.get(box) ?? []) : []) {
    const text = edge ? SIGNS[edge.change] + edge.when + (edge.guessed ? "?" : "") : "";
    if (!text) continue;
    const port = element("span", `port ${edge?.change}`, text);
    port.style.left = `${x}px`;
    port.title = `Go to ${edge?.to.name}`;
    port.dataset.to = String(edge?.to.identity);
    drawn.append(port);
  }
  return drawn;
}

/** @param {Box} box */
function group({ kind, nodes }) {
  const changed = nodes.filter(isTouched).length;
  const size = plural(nodes.length, "block");
  const [text, hint] = {
    loop: ["▾ loop", `Fold this loop of ${size}`],
    folded: [
      `▸ loop of ${size}${changed ? ` · ± ${changed}` : ""}`,
      `Unfold the loop at ${nodes[0].name}`,
    ],
    far: [`⋯ ${plural(nodes.length, "unchanged block")}`, "Show them"],
    block: ["", ""],
  }[kind];
  const button = element("button", "", text);
  button.title = hint;
  return element("div", `box ${kind}${kind === "folded" && changed ? " changed" : ""}`, button);
}

/** @param {Run} run @param {Content} content @param {Box} box @param {boolean} withLines */
function block(run, content, { nodes: [node], rows }, withLines) {
  const { name, oldName, change } = node;
  const edits = node.rows.filter(({ kind }) => kind === "edit");
  const added = edits.filter(({ now }) => now >= 0).length;
  const title = element(
    "div",
    "title",
    element("b", "", name),
    oldName === name ? "" : element("span", "aside", `was ${oldName}`),
    change === "changed" ? counts(added, edits.length - added) : "",
    change === "same" ? "" : element("span", "fate", element("i", "", SIGNS[change]), ` ${change}`),
  );
  const drawn = element("div", `box block is-${change}`, title);
  if (!withLines) return drawn;
  const textOf = (/** @type {import("./rows.js").Row} */ { old, now }) =>
    run.line(now < 0 ? content.comparison.old.lines[old] : content.comparison.now.lines[now]);
  let indent = Infinity;
  for (const row of rows) {
    if (row.kind === "fold") {
      const some = row.edits && change === "changed" ? `, ${row.edits} changed` : "";
      drawn.append(element("div", "row fold", `⋯ ${plural(row.length ?? 0, "line")}${some}`));
      continue;
    }
    const line = element(
      "div",
      "row",
      drawLine(run, content, row, row.now < 0 ? "old" : "now", []),
    );
    line.classList.toggle("marked", isMarked(row, content.line));
    line.title = textOf(row).trim();
    indent = Math.min(indent, textOf(row).search(/\S|$/));
    drawn.append(line);
  }
  drawn.style.setProperty("--shift", `${-Math.min(indent, 999)}ch`);
  return drawn;
}
