// A board drawn in SVG. Each tile keeps its element, so the style sheet can slide it.

import { svg } from "../dom.js";
import { label, measure, outline } from "./geometry.js";

/** @import { Layout } from "../types.js" */

const MARGIN = 12;

export class Picture {
  #root;
  #key = "";
  /** @type {{ x: number, y: number }[]} */
  centres = [];
  /** The tile in each cell, with its element. @type {({ tile: number, element: SVGGElement } | null)[]} */
  #pieces = [];
  #layer = svg("g", { "aria-hidden": true });

  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {Layout} layout
   * @param {number[]} tiles
   * @param {number[] | null} goal Tiles that are in their goal cells take another colour.
   * @param {number[]} marked Cells to pick out.
   */
  draw(layout, tiles, goal, marked = []) {
    const key = `${layout.lattice} ${layout.rows} ${layout.columns} ${layout.cells}`;
    if (key !== this.#key) this.#drawTray(layout);
    this.#key = key;

    /** @type {Map<number, SVGGElement[]>} */
    const lifted = new Map();
    this.#pieces.forEach((piece, cell) => {
      if (!piece || piece.tile === tiles[cell]) return;
      lifted.set(piece.tile, [...(lifted.get(piece.tile) ?? []), piece.element]);
      this.#pieces[cell] = null;
    });
    tiles.forEach((tile, cell) => {
      if (tile === 0) return;
      let piece = this.#pieces[cell];
      if (!piece) {
        const element = lifted.get(tile)?.pop() ?? this.#layer.appendChild(tileElement(layout, tile));
        element.style.transform = `translate(${this.centres[cell].x}px, ${this.centres[cell].y}px)`;
        piece = this.#pieces[cell] = { tile, element };
      }
      const kind =
        layout.lattice === "hop" ? ["", "white", "black"][tile] : goal?.[cell] === tile ? "home" : "";
      const classes = `tile ${kind} ${marked.includes(cell) ? "marked" : ""}`;
      if (piece.element.getAttribute("class") !== classes) piece.element.setAttribute("class", classes);
    });
    for (const spare of [...lifted.values()].flat()) spare.remove();
  }

  /** @param {Layout} layout */
  #drawTray(layout) {
    const { centres, width, height } = measure(layout);
    const every = (/** @type {(centre: { x: number, y: number }) => string} */ path) =>
      centres.map(path).join("");
    this.centres = centres;
    this.#pieces = centres.map(() => null);
    this.#layer.replaceChildren();
    this.#root.classList.toggle("hop", layout.lattice === "hop");
    this.#root.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`);
    this.#root.replaceChildren(
      svg("path", { class: "tray", d: every((centre) => outline(layout.lattice, 100, centre, 0)) }),
      svg("path", { class: "wells", d: every((centre) => outline(layout.lattice, 88, centre)) }),
      this.#layer,
    );
  }
}

/**
 * @param {Layout} layout
 * @param {number} tile
 */
function tileElement(layout, tile) {
  const d = outline(layout.lattice, 90);
  const digits = Math.max(2, String(layout.cells.length - 1).length, String(tile).length);
  return svg(
    "g",
    {},
    svg("path", { class: "side", d }),
    svg("path", { class: "face", d }),
    svg("text", { y: -2, "font-size": Math.min(42, 112 / digits) }, label(layout, tile)),
  );
}
