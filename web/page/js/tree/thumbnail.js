// Small boards on a canvas, for the tree's nodes and the frontier's rows.

import { label, measure } from "../board/geometry.js";
import { colour, FONT_FAMILY } from "../theme.js";

/** @import { Puzzle } from "../types.js" */

const CELL = 19;
/** A hop row is all width, and a tree has little of that to spare. */
const HOP_CELL = 15;
const LARGEST = 150;
/** Labels smaller than this many pixels cannot be read, and cost the most to draw. */
const LEGIBLE_CELL = 8;

export class Thumbnail {
  #puzzle;
  #centres;
  #cell;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { centres, width, height } = measure(puzzle);
    const unit = Math.min(
      (puzzle.lattice === "hop" ? HOP_CELL : CELL) / 100,
      LARGEST / Math.max(width, height),
    );
    this.#puzzle = puzzle;
    this.#centres = centres.map(({ x, y }) => ({ x: x * unit, y: y * unit }));
    this.#cell = 100 * unit;
    this.width = width * unit;
    this.height = height * unit;
  }

  /**
   * Draws a board with its top left corner at the context's origin.
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} tiles
   * @param {number} scale Pixels for each unit of the context.
   */
  draw(context, tiles, scale) {
    const size = this.#cell - Math.min(1.5, this.#cell / 8);
    const tall = this.#puzzle.lattice === "hex" ? size * 0.85 : size;
    const legible = this.#cell * scale >= LEGIBLE_CELL;
    if (legible) {
      context.font = `600 ${this.#cell * (this.#puzzle.lattice === "hop" ? 0.8 : 0.66)}px ${FONT_FAMILY}`;
      context.textAlign = "center";
      context.textBaseline = "middle";
    }
    tiles.forEach((tile, cell) => {
      if (tile === 0) return;
      const { x, y } = this.#centres[cell];
      const [face, ink] = this.#coloursOf(tile, cell);
      context.fillStyle = colour(face);
      context.fillRect(x - size / 2, y - tall / 2, size, tall);
      if (!legible) return;
      context.fillStyle = colour(ink);
      context.fillText(label(this.#puzzle, tile), x, y + 0.7, size);
    });
  }

  /**
   * @param {number} tile
   * @param {number} cell
   */
  #coloursOf(tile, cell) {
    if (this.#puzzle.lattice === "hop")
      return tile === 1 ? ["tile", "on-tile"] : ["tile-black", "on-dark-tile"];
    return this.#puzzle.goal_tiles?.[cell] === tile ? ["tile-home", "on-dark-tile"] : ["tile", "on-tile"];
  }
}
