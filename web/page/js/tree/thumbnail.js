// Small boards, for the tree's nodes and the frontier's rows.

import { label, measure } from "../board/geometry.js";
import { kindOf } from "../board/picture.js";
import { colour, FONT_FAMILY } from "../theme.js";

/** @import { Puzzle } from "../types.js" */

const CELL = 19;
const LARGEST = 190;
/** Labels smaller than this many pixels cannot be read, and cost the most to draw. */
const LEGIBLE_CELL = 8;
/** The face and the ink of each kind of tile. @type {Record<string, string[]>} */
const COLOURS = { black: ["tile-black", "on-dark-tile"], home: ["tile-home", "on-dark-tile"] };

export class Thumbnail {
  #puzzle;
  #centres;
  #cell;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { centres, width, height } = measure(puzzle);
    const unit = Math.min(CELL / 100, LARGEST / Math.max(width, height));
    this.#puzzle = puzzle;
    this.#centres = centres.map(({ x, y }) => ({ x: x * unit, y: y * unit }));
    this.#cell = 100 * unit;
    this.width = width * unit;
    this.height = height * unit;
    this.fontSize = this.#cell * (puzzle.lattice === "hop" ? 0.8 : 0.66);
  }

  /** A box for each tile, by its centre. @param {number[]} tiles */
  boxes(tiles) {
    const puzzle = this.#puzzle;
    const width = this.#cell - Math.min(1.5, this.#cell / 8);
    const height = puzzle.lattice === "hex" ? width * 0.85 : width;
    return tiles.flatMap((tile, cell) => {
      if (tile === 0) return [];
      const [face, ink] = COLOURS[kindOf(puzzle, tile, cell, puzzle.goal_tiles)] ?? ["tile", "on-tile"];
      const { x, y } = this.#centres[cell];
      return { x, y, width, height, face, ink, text: label(puzzle, tile) };
    });
  }

  /**
   * Draws a board with its top left corner at the context's origin.
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} tiles
   * @param {number} scale Pixels for each unit of the context.
   */
  draw(context, tiles, scale) {
    const legible = this.#cell * scale >= LEGIBLE_CELL;
    if (legible) {
      context.font = `600 ${this.fontSize}px ${FONT_FAMILY}`;
      context.textAlign = "center";
      context.textBaseline = "middle";
    }
    for (const { x, y, width, height, face, ink, text } of this.boxes(tiles)) {
      context.fillStyle = colour(face);
      context.fillRect(x - width / 2, y - height / 2, width, height);
      if (!legible) continue;
      context.fillStyle = colour(ink);
      context.fillText(text, x, y + 0.7, width);
    }
  }
}
