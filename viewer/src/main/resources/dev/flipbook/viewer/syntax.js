// Colours a line of any of the IRs that runs hold, and finds its names.

/** @typedef {{text: string, kind: string}} Token */

export const LONGEST_COLOURED = 4000;

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>\/\/.*|(?<=^|\s)[;#] .*)`,
    String.raw`(?<value>%(?:"[^"]*"|[\p{L}\d_$.#-]*[\p{L}\d_$])|\$[\w$#]+|\w*#\d+L?)`,
    String.raw`(?<symbol>@(?:"[^"]*"|[\p{L}\d_$.-]*[\p{L}\d_$]))`,
    String.raw`(?<label>\^[\p{L}\d_$.]+|^[\w$.-]+(?=:))`,
    String.raw`(?<string>"(?:[^"\\]|\\.)*")`,
    String.raw`(?<number>-?\d[\w.]*)`,
    String.raw`(?<word>[\p{L}_][\p{L}\d_$]*(?:\.[\p{L}_][\p{L}\d_]*)*)`,
    String.raw`(?<plain>\s+|[^])`,
  ].join("|"),
  "gu",
);
/** Where one name has a sigil, all have. A `%` with a space or `=` after it is an operator. */
const SIGIL = /[%^][^\s=]/;
const TYPE =
  /^(?:[iuf]\d+|ptr|void|bool|boolean|byte|short|char|int|long|float|double|half|index|label|tensor|memref|vector)$/;
const KEYWORD =
  /^(?:func|table|define|declare|module|def|class|if|else|for|while|do|loop|block|switch|case|break|continue|yield|return|ret|br|goto|throw|new|call|static|public|private|final|import|with|in)$/;

/** @param {string} line @returns {Token[]} */
export function tokenize(line) {
  /** @type {Token[]} */
  const tokens = [];
  // In SSA, the first word of a line, or after its "=", is the operation.
  let expectsOperation = SIGIL.test(line);
  for (const match of line.slice(0, LONGEST_COLOURED).matchAll(TOKEN)) {
    const text = match[0];
    const groups = match.groups ?? {};
    let kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? "plain";
    if (kind === "word") {
      kind = TYPE.test(text) ? "type" : expectsOperation || KEYWORD.test(text) ? "keyword" : kind;
      expectsOperation &&= kind === "type";
    }
    tokens.push({ text, kind });
  }
  if (line.length > LONGEST_COLOURED)
    tokens.push({ text: line.slice(LONGEST_COLOURED), kind: "plain" });
  return tokens;
}

/**
 * Returns the name that a token stands for, if it can be followed through the steps.
 * @param {Token} token
 * @param {string} line
 */
export function nameOf({ text, kind }, line) {
  const isVariable = kind === "word" && !SIGIL.test(line);
  return isVariable || kind === "value" || kind === "symbol" || kind === "label" ? text : "";
}
