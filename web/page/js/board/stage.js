// The card with the large board, its goal and whether it is solvable. Every view draws here.

import { button, find, html, part, svg } from "../dom.js";
import { changePuzzle, puzzle } from "../session.js";
import { capitalised, sentence } from "../words.js";
import { plainForm } from "./geometry.js";
import { Picture } from "./picture.js";
import { Targets } from "./targets.js";

/** @import { Offer } from "./targets.js" */
/** @import { Task } from "../task.js" */
/** @import { Step } from "../types.js" */

export const boardElement = find("#board", SVGSVGElement);
const goalElement = find("#goal-board", SVGSVGElement);
const picture = new Picture(boardElement);
const goalPicture = new Picture(goalElement);
const targets = new Targets(boardElement);
const wrongMark = svg("path", { class: "wrong-step" });

/** Past this a thumbnail is a blur, and reading a board aloud is no help. */
const SMALL_BOARD = 400;

/**
 * Shows tiles on the puzzle's shape.
 * @param {string} title
 * @param {(number | null)[]} tiles
 * @param {{ detail?: string, marked?: number[], offer?: Offer, wrongStep?: Step }} options
 */
export function showBoard(title, tiles, { detail, marked, offer, wrongStep } = {}) {
  const metric = puzzle.metric === "tile" ? "" : `, ${puzzle.metric} metric`;
  const costs = puzzle.tile_cost === "unit" ? "" : ", with tile costs";
  part("stage-detail").textContent = detail || capitalised(puzzle.description) + metric + costs;
  part("stage-title").textContent = title;
  boardElement.ariaLabel = tiles.length <= SMALL_BOARD ? `${title}: ${plainForm(puzzle, tiles)}` : title;
  picture.draw(puzzle, tiles, puzzle.goal_tiles, marked ?? wrongStep?.slice(0, 1));
  targets.show(puzzle, tiles, offer ?? null);
  showWrongStep(wrongStep);
}

/** Draws an arrow for a step, if both of its ends are on the board. @param {Step} [step] */
function showWrongStep(step = []) {
  const [from, to] = step.map((cell) => picture.centres[cell]);
  if (!from || !to || from === to) return wrongMark.remove();
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  wrongMark.setAttribute("d", `M32 0H${length}l-22 -18m22 18l-22 18`);
  wrongMark.setAttribute(
    "transform",
    `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  );
  boardElement.append(wrongMark);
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
  part("goal-name").textContent =
    `Goal: ${puzzle.goal_name ?? (!puzzle.goal ? "W left of B" : puzzle.goal_is_default ? "the usual" : "your own")}`;

  const verdict = part("verdict");
  const [tone, word] = puzzle.solvable
    ? ["good", "Solvable"]
    : puzzle.reason
      ? ["bad", "Unsolvable"]
      : ["open", "Undecided"];
  verdict.dataset.tone = tone;
  verdict.replaceChildren(
    html("strong", {}, word),
    html("p", { class: puzzle.reason ? null : "muted" }, sentence(puzzle.reason) || reachNote()),
    ...puzzle.reachable_goals.map((name) =>
      button(`Use the ${name} goal`, () => task.run((signal) => changePuzzle({ goal: name }, signal))),
    ),
  );
}

function reachNote() {
  const { solvable, states } = puzzle;
  if (!solvable) return "Only a search can tell whether this board reaches the goal.";
  if (states === null || states > 1e15) return "This board can reach the goal.";
  return states === 1
    ? "No other board can reach this goal."
    : `One of ${states.toLocaleString("en")} boards that can reach this goal.`;
}

/** One of the hop row's goals, to draw: white, empty, black. @param {number[]} tiles */
const sortedRow = (tiles) => [1, 0, 2].flatMap((kind) => tiles.filter((tile) => tile === kind));
