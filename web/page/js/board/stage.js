// The card with the large board, its goal and whether it is solvable. Every view draws here.

import { button, find, html, part } from "../dom.js";
import { changePuzzle, puzzle } from "../session.js";
import { capitalised, sentence } from "../words.js";
import { plainForm } from "./geometry.js";
import { Picture } from "./picture.js";
import { Targets } from "./targets.js";

/** @import { Offer } from "./targets.js" */
/** @import { Task } from "../task.js" */

export const boardElement = find("#board", SVGSVGElement);
const goalElement = find("#goal-board", SVGSVGElement);
const picture = new Picture(boardElement);
const goalPicture = new Picture(goalElement);
const targets = new Targets(boardElement);

/** Past this a thumbnail is a blur, and reading a board aloud is no help. */
const SMALL_BOARD = 400;

/**
 * Shows tiles on the puzzle's shape.
 * @param {string} title
 * @param {number[]} tiles
 * @param {{ detail?: string, marked?: number[], offer?: Offer }} options
 */
export function showBoard(title, tiles, { detail, marked, offer } = {}) {
  const metric = puzzle.metric === "slide" ? ", slide metric" : "";
  part("stage-detail").textContent = detail || capitalised(puzzle.description) + metric;
  part("stage-title").textContent = title;
  boardElement.ariaLabel = tiles.length <= SMALL_BOARD ? `${title}: ${plainForm(puzzle, tiles)}` : title;
  picture.draw(puzzle, tiles, puzzle.goal_tiles, marked);
  targets.show(puzzle, tiles, offer ?? null);
}

/**
 * Shows the puzzle in hand.
 * @param {Task} task Runs the switch to another goal.
 */
export function showPuzzle(task) {
  showBoard("Start", puzzle.tiles);

  const goal = puzzle.goal_tiles ?? sortedRow(puzzle.tiles);
  goalElement.toggleAttribute("hidden", goal.length > SMALL_BOARD);
  if (goal.length <= SMALL_BOARD) goalPicture.draw(puzzle, goal, goal);
  goalElement.ariaLabel = `Goal: ${puzzle.goal ?? "every W left of every B"}`;
  part("goal-name").textContent = `Goal: ${puzzle.goal_name ?? (puzzle.goal ? "your own" : "W left of B")}`;

  const verdict = part("verdict");
  verdict.dataset.tone = puzzle.solvable ? "good" : "bad";
  verdict.replaceChildren(
    html("strong", {}, puzzle.solvable ? "Solvable" : "Unsolvable"),
    html("p", { class: puzzle.solvable ? "muted" : null }, sentence(puzzle.reason) || reachNote()),
    ...puzzle.reachable_goals.map((name) =>
      button(`Use the ${name} goal`, () => task.run((signal) => changePuzzle({ goal: name }, signal))),
    ),
  );
}

function reachNote() {
  const { states } = puzzle;
  if (states === null || states > 1e15) return "This board can reach the goal.";
  return states === 1
    ? "No other board can reach this goal."
    : `One of ${states.toLocaleString("en")} boards that can reach this goal.`;
}

/** One of the hop row's goals, to draw: white, empty, black. @param {number[]} tiles */
const sortedRow = (tiles) => [1, 0, 2].flatMap((kind) => tiles.filter((tile) => tile === kind));
