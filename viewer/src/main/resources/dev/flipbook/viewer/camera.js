// Pans and zooms a picture: by dragging, the wheel, and two fingers.

const [LEAST_ZOOM, MOST_ZOOM] = [0.01, 2];

/** A pointer that moves less than this has clicked. */
const SLACK = 4;

/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

export class Camera {
  /** Where the picture's corner is in the frame. */
  x = 0;
  y = 0;
  zoom = 1;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  #dragging = false;
  #frame;
  #moved;

  /** @param {HTMLElement} frame @param {() => void} moved Hears that the reader moved it. */
  constructor(frame, moved) {
    this.#frame = frame;
    this.#moved = moved;
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      if (!this.#pointers.size) this.#dragging = false;
      if (event.button === 0) this.#pointers.set(event.pointerId, event);
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(type, ({ pointerId }) => {
        this.#pointers.delete(pointerId);
        // The click that ends a drag comes first, and is no click.
        setTimeout(() => {
          this.#dragging &&= this.#pointers.size > 0;
        });
      });
    frame.addEventListener(
      "click",
      (event) => this.#dragging && event.stopImmediatePropagation(),
      true,
    );
  }

  /** The part of the picture that is in sight. @returns {Rectangle} */
  get sight() {
    const { x, y, zoom } = this;
    const { clientWidth, clientHeight } = this.#frame;
    return { x: -x / zoom, y: -y / zoom, width: clientWidth / zoom, height: clientHeight / zoom };
  }

  /** Puts a point of the picture at a point of the frame. @param {number[]} point @param {number[]} place */
  put([x, y], [left, top]) {
    [this.x, this.y] = [left - x * this.zoom, top - y * this.zoom];
  }

  /** Returns where a point of the picture is in the frame. @param {{x: number, y: number}} point */
  placeOf({ x, y }) {
    return [this.x + x * this.zoom, this.y + y * this.zoom];
  }

  /** @param {number} right @param {number} down */
  panBy(right, down) {
    this.x -= right;
    this.y -= down;
    this.#moved();
  }

  /** @param {number} factor @param {number[]} place The point of the frame that stays put. */
  zoomBy(factor, place = [this.#frame.clientWidth / 2, this.#frame.clientHeight / 2]) {
    const point = [(place[0] - this.x) / this.zoom, (place[1] - this.y) / this.zoom];
    this.zoomTo(this.zoom * factor);
    this.put(point, place);
    this.#moved();
  }

  /** @param {number} zoom */
  zoomTo(zoom) {
    this.zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
  }

  /** @param {{clientX: number, clientY: number}} event */
  #placeOfPointer({ clientX, clientY }) {
    const { left, top } = this.#frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** A pinch on a touchpad comes as the wheel with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const [across, down] = [event.deltaX, event.deltaY].map(
      (delta) => delta * (event.deltaMode ? 20 : 1),
    );
    if (event.ctrlKey || event.metaKey)
      this.zoomBy(0.992 ** Math.max(-30, Math.min(30, down)), this.#placeOfPointer(event));
    else if (event.shiftKey && !across) this.panBy(down, 0);
    else this.panBy(across, down);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const distance = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.#dragging && distance(event, last) < SLACK) return;
    this.#dragging = true;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((own) => own !== event);
    if (other)
      this.zoomBy(
        distance(event, other) / Math.max(1, distance(last, other)),
        this.#placeOfPointer(other),
      );
    else this.panBy(last.clientX - event.clientX, last.clientY - event.clientY);
  }
}

/** @param {Rectangle} a @param {Rectangle} b */
export const overlap = (a, b, margin = 0) =>
  a.x < b.x + b.width + margin &&
  b.x < a.x + a.width + margin &&
  a.y < b.y + b.height + margin &&
  b.y < a.y + a.height + margin;
