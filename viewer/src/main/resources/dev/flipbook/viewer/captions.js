// The words around the pane: what the step is, what it said, and where a value came and went.

import { tally } from "./comparison.js";
import { byId, counts, duration, element, plural, unitName } from "./dom.js";
import { EVERY_UNIT, LETTERS, label, occurrenceOf } from "./model.js";
import { looseRemarks, remarksOf } from "./scene.js";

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
    element(
      "h2",
      "",
      [...(base ? [base] : []), step].map((own) => label(own) + occurrenceOf(own)).join(" → "),
    ),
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

/** Names the run that each side is from. @param {import("./model.js").Run} run @param {import("./scene.js").Scene} scene */
export function showSides({ about: { pair } }, { moments: { old, now }, base }) {
  if (!pair) return;
  const notes =
    old.source === now.source
      ? [", before the step", ", after it"]
      : [base ? `, at ${label(base, 0)}` : "", ""];
  byId("sides").replaceChildren(
    ...[old, now].map(({ source }, side) =>
      element(
        "span",
        side ? "plus" : "minus",
        `${"−+"[side]} ${LETTERS[source]}: ${pair[source]}${notes[side]}`,
      ),
    ),
  );
}

/** @param {import("./model.js").Run} run @param {Step} step @param {number} unit @param {RegExp | null} sought */
export function showDetails(run, step, unit, sought) {
  /** @param {string} name @param {string | undefined} text */
  const entry = (name, text) =>
    text ? [element("p", name.toLowerCase(), element("b", "", name), text)] : [];
  const statistics = Object.entries(step.statistics ?? {}).map(
    ([name, count]) => `${name} ${count}`,
  );
  // A step counts once for all that it ran on.
  const countsOthers =
    unit !== EVERY_UNIT && statistics.length && step.unit !== run.about.units[unit];
  const isHit = (/** @type {import("./model.js").Remark} */ own) =>
    Number(sought?.test(own.message) ?? 0);
  const loose = looseRemarks(run, unit)
    .filter(isHit)
    .map((own) => ({
      ...own,
      message: `${own.message} (${own.pass}, at a step that the run does not tell)`,
    }));
  const remarks = [...remarksOf(run, step, unit), ...loose].sort((a, b) => isHit(b) - isHit(a));
  const more = remarks.length - MOST_REMARKS;
  byId("details").replaceChildren(
    ...entry("Failure", step.failure),
    ...entry("Skipped", step.skipped),
    ...entry("Note", step.note),
    ...entry(
      "Note",
      step.exact.blindSpot && `no line differs at this step, but ${step.exact.blindSpot}`,
    ),
    ...entry(
      "Counted",
      countsOthers ? "only for all units together; choose none to see it" : statistics.join(" · "),
    ),
    ...remarks.slice(0, MOST_REMARKS).map((remark) => drawRemark(run, remark, isHit(remark) > 0)),
    ...entry("Remark", more > 0 ? `and ${more} more; choose a unit to see them` : ""),
  );
}

/** @param {import("./model.js").Run} run @param {import("./model.js").Remark} remark @param {boolean} isHit */
function drawRemark(run, { unit, message, place }, isHit) {
  const text = element("span", isHit ? "hit" : "", unit ? `${unit}: ${message}` : message);
  const drawn = element("p", "remark", element("b", "", "Remark"), text);
  if (place) {
    const name = run.places().nameOf(run.places().chain(place)[0]);
    const link = element("button", "link", name.replace(/.*\//, ""));
    link.dataset.place = name;
    drawn.append(" ", link);
  }
  return drawn;
}

/** @param {Trail | null} subject @param {number} current @param {(finding: import("./search.js").Finding) => void} go */
export function showTrail(subject, current, go) {
  const trail = byId("trail");
  trail.replaceChildren();
  if (!subject) return;
  trail.append(element("code", "", subject.name), element("span", "aside", subject.remark));
  const findings = [...subject.findings.values()];
  const start = Math.max(
    0,
    findings.findIndex(({ step }) => step.index === current) + 2 - MOST_EVENTS,
  );
  if (start) trail.append(element("span", "aside", `${start} earlier`));
  for (const finding of findings.slice(start, start + MOST_EVENTS)) {
    const { step, event, doubted } = finding;
    const shade = event === "vanished" ? "minus" : event === "appeared" ? "plus" : "aside";
    const button = element(
      "button",
      "",
      element("span", shade, event),
      ` ${doubted ? "? " : ""}${label(step)}`,
    );
    button.ariaPressed = String(step.index === current);
    button.addEventListener("click", () => go(finding));
    trail.append(button);
  }
  const more = findings.length - start - MOST_EVENTS;
  if (more > 0) trail.append(element("span", "aside", `and ${more} more`));
  trail
    .querySelector('[aria-pressed="true"]')
    ?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
