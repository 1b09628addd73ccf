// A board drawn in SVG. Each tile keeps its element, so the style sheet can slide it.

import { svg } from "../dom.js";
import { cellsOf, isTray, label, measure, outline } from "./geometry.js";

/** @import { Layout } from "../types.js" */
/** @typedef {(number | null)[]} Tiles */

const MARGIN = 12;
/** With more cells the numbers cannot be read, and an element for each tile would freeze the page. */
export const MOST_CELLS_IN_DETAIL = 1024;

/** There a tile's shade tells in which of this many bands of the goal it belongs. */
const BANDS = 4;

export class Picture {
  #root;
  /** @type {Layout | undefined} */
  #layout;
  #key = "";
  /** @type {{ x: number, y: number }[]} */
  centres = [];
  /** The tile in each cell, with its element. @type {({ tile: number | null, element: SVGGElement } | null)[]} */
  #drawn = [];
  #goalCells = svg("path", { class: "goal-cells" });
  #layer = svg("g", { "aria-hidden": true });

  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {Layout} layout
   * @param {Tiles} tiles
   * @param {Tiles | null} goal Tiles that are in their goal cells take another colour, as do the blocks that it shows.
   * @param {number[]} marked Cells to pick out.
   */
  draw(layout, tiles, goal, marked = []) {
    if (layout !== this.#layout) this.#drawTray(layout);
    if (tiles.length > MOST_CELLS_IN_DETAIL) return this.#drawCoarsely(tiles, goal, marked);
    const wanted = isTray(layout) && goal ? this.centres.filter((_, cell) => goal[cell]) : [];
    this.#goalCells.setAttribute("d", wanted.map((centre) => outline("square", 80, centre)).join(""));

    // A block is drawn from its first cell.
    const firsts = isTray(layout)
      ? tiles.map((tile, cell) => (tile && tiles.indexOf(tile) === cell ? tile : 0))
      : tiles;
    /** @type {Map<number | null, SVGGElement[]>} */
    const lifted = new Map();
    this.#drawn.forEach((drawn, cell) => {
      if (!drawn || drawn.tile === firsts[cell]) return;
      lifted.set(drawn.tile, [...(lifted.get(drawn.tile) ?? []), drawn.element]);
      this.#drawn[cell] = null;
    });
    firsts.forEach((tile, cell) => {
      if (tile === 0) return;
      let drawn = this.#drawn[cell];
      if (!drawn) {
        const element = lifted.get(tile)?.pop() ?? this.#layer.appendChild(tileElement(layout, tile));
        element.style.transform = `translate(${this.centres[cell].x}px, ${this.centres[cell].y}px)`;
        drawn = this.#drawn[cell] = { tile, element };
      }
      if (isTray(layout)) shapeBlock(drawn.element, layout, cellsOf(layout, tiles, cell));
      const classes = `tile ${kindOf(layout, tile, cell, goal)} ${marked.includes(cell) ? "marked" : ""}`;
      if (drawn.element.getAttribute("class") !== classes) drawn.element.setAttribute("class", classes);
    });
    for (const spare of [...lifted.values()].flat()) spare.remove();
  }

  /** @param {Layout} layout */
  #drawTray(layout) {
    const key = `${layout.lattice} ${layout.rows} ${layout.columns} ${layout.cells}`;
    this.#layout = layout;
    if (key === this.#key) return;
    this.#key = key;
    const { centres, width, height } = measure(layout);
    const every = (/** @type {number} */ size, /** @type {number | undefined} */ corner) =>
      centres.map((centre) => outline(layout.lattice, size, centre, corner)).join("");
    this.centres = centres;
    this.#drawn = centres.map(() => null);
    this.#layer.replaceChildren();
    this.#goalCells.removeAttribute("d");
    this.#root.classList.toggle("hop", layout.lattice === "hop");
    this.#root.classList.toggle("blocks", isTray(layout));
    this.#root.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`);
    const tray =
      centres.length > MOST_CELLS_IN_DETAIL
        ? [svg("rect", { class: "tray", width, height })]
        : [
            svg("path", { class: "tray", d: every(100, 0) }),
            svg("path", { class: "wells", d: every(88, undefined) }),
          ];
    this.#root.replaceChildren(...tray, this.#layer, this.#goalCells);
  }

  /**
   * One path for each colour, in which neighbours of that colour are one bar.
   * @param {Tiles} tiles
   * @param {Tiles | null} goal
   * @param {number[]} marked
   */
  #drawCoarsely(tiles, goal, marked) {
    const layout = /** @type {Layout} */ (this.#layout);
    const homes = new Map(goal?.map((tile, cell) => [tile, cell]));
    const band = (/** @type {number | null} */ tile) =>
      Math.floor((BANDS * (homes.get(tile) ?? 0)) / tiles.length);
    const kinds = tiles.map((tile, cell) =>
      tile === 0
        ? null
        : marked.includes(cell)
          ? "marked"
          : `${kindOf(layout, tile, cell, goal)} band-${band(tile)}`,
    );
    /** @type {Map<string, string>} */
    const paths = new Map();
    for (let cell = 0, length = 1; cell < tiles.length; cell += length) {
      const [kind, { x, y }] = [kinds[cell], this.centres[cell]];
      const continues = () =>
        kinds[cell + length] === kind && this.centres[cell + length].x === x + 100 * length;
      for (length = 1; continues();) length++;
      if (kind !== null)
        paths.set(kind, `${paths.get(kind) ?? ""}M${x - 50} ${y - 50}h${100 * length}v100H${x - 50}z`);
    }
    const groups = [...paths].map(([kind, d]) =>
      svg("g", { class: `tile ${kind}` }, svg("path", { class: "face", d })),
    );
    this.#layer.replaceChildren(...groups);
  }
}

/**
 * The class that gives a tile its colour.
 * @param {Layout} layout
 * @param {number | null} tile
 * @param {number} cell
 * @param {Tiles | null} goal
 */
export function kindOf(layout, tile, cell, goal) {
  if (tile === null) return "any";
  if (layout.lattice === "hop") return tile === 1 ? "white" : "black";
  return (isTray(layout) ? goal?.includes(tile) : goal?.[cell] === tile) ? "home" : "plain";
}

/**
 * @param {Layout} layout
 * @param {number | null} tile
 */
function tileElement(layout, tile) {
  const d = outline(layout.lattice, 90);
  const digits = Math.max(2, String(layout.cells.length - 1).length, label(layout, tile).length);
  return svg(
    "g",
    {},
    svg("path", { class: "side", d }),
    svg("path", { class: "face", d }),
    svg("text", { y: -2, "font-size": Math.min(42, 112 / digits) }, label(layout, tile)),
  );
}

/**
 * Gives a tile's element the outline of a block. A thick stroke rounds its corners.
 * @param {SVGGElement} element
 * @param {Layout} layout
 * @param {number[]} covered
 */
function shapeBlock(element, { cells }, covered) {
  const [top, left] = cells[covered[0]];
  const spots = covered.map((cell) => [cells[cell][0] - top, cells[cell][1] - left]);
  const has = (/** @type {number} */ row, /** @type {number} */ column) =>
    spots.some(([r, c]) => r === row && c === column);
  const boxes = spots.flatMap(([row, column]) =>
    [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ]
      .filter(
        ([down, right]) =>
          has(row + down, column) && has(row, column + right) && has(row + down, column + right),
      )
      .map(
        ([down, right]) =>
          `M${100 * column - 32} ${100 * row - 32}h${64 + 100 * right}v${64 + 100 * down}H${100 * column - 32}z`,
      ),
  );
  for (const path of element.querySelectorAll("path")) path.setAttribute("d", boxes.join(""));
}
