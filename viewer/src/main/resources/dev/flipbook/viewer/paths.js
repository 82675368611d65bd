// The path of a unit is its names, from the outermost in, with a NUL between them. A slash in a
// name is no nesting. The empty path is that of the whole IR.

const BETWEEN = "\0";

/** Returns a path as users read and type it. @param {string} path */
export const spelt = (path) => path.replaceAll(BETWEEN, "/");

/** Returns the path of the unit around one. @param {string} path */
export const outerOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf(BETWEEN)));

/** Returns whether a unit is another, or lies in it. @param {string} path @param {string} outer */
export const isWithin = (path, outer) => (path + BETWEEN).startsWith(outer + BETWEEN);
