// A grid on which a tray of blocks is drawn: its pieces, its walls, and where a piece must go.

import { isTray, label } from "../board/geometry.js";
import { find, onSubmit, part } from "../dom.js";
import { cellGrid } from "./cell-grid.js";

/** @import { Puzzle } from "../types.js" */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789";
const [EMPTY, WALL, ANY] = ".#?";

export class TrayGrid {
  #root = part("tray");
  #onDraw;
  #columns = 0;
  /** The plain form's character in each cell. @type {string[]} */
  #cells = [];
  /** @type {string[]} */
  #goal = [];
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** The cell that a drag has reached. @type {number | null} */
  #dragged = null;
  #shown = "";

  /** @param {(board: string, goal: string) => void} onDraw */
  constructor(onDraw) {
    this.#onDraw = onDraw;
    this.#clear(5, 4);
    onSubmit("tray-size", ({ rows, columns }) => this.#clear(Number(rows), Number(columns)));
    this.#root.addEventListener("pointermove", ({ clientX, clientY }) => {
      const cell = this.#buttons.findIndex((one) => one === document.elementFromPoint(clientX, clientY));
      if (this.#dragged !== null && this.#extend(this.#dragged, cell)) this.#dragged = cell;
    });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => {
        if (this.#dragged !== null) this.#finish();
        this.#dragged = null;
      });
    }
  }

  /** Shows a tray that came from elsewhere. @param {Puzzle} puzzle */
  show(puzzle) {
    const { rows, columns, cells, tiles, goal_tiles, board, goal } = puzzle;
    if (!isTray(puzzle) || `${board} ${goal}` === this.#shown) return;
    this.#shown = `${board} ${goal}`;
    if (columns !== this.#columns || rows * columns !== this.#cells.length) this.#clear(rows, columns);
    this.#cells.fill(WALL);
    this.#goal.fill(ANY);
    cells.forEach(([row, column], cell) => {
      this.#cells[row * columns + column] = label(puzzle, tiles[cell]);
      this.#goal[row * columns + column] = label(puzzle, goal_tiles?.[cell] ?? null);
    });
    this.#paint();
  }

  /**
   * @param {number} rows
   * @param {number} columns
   */
  #clear(rows, columns) {
    this.#columns = columns;
    this.#cells = Array(rows * columns).fill(EMPTY);
    this.#goal = Array(rows * columns).fill(ANY);
    this.#buttons = cellGrid(
      this.#root,
      rows,
      columns,
      (from, to) => this.#extend(from, to) && this.#finish(),
    );
    this.#buttons.forEach((one, cell) => {
      one.addEventListener("pointerdown", () => this.#press((this.#dragged = cell)));
      // A click without a pointer comes from the keyboard or a screen reader.
      one.addEventListener("click", ({ detail }) => {
        if (detail > 0) return;
        this.#press(cell);
        this.#finish();
      });
    });
    this.#paint();
  }

  /** @param {number} cell */
  #press(cell) {
    const [tool, held] = [find("#tray-tool", HTMLSelectElement).value, this.#cells[cell]];
    const without = (/** @type {string[]} */ cells, /** @type {string} */ filler) =>
      cells.map((one) => (one === held ? filler : one));
    if (tool === "goal") this.#placeGoal(cell);
    else if (held === WALL) this.#cells[cell] = EMPTY;
    else if (held !== EMPTY)
      [this.#cells, this.#goal] = [without(this.#cells, EMPTY), without(this.#goal, ANY)];
    else if (tool === "wall") this.#cells[cell] = WALL;
    else this.#cells[cell] = [...LETTERS].find((letter) => !this.#cells.includes(letter)) ?? EMPTY;
    this.#paint();
  }

  /** Wants piece A with its first cell here, if it fits. @param {number} cell */
  #placeGoal(cell) {
    const covered = [...this.#cells.keys()].filter((one) => this.#cells[one] === LETTERS[0]);
    const right = (cell % this.#columns) - (covered[0] % this.#columns);
    const moved = covered.map((one) => one + cell - covered[0]);
    const fits = moved.every(
      (one, index) =>
        (this.#cells[one] ?? WALL) !== WALL &&
        one % this.#columns === (covered[index] % this.#columns) + right,
    );
    if (fits) this.#goal = this.#cells.map((_, one) => (moved.includes(one) ? LETTERS[0] : ANY));
  }

  /**
   * Grows the piece or wall in `from` into its empty neighbour `to`, and says whether it now covers both.
   * @param {number} from
   * @param {number} to
   */
  #extend(from, to) {
    const apart = Math.abs(from - to);
    const touches = apart === this.#columns || (apart === 1 && Math.max(from, to) % this.#columns !== 0);
    const isDrawing = find("#tray-tool", HTMLSelectElement).value !== "goal" && this.#cells[from] !== EMPTY;
    if (!isDrawing || !touches || ![EMPTY, this.#cells[from]].includes(this.#cells[to])) return false;
    this.#cells[to] = this.#cells[from];
    this.#paint();
    return true;
  }

  #paint() {
    this.#buttons.forEach((one, cell) => {
      const [held, wanted] = [this.#cells[cell], LETTERS.includes(this.#goal[cell])];
      const content = held === EMPTY ? "empty" : held === WALL ? "wall" : `piece ${held}`;
      one.textContent = held === EMPTY || held === WALL ? "" : held;
      one.className = `${content.split(" ")[0]} ${wanted ? "wanted" : ""}`;
      one.ariaLabel = `${content}, tray row ${Math.floor(cell / this.#columns) + 1}, column ${(cell % this.#columns) + 1}`;
    });
  }

  #finish() {
    const rowsOf = (/** @type {string[]} */ cells) =>
      cells.join("").match(new RegExp(`.{${this.#columns}}`, "g")) ?? [];
    const hasGoal = this.#goal.some((wanted) => wanted !== ANY);
    const goal = this.#goal.map((wanted, cell) => (this.#cells[cell] === WALL ? WALL : wanted));
    this.#onDraw(rowsOf(this.#cells).join("\n"), hasGoal ? rowsOf(goal).join("/") : "");
  }
}
