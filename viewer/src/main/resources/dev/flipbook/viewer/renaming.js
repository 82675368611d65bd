// Lines two texts up under one consistent renaming. It takes the same steps as the library's
// Renaming, which explains them, and pinning.test.js holds the two to the same result.

import { gapsOf, match, matchUnique, none } from "./diff.js";

/** @typedef {import("./diff.js").Edit} Edit */
/** @typedef {import("./diff.js").Key} Key */
/** @typedef {import("./scans.js").Tokens} Tokens */

const [USE, DEFINITION, SURE_DEFINITION] = [4, 6, 1 << 20];

/** Returns for each old line the new line that it is, or -1. @param {Tokens} old @param {Tokens} now */
export function matchRenamed(old, now) {
  const inPlace = lineUpInPlace(old, now);
  if (inPlace) return inPlace;
  const { guessed, sure } = guess(old, now);
  const renaming = vote(old, now, guessed, sure);
  const partners = renaming.match();
  mendGaps(renaming, partners, sure);
  const bySpelling = matchSpelt(old, now, count(partners));
  return bySpelling ?? partners;
}

/** A one-to-one map between the names of two texts. */
class Renaming {
  /** @param {Tokens} old @param {Tokens} now */
  constructor(old, now) {
    this.old = old;
    this.now = now;
    this.forward = none(old.names.length);
    this.backward = none(now.names.length);
  }

  /** @param {number} from @param {number} to */
  bind(from, to) {
    const free = this.forward[from] < 0 && this.backward[to] < 0;
    if (free) [this.forward[from], this.backward[to]] = [to, from];
    return free;
  }

  /** @param {number} from */
  free(from) {
    this.backward[this.forward[from]] = -1;
    this.forward[from] = -1;
  }

  /** Extends it to turn one line into another, if it can. @param {number} line @param {number} newLine */
  join(line, newLine) {
    if (this.old.shapes[line] !== this.now.shapes[newLine]) return false;
    /** @type {number[]} */
    const bound = [];
    const joined = this.old.mentions[line].every((from, k) => {
      const to = this.now.mentions[newLine][k];
      if (this.bind(from, to)) bound.push(from);
      return this.forward[from] === to;
    });
    if (!joined) for (const name of bound) this.free(name);
    return joined;
  }

  oldKeys() {
    return keys(this.old, (name) => this.forward[name]);
  }

  match() {
    return match(this.oldKeys(), keys(this.now, Number));
  }
}

/** @param {Tokens} old @param {Tokens} now */
function lineUpInPlace(old, now) {
  if (!same(old.shapes, now.shapes)) return null;
  const renaming = new Renaming(old, now);
  old.names.forEach(({ definition }, name) => {
    old.mentions[definition].forEach((from, k) => {
      const to = now.mentions[definition][k];
      if (from === name && now.names[to].definition === definition) renaming.bind(name, to);
    });
  });
  const partners = Int32Array.from(old.shapes, (_, line) =>
    renaming.join(line, line) ? line : -1,
  );
  return partners.length - count(partners) < 2 ? partners : null;
}

/** @param {Tokens} old @param {Tokens} now */
function guess(old, now) {
  /** @type {Map<string, number>} */
  const ids = new Map();
  const guessed = matchUnique(valueNumbers(old, true, ids), valueNumbers(now, true, ids));
  const near = [valueNumbers(old, false, ids), valueNumbers(now, false, ids)];
  fillGaps(guessed, near[0], near[1], matchUnique);
  const sure = guessed.map((partner) => Number(partner >= 0));
  fillGaps(guessed, old.shapes, now.shapes, (before, after, { from, to }) => {
    sure.fill(Number(same(before, after)), from, to);
    return match(before, after);
  });
  return { guessed, sure };
}

/** @param {Tokens} old @param {Tokens} now @param {Int32Array} guessed @param {Int32Array} sure */
function vote(old, now, guessed, sure) {
  /** @type {Map<number, {from: number, to: number, weight: number}>} */
  const ballots = new Map();
  guessed.forEach((newLine, line) => {
    if (newLine < 0) return;
    old.mentions[line].forEach((from, k) => {
      const to = now.mentions[newLine][k];
      const [name, newName, pair] = [old.names[from], now.names[to], from * now.names.length + to];
      const ballot = ballots.get(pair) ?? {
        from,
        to,
        weight: Number(name.spelling === newName.spelling),
      };
      const defines = name.definition === line && newName.definition === newLine;
      ballot.weight += !defines ? USE : sure[line] ? SURE_DEFINITION : DEFINITION;
      ballots.set(pair, ballot);
    });
  });
  const renaming = new Renaming(old, now);
  const heaviestFirst = [...ballots.values()].sort((a, b) => b.weight - a.weight);
  for (const { from, to } of heaviestFirst) renaming.bind(from, to);
  return renaming;
}

/** @param {Renaming} renaming @param {Int32Array} partners @param {Int32Array} sure */
function mendGaps(renaming, partners, sure) {
  const { old, now, forward, backward } = renaming;
  const borneOut = new Set(old.mentions.filter((_, line) => partners[line] >= 0).flat());
  old.names.forEach(({ definition }, name) => {
    if (forward[name] >= 0 && !borneOut.has(name) && !sure[definition]) renaming.free(name);
  });
  const newKeys = keys(now, (name) => (backward[name] < 0 ? -1 : name));
  fillGaps(partners, renaming.oldKeys(), newKeys, (before, after, { from, newFrom }) =>
    match(before, after).map((j, i) => (j >= 0 && renaming.join(from + i, newFrom + j) ? j : -1)),
  );
}

/**
 * Lines the texts up with nothing renamed, if that matches more lines than a rival does.
 * @param {Tokens} old @param {Tokens} now @param {number} rival
 */
function matchSpelt(old, now, rival) {
  const firsts = new Map(
    now.names.map(({ spelling }, name) => /** @type {const} */ ([spelling, name])).reverse(),
  );
  const renaming = new Renaming(old, now);
  old.names.forEach(({ spelling }, name) => {
    const twin = firsts.get(spelling);
    if (twin !== undefined) renaming.bind(name, twin);
  });
  const present = new Set(keys(now, Number));
  if (renaming.oldKeys().filter((key) => present.has(key)).length <= rival) return null;
  const partners = renaming.match();
  return count(partners) > rival ? partners : null;
}

/**
 * Gives each line a key that no renaming changes: its shape, with the definitions of what it uses.
 * @param {Tokens} text @param {boolean} deep Whether to take in their operands too, and so on.
 * @param {Map<string, number>} ids
 */
function valueNumbers({ shapes, mentions, names }, deep, ids) {
  const idOf = (/** @type {string} */ key) => ids.get(key) ?? ids.set(key, ids.size).size - 1;
  /** @type {number[]} */
  const found = [];
  shapes.forEach((shape, line) => {
    const key = mentions[line].reduce((key, name) => {
      const { definition } = names[name];
      if (definition === 0) return `${key}#${name}`;
      if (definition === line) return key;
      return `${key}:${deep && definition < line ? found[definition] : idOf(shapes[definition])}`;
    }, shape);
    found.push(idOf(key));
  });
  return found;
}

/**
 * Lets a function line up each gap that has lines on both sides.
 * @param {Int32Array} partners @param {Key[]} old @param {Key[]} now
 * @param {(before: Key[], after: Key[], gap: Edit) => Int32Array} lineUp
 */
function fillGaps(partners, old, now, lineUp) {
  for (const gap of gapsOf(partners, now.length)) {
    const { from, to, newFrom, newTo } = gap;
    if (from === to || newFrom === newTo) continue;
    const found = lineUp(old.slice(from, to), now.slice(newFrom, newTo), gap);
    partners.set(
      found.map((j) => (j < 0 ? j : newFrom + j)),
      from,
    );
  }
}

/** @param {Tokens} text @param {(name: number) => number} rename */
const keys = ({ shapes, mentions }, rename) =>
  shapes.map((shape, line) => `${shape}:${mentions[line].map(rename)}`);

/** @param {Key[]} a @param {Key[]} b */
const same = (a, b) => a.length === b.length && a.every((key, i) => key === b[i]);

/** @param {Int32Array} partners */
const count = (partners) => partners.filter((partner) => partner >= 0).length;
