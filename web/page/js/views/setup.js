// Set up: paste a board, arrange the start and goal by hand, or choose a shape and rules.

import { plainForm, swap } from "../board/geometry.js";
import { showBoard } from "../board/stage.js";
import { find, html, onSubmit, part } from "../dom.js";
import { changePuzzle, puzzle } from "../session.js";
import { PLAIN_RULES, settings } from "../settings.js";
import { Task } from "../task.js";
import { ShapeGrid } from "./shape-grid.js";

/** @import { Request } from "../types.js" */

const TYPING_PAUSE_MS = 300;

const task = new Task(part("setup-error"));
const boardText = find("#board-text", HTMLTextAreaElement);
const goalText = find("#goal-text", HTMLInputElement);
const shapeText = find("#shape-text", HTMLInputElement);
const arrangingGoal = find("#arranging [value=goal]", HTMLInputElement);
const ruleFields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-rule]")]);
const ruleOf = (/** @type {HTMLElement} */ field) =>
  /** @type {keyof typeof PLAIN_RULES} */ (field.dataset.rule);

const change = (/** @type {Request} */ changes) => task.run((signal) => changePuzzle(changes, signal));
const grid = new ShapeGrid(part("draw"), (board) => change({ ...PLAIN_RULES, board }));

/** The first cell of a swap. @type {number | null} */
let held = null;
let typing = 0;

export function enter() {
  held = null;
  showArrangement();
  grid.show(puzzle);
  // What the user is typing is left as it is.
  if (document.activeElement !== boardText) boardText.value = puzzle.drawing;
  if (document.activeElement !== goalText) goalText.value = settings.goal;
  if (![boardText, goalText, shapeText].some((field) => field === document.activeElement))
    shapeText.value = "";
  for (const field of ruleFields) field.value = settings[ruleOf(field)];
  part("goal-names").replaceChildren(...puzzle.named_goals.map((value) => html("option", { value })));
  part("grid-rules").hidden = puzzle.lattice !== "square";
  part("hop-rules").hidden = puzzle.lattice !== "hop";
}

export function leave() {
  task.cancel();
}

function showArrangement() {
  const field = arrangingGoal.checked ? "goal" : "board";
  const tiles = (arrangingGoal.checked && puzzle.goal_tiles) || puzzle.tiles;
  const pick = (/** @type {number} */ cell) => {
    const first = held;
    held = first === null ? cell : null;
    if (first === null || first === cell) showArrangement();
    else change({ [field]: plainForm(puzzle, swap([...tiles], [first, cell])) });
  };
  showBoard(arrangingGoal.checked ? "Goal" : "Start", tiles, {
    marked: held === null ? [] : [held],
    offer: { cells: [...tiles.keys()], pick, roving: true, pressed: held },
  });
}

/** @param {boolean} isNewBoard */
function readText(isNewBoard) {
  if (!boardText.value.trim() || settings.view !== "setup") return;
  const fields = { board: boardText.value, goal: goalText.value.trim(), shape: shapeText.value.trim() };
  const hasLeftovers = isNewBoard && (fields.goal !== "" || settings.metric !== PLAIN_RULES.metric);
  task.run((signal) =>
    changePuzzle(fields, signal).catch((error) => {
      if (!hasLeftovers) throw error;
      // The last puzzle's goal or metric may not fit a board of another shape.
      return changePuzzle({ ...fields, goal: "", metric: PLAIN_RULES.metric }, signal);
    }),
  );
}

for (const field of [boardText, goalText, shapeText]) {
  field.addEventListener("input", () => {
    task.cancel();
    clearTimeout(typing);
    typing = window.setTimeout(() => readText(field === boardText), TYPING_PAUSE_MS);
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
