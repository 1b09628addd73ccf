// Where cells are drawn and what they are called. A cell is 100 units wide.

/** @import { Layout, Step } from "../types.js" */

const HEX_RADIUS = 100 / Math.sqrt(3);

/** Whether the tiles are blocks, each of which may cover several cells. @param {Layout} layout */
export const isTray = ({ lattice }) => lattice === "tray";

/**
 * The centre of each cell, and the size of the whole.
 * @param {Layout} layout
 */
export function measure({ lattice, cells, rows, columns }) {
  // The hexagon's columns count half cells.
  const [across, down, tall] = lattice === "hex" ? [50, 1.5 * HEX_RADIUS, 2 * HEX_RADIUS] : [100, 100, 100];
  return {
    centres: cells.map(([row, column]) => ({ x: 50 + column * across, y: tall / 2 + row * down })),
    width: 100 + (columns - 1) * across,
    height: tall + (rows - 1) * down,
  };
}

/**
 * The outline of a cell as path data, `size` wide around a centre.
 * @param {Layout["lattice"]} lattice
 * @param {number} size
 */
export function outline(
  lattice,
  size,
  { x, y } = { x: 0, y: 0 },
  corner = lattice === "hop" ? size / 2 : 13,
) {
  const half = size / 2;
  if (lattice === "hex") {
    const side = size / Math.sqrt(3);
    return `M${x} ${y - side}l${half} ${side / 2}v${side}l${-half} ${side / 2}l${-half} ${-side / 2}v${-side}z`;
  }
  const flat = size - 2 * corner;
  const turn = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    `a${corner} ${corner} 0 0 1 ${dx * corner} ${dy * corner}`;
  const sides = `h${flat}${turn(1, 1)}v${flat}${turn(-1, 1)}h${-flat}${turn(-1, -1)}v${-flat}${turn(1, -1)}`;
  return `M${x - half + corner} ${y - half}${sides}z`;
}

/**
 * @param {Layout} layout
 * @param {number | null} tile A goal has null where any tile will do.
 */
export function label({ lattice }, tile) {
  if (tile === null) return "?";
  if (lattice === "tray") return tile ? String.fromCharCode(tile) : ".";
  return lattice === "hop" ? "EWB"[tile] : String(tile);
}

/**
 * @param {Layout} layout
 * @param {number | null} tile
 */
export function tileName(layout, tile) {
  if (tile === null) return "any tile";
  if (isTray(layout)) return tile === 0 ? "empty cell" : `piece ${label(layout, tile)}`;
  if (layout.lattice === "hop") return ["empty cell", "white tile", "black tile"][tile];
  return tile === 0 ? "blank" : `tile ${tile}`;
}

/**
 * @param {Layout} layout
 * @param {number} cell
 */
export function placeName(layout, cell) {
  const [row, column] = layout.cells[cell];
  if (layout.rows === 1) return `cell ${column + 1}`;
  const indent = layout.lattice === "hex" ? layout.cells.findIndex(([other]) => other === row) : null;
  return `row ${row + 1}, column ${(indent === null ? column : cell - indent) + 1}`;
}

/**
 * The way that a step's tile goes: -1, 0 or 1 down, and to the right.
 * @param {Layout} layout
 * @param {Step} step
 */
export const heading = ({ cells }, [from, to]) =>
  [0, 1].map((axis) => Math.sign(cells[to][axis] - cells[from][axis]));

/**
 * @param {Layout} layout
 * @param {Step} step
 */
export function arrow(layout, step) {
  const [down, right] = heading(layout, step);
  return "↖↑↗← →↙↓↘"[3 * (down + 1) + right + 1];
}

/**
 * Writes tiles as the text that the library reads.
 * @param {Layout} layout
 * @param {(number | null)[]} tiles
 */
export function plainForm(layout, tiles) {
  if (layout.lattice === "hop") return tiles.map((tile) => label(layout, tile)).join("");
  const [hole, gap] = isTray(layout) ? ["#", ""] : [layout.lattice === "hex" ? "" : ".", " "];
  const rows = Array.from({ length: layout.rows }, () => Array(layout.columns).fill(hole));
  layout.cells.forEach(([row, column], cell) => (rows[row][column] = label(layout, tiles[cell])));
  return rows.map((row) => row.filter(Boolean).join(gap)).join("/") + (layout.rows === 1 ? "/" : "");
}

/**
 * Swaps two cells in place.
 * @template T
 * @param {T[]} tiles
 * @param {Step} step
 */
export function swap(tiles, [from, to]) {
  [tiles[from], tiles[to]] = [tiles[to], tiles[from]];
  return tiles;
}

/**
 * The cells that the tile in `cell` covers, which are several for a block.
 * @param {Layout} layout
 * @param {(number | null)[]} tiles
 * @param {number} cell
 */
export const cellsOf = (layout, tiles, cell) =>
  isTray(layout) && tiles[cell] ? [...tiles.keys()].filter((other) => tiles[other] === tiles[cell]) : [cell];

/**
 * Makes a legal step in place. A block goes wherever its first cell does.
 * @param {Layout} layout
 * @param {number[]} tiles
 * @param {Step} step
 */
export function makeStep(layout, tiles, step) {
  if (!isTray(layout)) return swap(tiles, step);
  const { cells } = layout;
  const [piece, covered] = [tiles[step[0]], cellsOf(layout, tiles, step[0])];
  const [down, right] = [0, 1].map((axis) => cells[step[1]][axis] - cells[step[0]][axis]);
  for (const cell of covered) tiles[cell] = 0;
  for (const [row, column] of covered.map((cell) => cells[cell]))
    tiles[cells.findIndex(([r, c]) => r === row + down && c === column + right)] = piece;
  return tiles;
}

/** The step that takes this one back. @param {Step} step */
export const reversed = ([from, to]) => [to, from];
