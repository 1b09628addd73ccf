// The puzzle in hand, as the server last described it.

import { call } from "./api.js";
import { puzzleFields, settings, update } from "./settings.js";

/** @import { Puzzle, Request } from "./types.js" */

/** @type {Puzzle} */
export let puzzle;

/** @type {() => void} */
let listener = () => {};

/** @param {() => void} onChange Called when the puzzle is replaced by anything but a move. */
export function onPuzzleChange(onChange) {
  listener = onChange;
}

/**
 * Changes the board, goal or rules. If the server refuses, this throws and nothing changes.
 * @param {Request} changes
 * @param {AbortSignal} [signal]
 */
export async function changePuzzle(changes, signal) {
  const changed = await call("puzzle", { ...puzzleFields(), ...changes }, signal);
  // A heuristic chosen for a grid means nothing on a hop row, and the other way round.
  if (String(changed.heuristics) !== String(puzzle?.heuristics))
    update({ heuristic: "", formula: "", with: "" });
  adopt(changed);
  listener();
}

/** Takes the puzzle that the address names, and keeps the address's place in the view. */
export async function openPuzzle() {
  const { at } = settings;
  adopt(await call("puzzle", puzzleFields()));
  update({ at });
}

/** @param {Puzzle} described */
export function adopt(described) {
  puzzle = described;
  update({
    board: puzzle.board,
    goal: puzzle.goal_is_default ? "" : (puzzle.goal_name ?? puzzle.goal ?? ""),
    metric: puzzle.metric,
    max_hop: String(puzzle.max_hop),
    hop_cost: puzzle.hop_cost,
    at: "",
  });
}
