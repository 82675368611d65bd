// Finds the steps at which lines with a match appeared or vanished. The library has listed all such
// lines, in Findings.java, so that the page only has to match them.

import { EVERY_UNIT } from "./model.js";
import { entryOf, looseRemarks, remarksOf } from "./scene.js";
import { signed, varints } from "./versions.js";

/** @typedef {import("./model.js").Run} Run */
/** @typedef {import("./model.js").Step} Step */

/**
 * What a step did to the matching lines, or to a value.
 * @typedef {object} Finding
 * @property {Step} step
 * @property {number} added
 * @property {number} removed
 * @property {string} event Such as "appeared", "changed" or "vanished".
 * @property {boolean} [doubted] Whether a guess, or a step whose work is unproven, lies behind it.
 * @property {number} [line] The line to mark there.
 */

/** @typedef {(which: import("./comparison.js").Which, index: number) => number[][]} Mark Gives a line's hits. An empty one marks the whole line. */

/**
 * Something that is followed through the steps.
 * @typedef {object} Trail
 * @property {string} name
 * @property {string} remark
 * @property {Map<number, Finding>} findings By the step's index.
 * @property {(scene: import("./scene.js").Scene) => Mark} mark
 */

/** @param {string} text */
const quote = (text) => text.replace(/[$^*+?.()|[\]{}\\]/g, "\\$&");

/** Returns null for a faulty expression. @param {string} text @param {boolean} regex @param {boolean} matchCase */
export function compile(text, regex, matchCase) {
  try {
    return new RegExp(regex ? text : quote(text), matchCase ? "" : "i");
  } catch {
    return null;
  }
}

/** Matches a name that is never renamed, such as a global's. @param {string} name */
export const wholeName = (name) =>
  new RegExp(`(?<![\\w$.@^%])${quote(name)}(?![\\w$]|[.#-][\\w$])`);

/**
 * @param {Run} run @param {string} name @param {RegExp} pattern @param {number} unit @param {boolean} exact
 * @returns {Trail}
 */
export function search(run, name, pattern, unit, exact) {
  /** For each line: 0 if untested, 1 for a miss, 2 for a hit. */
  const verdicts = new Uint8Array(run.lineCount);
  const hits = (/** @type {number} */ line, /** @type {number} */ own) => {
    if (unit !== EVERY_UNIT && unit !== own) return false;
    verdicts[line] ||= pattern.test(run.line(line)) ? 2 : 1;
    return verdicts[line] === 2;
  };
  const found = run.about.pair
    ? []
    : [...firstSights(run, hits), ...changes(run, hits, unit, exact)];
  if (!found.length) found.push(...sightings(run, hits));
  const listed = new Set(found.map(({ step }) => step));
  for (const step of run.steps) {
    if (
      !listed.has(step) &&
      remarksOf(run, step, unit).some(({ message }) => pattern.test(message))
    )
      found.push({ step, added: 0, removed: 0, event: "remark" });
  }
  found.sort((a, b) => a.step.index - b.step.index);
  const isSaid = looseRemarks(run, unit).some(({ message }) => pattern.test(message));
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  const where = unit > 0 ? `in ${run.about.units[unit]}` : "";
  return {
    name,
    remark: found.length
      ? where
      : `${isSaid ? "only in the remarks below" : "no match"} ${where}`.trim(),
    findings: new Map(found.map((finding) => [finding.step.index, finding])),
    mark: (scene) => (which, index) => {
      const { lines, units } = scene.comparison[which];
      if (!hits(lines[index], units[index])) return [];
      const matches = [...run.line(lines[index]).matchAll(everywhere)];
      return matches.map((match) => [match.index, match.index + match[0].length]);
    },
  };
}

/** @param {import("./scene.js").Entry} entry @param {number} added @param {number} removed @returns {Finding} */
export function findingOf({ step, changed }, added, removed) {
  const gain = step.before < 0 ? "first seen" : "appeared";
  const event = added && removed ? "changed" : added ? gain : "vanished";
  return { step, added, removed, event, doubted: changed === null && step.before >= 0 };
}

/** @param {Run} run @param {(line: number, unit: number) => boolean} hits @param {number} unit @param {boolean} exact */
function changes(run, hits, unit, exact) {
  const found = [];
  const numbers = varints(exact ? run.parts.exact : run.parts.real);
  for (let at = 0; at < numbers.length; ) {
    const step = /** @type {Step} */ (run.stepAt(numbers[at++]));
    const { units } = exact ? step.exact : step.real;
    let isDoubted = false;
    const [removed, added] = [0, 1].map(() => {
      let count = 0;
      for (let left = numbers[at++], line = 0; left > 0; left--, at += 2) {
        line += signed(numbers[at + 1]);
        if (!hits(line, numbers[at])) continue;
        count++;
        isDoubted ||= units[numbers[at]]?.doubted ?? false;
      }
      return count;
    });
    if (!added && !removed) continue;
    const finding = findingOf(entryOf(run, step, unit, exact), added, removed);
    found.push({ ...finding, doubted: finding.doubted || isDoubted });
  }
  return found;
}

/**
 * Finds the steps whose texts hold a match. That is all there is to say of two runs, and of a line
 * that only a loop's dump shows.
 * @param {Run} run @param {(line: number, unit: number) => boolean} hits @returns {Finding[]}
 */
function sightings(run, hits) {
  /** @type {Map<number, boolean>} */
  const verdicts = new Map();
  const holds = (/** @type {number} */ piece) => {
    const verdict =
      verdicts.get(piece) ?? run.pieces.get(piece).some((line) => hits(line, run.unitOf(piece)));
    verdicts.set(piece, verdict);
    return verdict;
  };
  return run.steps.flatMap((step) => {
    const [old, now] = [step.before, step.after].map((text) =>
      run.piecesOf(text, EVERY_UNIT).some(holds),
    );
    const event =
      !run.about.pair || step.ownWork ? "seen" : old && now ? "in both" : old ? "in A" : "in B";
    return old || now ? [{ step, added: 0, removed: 0, event }] : [];
  });
}

/**
 * Finds the matches that no step made, because their unit had them when it was first shown.
 * @param {Run} run @param {(line: number, unit: number) => boolean} hits
 */
function firstSights(run, hits) {
  /** @type {Finding[]} */
  const found = [];
  const seen = new Set();
  const read = new Set();
  for (const step of run.steps) {
    for (const text of step.extent === "fragment" ? [] : [step.before, step.after]) {
      if (text < 0 || read.has(text) || seen.size === run.about.units.length) continue;
      read.add(text);
      const fresh = run.texts.get(text).filter((piece) => !seen.has(run.unitOf(piece)));
      // The first output of a log that has no input is its first step's find.
      const isInput = (step.isInput && step.position < 0) || text === step.before;
      const matches = (/** @type {number} */ piece) =>
        run.pieces.get(piece).some((line) => hits(line, run.unitOf(piece)));
      if (isInput && fresh.some(matches))
        found.push({ step, added: 0, removed: 0, event: "first seen" });
      for (const piece of fresh) seen.add(run.unitOf(piece));
    }
  }
  return found;
}
