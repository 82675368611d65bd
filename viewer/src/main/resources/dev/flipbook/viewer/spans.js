// Cuts a line into tokens. The library says where its names, its operation and its decoration lie,
// in Spans.java. Of the rest the page knows only strings, numbers and symbols with an @.

import { signed, varints } from "./versions.js";

/** @typedef {{from: number, to: number, kind: string}} Span */

/**
 * @typedef {object} Token
 * @property {string} text
 * @property {string} kind
 * @property {string} [spelling] Of a name: the part by which the library knows it.
 */

export const LONGEST_COLOURED = 4000;

const KINDS = ["value", "label", "keyword", "comment"];
const LEXEME = new RegExp(
  [
    String.raw`(?<symbol>@(?:"[^"]*"|[\p{L}\d_$.-]*[\p{L}\d_$]))`,
    String.raw`(?<string>"(?:[^"\\]|\\.)*")`,
    String.raw`(?<number>-?\d[\w.]*)`,
    String.raw`(?<word>[\p{L}_][\p{L}\d_$]*(?:\.[\p{L}_][\p{L}\d_]*)*)`,
    String.raw`(?<plain>\s+|[^])`,
  ].join("|"),
  "gu",
);

/** The sigil or the stem that a syntax leaves out of a name. */
const STEM = /[%^$]?[\p{L}\d_]*$/u;

/** @param {Span | Token} span */
export const isName = ({ kind }) => kind === "value" || kind === "label";

export class Spans {
  /** @type {number[]} Where each line starts in `numbers`. */
  #starts = [];
  #numbers;
  #run;

  /** @param {import("./model.js").Run} run */
  constructor(run) {
    const numbers = varints(run.parts.spans);
    for (let at = 0, steady = 0; at < numbers.length; at += 2 + 2 * numbers[at + 1]) {
      this.#starts.push(at);
      steady += signed(numbers[at]);
      numbers[at] = steady;
    }
    this.#numbers = numbers;
    this.#run = run;
  }

  /** Returns the id of what an exact comparison sees of a line, or -1. @param {number} id */
  steady(id) {
    return this.#numbers[this.#starts[id]];
  }

  /** @param {number} id @returns {Span[]} */
  of(id) {
    const numbers = this.#numbers;
    const start = this.#starts[id] + 2;
    let from = 0;
    return Array.from({ length: numbers[start - 1] }, (_, i) => {
      const code = numbers[start + 2 * i + 1];
      from += numbers[start + 2 * i];
      return { from, to: from + Math.floor(code / KINDS.length), kind: KINDS[code % KINDS.length] };
    });
  }

  /** Returns whether a line says nothing but the name of its block. @param {number} id */
  isBareLabel(id) {
    const words = this.tokens(id).filter(({ kind }) => kind !== "plain" && kind !== "comment");
    return words.length === 1 && words[0].kind === "label" && this.#run.line(id).includes(":");
  }

  /** @param {number} id */
  tokens(id) {
    const line = this.#run.line(id);
    const spans = this.of(id).filter(({ from }) => from < LONGEST_COLOURED);
    const operations = spans.filter(({ kind }) => kind === "keyword");
    /** @type {Token[]} */
    const tokens = [];
    let done = 0;
    const lexTo = (/** @type {number} */ end) => {
      for (const { 0: text, groups = {} } of line.slice(done, end).matchAll(LEXEME)) {
        const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? "plain";
        const operates = operations.some(({ from, to }) => from <= done && done < to);
        tokens.push({ text, kind: kind === "word" && operates ? "keyword" : kind });
        done += text.length;
      }
    };
    for (const span of spans.filter(({ kind }) => kind !== "keyword")) {
      const { from, to, kind } = span;
      lexTo(isName(span) ? done + line.slice(done, from).search(STEM) : from);
      const text = line.slice(done, to);
      tokens.push(isName(span) ? { text, kind, spelling: line.slice(from, to) } : { text, kind });
      done = to;
    }
    lexTo(LONGEST_COLOURED);
    if (done < line.length) tokens.push({ text: line.slice(done), kind: "plain" });
    return tokens;
  }
}

/**
 * Returns whether a token can be followed through the steps. Where the library finds no name in a
 * line, any word may be one.
 * @param {Token} token @param {Token[]} tokens Those of its line.
 */
export const canBeFollowed = (token, tokens) =>
  isName(token) || token.kind === "symbol" || (token.kind === "word" && !tokens.some(isName));
