// Small tools for the page. Text only ever enters it as text nodes.

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * Sizes and clears a canvas, and returns its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

/**
 * Resolves a colour of the theme, which a canvas can't do itself.
 * @param {string} name
 */
export function colour(name) {
  const probe = byId("map");
  probe.style.color = `var(--${name})`;
  return getComputedStyle(probe).color;
}

/** @param {number} nanos */
export function duration(nanos) {
  if (nanos < 999_500) return `${Math.round(nanos / 1e3)} µs`;
  return nanos < 999.5e6 ? `${(nanos / 1e6).toPrecision(3)} ms` : `${(nanos / 1e9).toFixed(2)} s`;
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} added @param {number} removed */
export function counts(added, removed) {
  const plus = element("span", "plus", added ? `+${added}` : "");
  const minus = element("span", "minus", removed ? `−${removed}` : "");
  return element("span", "counts", plus, added && removed ? " " : "", minus);
}

/** Shows a unit's name so that its start gives way if there is no room. @param {string} name */
export const unitName = (name) => element("span", "unit aside", element("bdi", "", name));
