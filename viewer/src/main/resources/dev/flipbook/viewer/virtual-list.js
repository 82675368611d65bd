import { element } from "./dom.js";

const SPARE_ROWS = 12;

/** A scrolling list of rows of one height, of which only those in sight are in the page. */
export class VirtualList {
  #extent = element("div", "");
  #window = element("div", "");
  #count = 0;
  #drawn = "";
  #drawRow;

  /** @param {HTMLElement} box @param {number} rowHeight @param {(index: number) => HTMLElement} drawRow */
  constructor(box, rowHeight, drawRow) {
    this.box = box;
    this.rowHeight = rowHeight;
    this.#drawRow = drawRow;
    this.#extent.append(this.#window);
    box.append(this.#extent);
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(box);
  }

  get top() {
    return Math.floor(this.box.scrollTop / this.rowHeight);
  }

  get rowsInSight() {
    return Math.floor(this.box.clientHeight / this.rowHeight);
  }

  /**
   * Replaces the rows. They are drawn by the next `reveal` or `draw`.
   * @param {number} count
   */
  reset(count) {
    this.#count = count;
    this.#drawn = "";
    this.#extent.style.height = `${count * this.rowHeight}px`;
    this.#window.replaceChildren();
    this.#extent.style.paddingTop = "0";
  }

  /** @param {number} row */
  reveal(row) {
    const hidden = row >= 0 && (row <= this.top || row >= this.top + this.rowsInSight);
    if (hidden) this.box.scrollTop = (row - (this.rowsInSight >> 1)) * this.rowHeight;
    this.draw();
  }

  draw() {
    const from = Math.max(0, this.top - SPARE_ROWS);
    const to = Math.min(this.#count, this.top + this.rowsInSight + SPARE_ROWS);
    if (this.#drawn === `${from}-${to}`) return;
    this.#drawn = `${from}-${to}`;
    this.#extent.style.paddingTop = `${from * this.rowHeight}px`;
    const length = Math.max(0, to - from);
    this.#window.replaceChildren(...Array.from({ length }, (_, i) => this.#drawRow(from + i)));
  }
}
