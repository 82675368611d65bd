// The words around the pane: what the step is, what it said, and where a value came and went.

import { tally } from "./comparison.js";
import { byId, counts, duration, element, plural, unitName } from "./dom.js";
import { label } from "./model.js";

/** @typedef {import("./model.js").Step} Step */
/** @typedef {import("./search.js").Trail} Trail */

const MOST_REMARKS = 500;
const MOST_EVENTS = 60;

/** @param {import("./model.js").Run} run @param {import("./scene.js").Entry[]} entries @param {string} unit */
export function showSummary({ about }, entries, unit) {
  const steps = entries.filter(({ step }) => !step.isInput);
  const count = steps.filter((entry) => entry.changed).length;
  const unknown = steps.filter((entry) => entry.changed === null && !entry.step.failure).length;
  const changed = plural(count, "step");
  const deed = unknown && !count ? "no step is known to have changed" : `${changed} changed`;
  const failures = steps.filter(({ step }) => step.failure).length;
  byId("summary").textContent = [
    about.pair ? "Two runs" : `${about.origin} run`,
    about.pair ? `they differ at ${changed}` : `${deed} ${unit || "the IR"}`,
    unknown ? `${unknown.toLocaleString("en")} unknown` : "",
    failures ? `${failures} failed` : "",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {import("./scene.js").Scene} scene */
export function showHeading({ step, base, comparison, status, caveat }) {
  const { edits, now } = comparison;
  const { added, removed } = tally(edits);
  const facts = [
    step.title,
    step.nanos === undefined ? "" : duration(step.nanos),
    step.groups?.join(" › "),
  ];
  const about = base ? "" : facts.filter(Boolean).join(" · ");
  byId("heading").replaceChildren(
    element("h2", "", base ? `${label(base)} → ${label(step)}` : label(step)),
    edits.length ? counts(added, removed) : "",
    status ? element("span", "tag", status) : "",
    base || !step.unit ? "" : unitName(`on ${step.unit}`),
    element("span", "facts aside", about),
  );
  byId("heading").title = base ? "" : `${step.unit} ${about}`.trim();
  byId("caveat").textContent = caveat;
  byId("empty").textContent =
    now.lines.length || edits.length ? "" : "The run has no IR to show here.";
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
    ...entry("Remark", more > 0 ? `and ${more} more; choose a unit to see them` : ""),
  );
}

/** @param {Trail | null} subject @param {number} current @param {(index: number) => void} go */
export function showTrail(subject, current, go) {
  const trail = byId("trail");
  trail.replaceChildren();
  if (!subject) return;
  trail.append(element("code", "", subject.name), element("span", "aside", subject.remark));
  const findings = [...subject.findings.values()];
  for (const { step, event, doubted } of findings.slice(0, MOST_EVENTS)) {
    const shade = event === "vanished" ? "minus" : event === "appeared" ? "plus" : "aside";
    const button = element(
      "button",
      "",
      element("span", shade, event),
      ` ${doubted ? "? " : ""}${label(step)}`,
    );
    button.ariaPressed = String(step.index === current);
    button.addEventListener("click", () => go(step.index));
    trail.append(button);
  }
  const more = findings.length - MOST_EVENTS;
  if (more > 0) trail.append(element("span", "aside", `and ${more} more`));
  trail
    .querySelector('[aria-pressed="true"]')
    ?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
