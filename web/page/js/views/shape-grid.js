// A small grid on which a shape is drawn by switching cells on and off.

import { plainForm } from "../board/geometry.js";
import { cellGrid } from "./cell-grid.js";

/** @import { Layout } from "../types.js" */

const SIDE = 8;

export class ShapeGrid {
  /** @type {HTMLButtonElement[]} */
  #buttons;
  #drawn = "";

  /**
   * @param {HTMLElement} root
   * @param {(board: string) => void} onDraw Takes the drawn shape, with its tiles in order.
   */
  constructor(root, onDraw) {
    this.#buttons = cellGrid(root, SIDE, SIDE);
    for (const cell of this.#buttons) {
      cell.addEventListener("click", () => {
        cell.ariaPressed = String(cell.ariaPressed !== "true");
        const layout = this.#layout();
        if (!layout) return;
        this.#drawn = String(layout.cells);
        const tiles = layout.cells.map((_, place) => (place + 1) % layout.cells.length);
        onDraw(plainForm(layout, tiles));
      });
    }
  }

  /** Shows the puzzle's shape where it fits, unless it was just drawn here. @param {Layout} layout */
  show({ lattice, rows, columns, cells }) {
    if (lattice === "square" && String(cells) === this.#drawn) return;
    this.#drawn = "";
    const fits = lattice === "square" && Math.max(rows, columns) <= SIDE;
    const [top, left] = [rows, columns].map((extent) => Math.floor((SIDE - extent) / 2));
    const on = new Set(fits ? cells.map(([row, column]) => (top + row) * SIDE + left + column) : []);
    this.#buttons.forEach((cell, index) => (cell.ariaPressed = String(on.has(index))));
  }

  /** The cells that are on, without the empty rows and columns around them. @returns {Layout | null} */
  #layout() {
    const spots = this.#buttons.flatMap((cell, index) =>
      cell.ariaPressed === "true" ? [spotOf(index)] : [],
    );
    if (spots.length === 0) return null;
    const [rows, columns] = [0, 1].map((axis) => spots.map((spot) => spot[axis]));
    const [top, left] = [Math.min(...rows), Math.min(...columns)];
    return {
      lattice: "square",
      rows: Math.max(...rows) - top + 1,
      columns: Math.max(...columns) - left + 1,
      cells: spots.map(([row, column]) => [row - top, column - left]),
    };
  }
}

/** @param {number} index */
const spotOf = (index) => [Math.floor(index / SIDE), index % SIDE];
