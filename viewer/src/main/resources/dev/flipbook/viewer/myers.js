// Myers' diff in linear space. Where several scripts are equally short, it takes the library's.

/** @typedef {import("./diff.js").Edit} Edit */

/**
 * Returns the pairs of equal items in a gap, or null if that takes too many comparisons.
 * @param {number[]} a @param {number[]} b @param {Edit} whole @param {number} budget
 */
export function myers(a, b, whole, budget) {
  const reach = whole.to - whole.from + whole.newTo - whole.newFrom + 2;
  /** By diagonal, the furthest index of `a` that the search from each end has come to. */
  const [ahead, behind] = [new Int32Array(2 * reach + 1), new Int32Array(2 * reach + 1)];
  /** @type {number[][]} */
  const pairs = [];
  let left = budget;
  const equal = (/** @type {number} */ i, /** @type {number} */ j) => --left >= 0 && a[i] === b[j];

  /** Returns where the searches from both ends meet, as an index of each list. @param {Edit} gap */
  function middle({ from, to, newFrom, newTo }) {
    const skew = to - from - (newTo - newFrom);
    const across = (/** @type {number} */ i, /** @type {number} */ k) => i - from + newFrom - k;
    ahead[reach + 1] = from;
    behind[reach + 1] = to + 1;
    for (let cost = 0; left >= 0; cost++) {
      for (let k = -cost; k <= cost; k += 2) {
        const [below, above] = [ahead[reach + k - 1], ahead[reach + k + 1]];
        let i = k === -cost || (k < cost && below < above) ? above : below + 1;
        while (i < to && across(i, k) < newTo && equal(i, across(i, k))) i++;
        ahead[reach + k] = i;
        const met = behind[reach + k - skew];
        if (skew % 2 && Math.abs(k - skew) <= cost && met <= i) return [met, across(met, k)];
      }
      for (let back = -cost; back <= cost; back += 2) {
        const k = back + skew;
        const [below, above] = [behind[reach + back - 1], behind[reach + back + 1]];
        let i = back === -cost || (back < cost && above <= below) ? above - 1 : below;
        while (i > from && across(i, k) > newFrom && equal(i - 1, across(i, k) - 1)) i--;
        behind[reach + back] = i;
        if (!(skew % 2) && Math.abs(k) <= cost && i <= ahead[reach + k]) return [i, across(i, k)];
      }
    }
    return [to, newTo];
  }

  /** @param {Edit} gap */
  function solve(gap) {
    const { from, to, newFrom, newTo } = gap;
    if (from >= to || newFrom >= newTo || left < 0) return;
    const [i, j] = middle(gap);
    let length = 0;
    while (i + length < to && j + length < newTo && equal(i + length, j + length)) length++;
    if ((i === to && j === newTo) || (i === from && j === newFrom && !length)) {
      // The halves would be no smaller, which means that at most one item differs.
      for (let [x, y] = [from, newFrom]; x < to && y < newTo; ) {
        if (equal(x, y)) pairs.push([x++, y++]);
        else if (to - from > newTo - newFrom) x++;
        else y++;
      }
      return;
    }
    solve({ from, to: i, newFrom, newTo: j });
    for (let n = 0; n < length; n++) pairs.push([i + n, j + n]);
    solve({ from: i + length, to, newFrom: j + length, newTo });
  }

  solve(whole);
  return left < 0 ? null : pairs;
}
