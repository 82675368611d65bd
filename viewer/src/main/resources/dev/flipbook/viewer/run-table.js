// The table of a page that holds many runs. RunTable.java writes it.

import { byId, counts, duration, element, plural } from "./dom.js";
import { LETTERS } from "./model.js";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {({steps: number, nanos: number, outcome: string} | null)[]} runs In each directory.
 * @property {boolean | null} [differ] What `compare` found; null if it can't tell.
 * @property {string | null} [pass] Where the two part.
 * @property {boolean} [differedBefore] If so, that pass is only the one that matters most.
 * @property {boolean} [held] Whether the page holds the run itself.
 * @property {string} [note]
 * @property {string[]} [functions] Those that differ.
 * @property {number} [growth] How many lines longer they end up in the second.
 * @property {string} [fault] Why the run could not be read.
 */

/** @typedef {{titles: string[], rows: Row[]}} Table */

const MOST_NAMED = 3;

/** Returns the name of the run that the address asks for. */
export const wantedRun = () => new URLSearchParams(location.hash.slice(1)).get("run") ?? "";

/** @param {Table} table */
export function showTable({ titles, rows }) {
  const isPair = titles.length > 1;
  const isTimed = rows.some(({ runs }) => runs.some((run) => run?.nanos));
  const each = (/** @type {string} */ name) =>
    isPair ? [...LETTERS].map((own) => `${name} in ${own}`) : [name];
  const headings = [
    ...(isPair ? ["Lines"] : []),
    ...each("Steps"),
    ...(isTimed ? each("Time") : []),
  ];
  const head = element(
    "tr",
    "",
    element("th", "", "Run"),
    element("th", "", isPair ? "First difference" : "Outcome"),
  );
  head.append(...headings.map((text) => element("th", "figure", text)));
  const body = rows.map((row) => {
    const link = Object.assign(element("a", "", row.name), {
      href: `#${new URLSearchParams({ run: row.name })}`,
    });
    const runs = titles.map((_, i) => row.runs[i]);
    const figures = [
      ...(isPair
        ? [row.growth ? counts(Math.max(0, row.growth), Math.max(0, -row.growth)) : ""]
        : []),
      ...runs.map((run) => run?.steps.toLocaleString("en") ?? ""),
      ...(isTimed ? runs.map((run) => (run?.nanos ? duration(run.nanos) : "")) : []),
    ];
    const cells = figures.map((text) => element("td", "figure", text));
    return element(
      "tr",
      "",
      element("td", "", row.held ? link : row.name),
      element("td", "", ...verdict(row, isPair)),
      ...cells,
    );
  });

  const differing = rows.filter(({ differ }) => differ);
  const passes = [
    ...Map.groupBy(
      rows.filter(({ pass, differedBefore }) => pass && !differedBefore),
      ({ pass }) => pass,
    ),
  ].sort((a, b) => b[1].length - a[1].length);
  const name = titles.map((title, i) => (isPair ? `${LETTERS[i]}: ${title}` : title)).join(" → ");
  document.title = `${name} · Flipbook`;
  document.body.classList.add("with-table");
  byId("name").textContent = name;
  byId("summary").textContent =
    plural(rows.length, "run") +
    (isPair ? ` · ${differing.length} differ, with renames ignored` : "");
  const left = rows.filter(({ held, fault }) => !held && !fault).length;
  const command = `flipbook view ${titles.map((title) => `${title}/NAME`).join(" ")}`;
  byId("runs").append(
    wantedRun() ? element("p", "minus", `The page has no run ${wantedRun()}.`) : "",
    left
      ? element(
          "p",
          "",
          `The page had no room for ${plural(left, "run")}. For one that has no link, use `,
          element("code", "", command),
        )
      : "",
    passes.length
      ? element(
          "p",
          "",
          `They part at ${passes.map(([pass, own]) => `${pass} (${own.length})`).join(", ")}.`,
        )
      : "",
    element("table", "", element("thead", "", head), element("tbody", "", ...body)),
  );
}

/** @param {Row} row @param {boolean} isPair */
function verdict({ runs, differ, pass, differedBefore, note = "", functions = [], fault }, isPair) {
  if (fault)
    return [element("span", "tag bad", "unreadable"), element("span", "aside", ` ${fault}`)];
  const tags = runs.flatMap((run, i) =>
    run?.outcome
      ? [element("span", "tag bad", isPair ? `${LETTERS[i]} ${run.outcome}` : run.outcome), " "]
      : [],
  );
  if (!isPair) return tags.length ? tags : [element("span", "aside", "finished")];
  if (!runs.every(Boolean)) return [...tags, `only in ${LETTERS[runs.findIndex(Boolean)]}`];
  const more = functions.length > MOST_NAMED ? ` and ${functions.length - MOST_NAMED} more` : "";
  const where = functions.length ? `in ${functions.slice(0, MOST_NAMED).join(", ")}${more}` : "";
  const found = differ
    ? element("b", "", pass ? pass + (differedBefore ? " (differed before)" : "") : "their inputs")
    : differ === null
      ? "can't tell"
      : "no difference";
  return [
    ...tags,
    found,
    element("span", "aside", ` ${[where, note].filter(Boolean).join(" · ")}`),
  ];
}
