import { element } from "./dom.js";

const CHUNK = 32;

/**
 * A scrolling list whose rows are drawn when they first come into sight. They then stay, so that a
 * selection outlives scrolling, and they may be of any height.
 */
export class LazyRows {
  #extent = element("div", "");
  #window = element("div", "window");
  /** @type {HTMLElement[]} */
  #chunks = [];
  #count = 0;
  #rowHeight;
  #drawRow;

  /** @param {HTMLElement} box @param {number} rowHeight @param {(index: number) => HTMLElement} drawRow */
  constructor(box, rowHeight, drawRow) {
    this.box = box;
    this.#rowHeight = rowHeight;
    this.#drawRow = drawRow;
    this.#extent.append(this.#window);
    box.append(this.#extent);
    box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  /** The row at the top, with the fraction of it that is out of sight. */
  get top() {
    return this.#placeAt(0);
  }

  get bottom() {
    return this.#placeAt(this.box.clientHeight);
  }

  /** @param {number} offset Pixels from the top of the box. */
  #placeAt(offset) {
    if (!this.#count || !this.box.clientHeight) return 0;
    const chunk = this.#chunkAt(offset);
    const rows = [...this.#fill(chunk).children];
    const index = Math.max(
      0,
      rows.findLastIndex((row) => this.#offset(row) <= offset),
    );
    return chunk * CHUNK + index + (offset - this.#offset(rows[index])) / rows[index].clientHeight;
  }

  /** @param {number} count @param {number} overflow How far, in pixels, it scrolls sideways. */
  reset(count, overflow) {
    this.#count = count;
    this.#extent.style.width = `calc(100% + ${overflow}px)`;
    this.#window.style.width = `calc(100% - ${overflow}px)`;
    this.#chunks = Array.from({ length: Math.ceil(count / CHUNK) }, (_, i) => {
      const chunk = element("div", "");
      chunk.style.height = `${Math.min(CHUNK, count - i * CHUNK) * this.#rowHeight}px`;
      return chunk;
    });
    this.#window.replaceChildren(...this.#chunks);
  }

  /** @param {number} place A row, which may have a fraction. */
  scrollTo(place) {
    if (!this.#count) return;
    const within = Math.max(0, Math.min(this.#count - 1, place));
    const row = this.row(Math.floor(within));
    // The first try may stop short, while the rows below are not yet drawn at their full height.
    for (let tries = 0; tries < 2; tries++) {
      this.box.scrollTop += this.#offset(row) + (within % 1) * row.clientHeight;
      this.#draw();
    }
  }

  /** Brings a row into sight, and returns it. @param {number} index */
  reveal(index) {
    if (index < 0) return null;
    const row = this.row(index);
    const offset = this.#offset(row);
    if (offset < 0 || offset + row.clientHeight > this.box.clientHeight) {
      this.scrollTo(index);
      this.box.scrollTop += this.#offset(row) - this.box.clientHeight / 3;
      this.#draw();
    }
    return row;
  }

  /** @param {Node} node */
  rowOf(node) {
    const chunk = this.#chunks.findIndex((own) => own.contains(node));
    return chunk * CHUNK + [...this.#chunks[chunk].children].findIndex((row) => row.contains(node));
  }

  /** Draws the rows that a selection has jumped over. @param {Range} range */
  fillRange(range) {
    this.#chunks.forEach((chunk, index) => {
      if (range.intersectsNode(chunk)) this.#fill(index);
    });
  }

  /** @param {number} index */
  row(index) {
    return this.#fill(Math.floor(index / CHUNK)).children[index % CHUNK];
  }

  /** @param {Element} inner */
  #offset(inner) {
    return inner.getBoundingClientRect().top - this.box.getBoundingClientRect().top;
  }

  /** @param {number} offset Pixels from the top of the box. */
  #chunkAt(offset) {
    let low = 0;
    for (let high = this.#chunks.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.#offset(this.#chunks[middle]) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** @param {number} index */
  #fill(index) {
    const chunk = this.#chunks[index];
    if (!chunk.firstChild) {
      const length = Math.min(CHUNK, this.#count - index * CHUNK);
      chunk.append(...Array.from({ length }, (_, i) => this.#drawRow(index * CHUNK + i)));
      chunk.style.height = "";
    }
    return chunk;
  }

  #draw() {
    if (!this.#count || !this.box.clientHeight) return;
    const last = this.#chunkAt(this.box.clientHeight);
    for (let index = this.#chunkAt(0); index <= last; index++) this.#fill(index);
  }
}
