// The words around the pane: what the step is, what it said, and where a value came and went.

import { tally } from "./comparison.js";
import { byId, counts, duration, element, plural } from "./dom.js";
import { label } from "./model.js";

/** @typedef {import("./model.js").Step} Step */
/** @typedef {import("./search.js").Search} Search */

const MOST_REMARKS = 500;
const MOST_EVENTS = 60;

/** @param {Step} step @param {Step | undefined} base @param {import("./comparison.js").Comparison} comparison */
export function showHeading(step, base, { edits, now }) {
  const { added, removed } = tally(edits);
  const facts = [
    step.unit && `on ${step.unit}`,
    step.title,
    step.nanos === undefined ? "" : duration(step.nanos),
    step.groups?.join(" › "),
  ];
  byId("heading").replaceChildren(
    element("h2", "", base ? `${label(base)} → ${label(step)}` : label(step)),
    edits.length ? counts(added, removed) : element("span", "tag", status(step, base)),
    element("span", "aside", base ? "" : facts.filter(Boolean).join(" · ")),
  );
  byId("empty").textContent =
    now.lines.length || edits.length ? "" : "The run has no IR to show here.";
}

/** @param {Step} step @param {Step | undefined} base */
function status(step, base) {
  if (base) return "no difference";
  if (step.skipped) return "skipped";
  if (step.after < 0 && step.changed !== false) return step.before < 0 ? "no IR" : "its input";
  return step.before < 0 && step.changed !== false
    ? "its input was not recorded"
    : "no line changed";
}

/** @param {Step} step @param {string} unit */
export function showDetails(step, unit) {
  /** @param {string} name @param {string | undefined} text */
  const entry = (name, text) =>
    text ? [element("p", name.toLowerCase(), element("b", "", name), text)] : [];
  const statistics = Object.entries(step.statistics ?? {}).map(
    ([name, count]) => `${name} ${count}`,
  );
  const remarks = (step.remarks ?? []).filter(
    (remark) => !unit || step.unit || remark.startsWith(`${unit}: `),
  );
  const more = remarks.length - MOST_REMARKS;
  byId("details").replaceChildren(
    ...entry("Failure", step.failure),
    ...entry("Skipped", step.skipped),
    ...entry("Note", step.note),
    ...entry("Counted", statistics.join(" · ")),
    ...remarks.slice(0, MOST_REMARKS).flatMap((remark) => entry("Remark", remark)),
    ...entry("Remark", more > 0 ? `and ${more} more; choose a function to see them` : ""),
  );
}

/**
 * @param {Search | null} search
 * @param {{name: string, unit: string, current: number}} subject
 * @param {(index: number) => void} go
 */
export function showTrail(search, { name, unit, current }, go) {
  const trail = byId("trail");
  trail.replaceChildren();
  if (!search) return;
  trail.append(element("code", "", name), element("span", "aside", unit && `in ${unit}`));
  const findings = [...search.findings.values()];
  for (const { step, event } of findings.filter((finding) => finding.event).slice(0, MOST_EVENTS)) {
    const shade = event === "vanished" ? "minus" : event === "appeared" ? "plus" : "aside";
    const button = element("button", "", element("span", shade, event), ` ${label(step)}`);
    button.ariaPressed = String(step.index === current);
    button.addEventListener("click", () => go(step.index));
    trail.append(button);
  }
  const changers = findings.filter((finding) => finding.added + finding.removed).length;
  trail.append(
    element(
      "span",
      "aside",
      findings.length ? `touched by ${plural(changers, "step")}` : "no match",
    ),
  );
}
