/**
 * Remembers a function's last result.
 * @template {unknown[]} A
 * @template R
 * @param {(...inputs: A) => R} compute
 * @returns {(...inputs: A) => R}
 */
export function cached(compute) {
  /** @type {{inputs: A, result: R} | undefined} */
  let last;
  return (...inputs) => {
    if (!last?.inputs.every((input, i) => input === inputs[i]))
      last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
