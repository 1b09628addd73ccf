// Set up: paste a board, arrange the start and goal by hand, or choose a shape and rules.

import { isTray, plainForm, swap } from "../board/geometry.js";
import { MOST_CELLS_IN_DETAIL } from "../board/picture.js";
import { showBoard } from "../board/stage.js";
import { find, offerChoices, onSubmit, part } from "../dom.js";
import { changePuzzle, puzzle } from "../session.js";
import { PLAIN_RULES } from "../settings.js";
import { Task } from "../task.js";
import { discardDraft, showAsText, typeIn } from "./board-text.js";
import { ShapeGrid } from "./shape-grid.js";
import { TrayGrid } from "./tray-grid.js";

/** @import { Request } from "../types.js" */

/** What one move is under each metric, for tiles and for blocks. @type {Record<string, string[]>} */
const METRICS = {
  tile: ["one tile", "one piece, one cell"],
  slide: ["a whole run of tiles", "one piece, in a line"],
  piece: ["", "one piece, any way"],
};

const task = new Task(part("rules-error"));
const arrangingGoal = find("#arranging [value=goal]", HTMLInputElement);
const ruleFields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-rule]")]);
const ruleOf = (/** @type {HTMLElement} */ field) =>
  /** @type {"metric" | "max_hop" | "hop_cost" | "tile_cost"} */ (field.dataset.rule);

/** @param {Request} changes */
function change(changes) {
  discardDraft();
  task.run((signal) => changePuzzle(changes, signal));
}

const shapeGrid = new ShapeGrid(part("draw"), (board) => change({ ...PLAIN_RULES, board }));
const trayGrid = new TrayGrid(typeIn);

/** The first cell of a swap. @type {number | null} */
let held = null;

export function enter() {
  held = null;
  showArrangement();
  showAsText();
  shapeGrid.show(puzzle);
  trayGrid.show(puzzle);
  const metrics = puzzle.metrics.map(
    (name) => /** @type {[string, string]} */ ([name, METRICS[name][isTray(puzzle) ? 1 : 0]]),
  );
  offerChoices(find("[data-rule=metric]", HTMLSelectElement), metrics, puzzle.metric);
  for (const field of ruleFields) field.value = String(puzzle[ruleOf(field)]);
  part("metric-rule").hidden = metrics.length < 2;
  part("cost-rule").hidden = puzzle.lattice === "hop" || isTray(puzzle);
  part("hop-rules").hidden = puzzle.lattice !== "hop";
}

export function leave() {}

function showArrangement() {
  const canSwap = !isTray(puzzle) && puzzle.tiles.length <= MOST_CELLS_IN_DETAIL;
  const isGoal = canSwap && arrangingGoal.checked;
  const tiles = (isGoal && puzzle.goal_tiles) || puzzle.tiles;
  const pick = (/** @type {number} */ cell) => {
    const first = held;
    held = first === null ? cell : null;
    if (first === null || first === cell) showArrangement();
    else change({ [isGoal ? "goal" : "board"]: plainForm(puzzle, swap([...tiles], [first, cell])) });
  };
  part("arranging").hidden = !canSwap;
  showBoard(isGoal ? "Goal" : "Start", tiles, {
    marked: held === null ? [] : [held],
    offer: canSwap ? { cells: [...tiles.keys()], pick, roving: true, pressed: held } : undefined,
  });
}

for (const field of ruleFields)
  field.addEventListener("change", () => change({ [ruleOf(field)]: field.value }));
part("arranging").addEventListener("change", () => {
  held = null;
  showArrangement();
});
onSubmit("rectangle", ({ rows, columns }) =>
  change({ ...PLAIN_RULES, board: "", shape: `${rows}x${columns}` }),
);
onSubmit("hop-row", ({ black, white }) => {
  change({ ...PLAIN_RULES, board: `${"B".repeat(Number(black))}E${"W".repeat(Number(white))}` });
});
