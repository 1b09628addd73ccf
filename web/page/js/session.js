// The puzzle in hand, as the library last described it.

import { call } from "./api.js";
import { change, NO_PLACE, puzzleFields, update } from "./settings.js";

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
 * Changes the board, goal or rules. If the library refuses, this throws and nothing changes.
 * @param {Request} changes
 * @param {AbortSignal} [signal]
 */
export async function changePuzzle(changes, signal) {
  replacePuzzle(await call("puzzle", { ...puzzleFields(), ...changes }, signal));
}

/**
 * @param {Puzzle} described
 * @param {string} [cause] As for `change`.
 */
export function replacePuzzle(described, cause) {
  if (keyOf(described) !== keyOf(puzzle)) adopt(described, cause);
  listener();
}

/** Takes the puzzle that the address names, and keeps the address's place in the view. @param {AbortSignal} signal */
export async function openPuzzle(signal) {
  puzzle = await call("puzzle", puzzleFields(), signal);
  update(fieldsOf(puzzle));
}

/**
 * @param {Puzzle} described
 * @param {string} [cause] As for `change`.
 */
export function adopt(described, cause) {
  // A heuristic chosen for a grid means nothing on a hop row, and the other way round.
  const isAlike = String(described.heuristics) === String(puzzle.heuristics);
  puzzle = described;
  change(
    { ...fieldsOf(puzzle), ...NO_PLACE, ...(isAlike ? {} : { heuristic: "", formula: "", with: "" }) },
    cause,
  );
}

/** The fields of a request for this puzzle, leaving out what goes without saying. @param {Puzzle} described */
export function fieldsOf(described) {
  const unless = (/** @type {string | number} */ value, /** @type {string} */ usual) =>
    String(value) === usual ? "" : String(value);
  return {
    board: described.board,
    puzzle: unless(described.puzzle, "tiles"),
    goal: described.goal_is_default ? "" : (described.goal_name ?? described.goal ?? ""),
    metric: unless(described.metric, described.metrics[0]),
    max_hop: unless(described.max_hop, "2"),
    hop_cost: unless(described.hop_cost, "hopped"),
    tile_cost: unless(described.tile_cost, "unit"),
  };
}

/** Equal for the same start, goal and rules. @param {Puzzle} described */
export const keyOf = (described) => JSON.stringify(fieldsOf(described));
