// Invisible buttons over the cells, for the mouse, the keyboard and screen readers.

import { enable, svg } from "../dom.js";
import { measure, outline, placeName, tileName } from "./geometry.js";

/** @import { Layout } from "../types.js" */

/**
 * @typedef {object} Offer
 * @property {number[]} cells The cells that can be picked.
 * @property {(cell: number) => void} pick
 * @property {boolean} [roving] One stop for Tab, with the arrow keys going from cell to cell.
 * @property {number | null} [pressed]
 */

/** @type {Record<string, [number, number]>} */
export const ARROW_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Targets {
  #root;
  #layer = svg("g");
  /** @type {Map<number, SVGPathElement>} */
  #buttons = new Map();
  /** @type {Offer | null} */
  #offer = null;
  /** @type {Layout["cells"]} */
  #cells = [];

  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {Layout} layout
   * @param {(number | null)[]} tiles
   * @param {Offer | null} offer
   */
  show(layout, tiles, offer) {
    this.#offer = offer;
    this.#cells = layout.cells;
    // The focused cell stays even when it has just been emptied, or the keyboard would lose its place.
    const focused = [...this.#buttons].find(([, target]) => target === document.activeElement)?.[0];
    const offered = new Set(offer?.cells);
    const kept = new Set(offer && focused !== undefined ? [...offered, focused] : offered);
    if (!this.#layer.isConnected) {
      this.#layer.replaceChildren();
      this.#buttons.clear();
      this.#root.append(this.#layer);
    }
    for (const [cell, target] of this.#buttons) {
      if (kept.has(cell)) continue;
      target.remove();
      this.#buttons.delete(cell);
    }
    if (!offer) return;

    const { centres } = measure(layout);
    const isChoice = offer.pressed !== undefined;
    /** @type {SVGPathElement | null} */
    let following = null;
    for (const cell of [...kept].sort((one, other) => other - one)) {
      /** @type {SVGPathElement} */
      const target =
        this.#buttons.get(cell) ??
        this.#layer.insertBefore(this.#make(cell, outline(layout.lattice, 94, centres[cell])), following);
      target.ariaLabel = `${tileName(layout, tiles[cell])}, ${placeName(layout, cell)}`;
      target.ariaPressed = isChoice ? String(cell === offer.pressed) : null;
      target.tabIndex = !offer.roving || cell === (focused ?? 0) ? 0 : -1;
      enable(target, offered.has(cell));
      following = target;
    }
  }

  /**
   * @param {number} cell
   * @param {string} d
   */
  #make(cell, d) {
    const target = svg("path", { class: "target", role: "button", d });
    target.addEventListener("click", () => this.#offer?.pick(cell));
    target.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#offer?.pick(cell);
      else if (this.#offer?.roving && event.key in ARROW_KEYS) this.#moveFocus(cell, ARROW_KEYS[event.key]);
      else return;
      event.preventDefault();
    });
    this.#buttons.set(cell, target);
    return target;
  }

  /**
   * Left and right go in reading order, so that every cell can be reached whatever the holes.
   * @param {number} cell
   * @param {[number, number]} direction
   */
  #moveFocus(cell, [down, right]) {
    const [row, column] = this.#cells[cell];
    const remoteness = (/** @type {number[]} */ [r, c]) =>
      Math.sign(r - row) === down ? Math.abs(r - row) * 1000 + Math.abs(c - column) : Infinity;
    const nearest = this.#cells.reduce(
      (best, spot, other) => (remoteness(spot) < remoteness(this.#cells[best]) ? other : best),
      cell,
    );
    const next = this.#buttons.get(right ? cell + right : nearest);
    if (!next) return;
    this.#buttons.get(cell)?.setAttribute("tabindex", "-1");
    next.tabIndex = 0;
    next.focus();
  }
}
