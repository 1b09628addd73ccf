// Hints come from one solution for as long as the player follows it. Unproven solutions of two neighbouring boards
// may each begin with a move to the other, so a fresh one for each hint could go back and forth for ever.

import { call } from "../api.js";
import { fieldsOf, keyOf } from "../session.js";

/** @import { Move, Puzzle, Step } from "../types.js" */

const HINT_TIME = "3s";

/** What is left of the solution, and the puzzle that it solves. */
let plan = {
  key: "",
  steps: /** @type {Step[]} */ ([]),
  cost: 0,
  optimal: false,
  reason: /** @type {string | null} */ (null),
};

/** @param {Step[]} steps */
const beginsPlan = (steps) => steps.length > 0 && String(steps) === String(plan.steps.slice(0, steps.length));

/** The longest legal move with which the plan begins. @param {Puzzle} puzzle */
function firstMove(puzzle) {
  const longest = (/** @type {Move | undefined} */ best, /** @type {Move} */ move) =>
    best && best.steps.length >= move.steps.length ? best : move;
  return puzzle.moves.filter(({ steps }) => beginsPlan(steps)).reduce(longest, undefined);
}

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
export async function nextHint(puzzle, signal) {
  if (plan.key !== keyOf(puzzle) || !firstMove(puzzle)) {
    const request = { ...fieldsOf(puzzle), time_limit: HINT_TIME };
    const { steps, cost, optimal, reason } = await call("solve", request, signal);
    plan = { key: keyOf(puzzle), steps: steps ?? [], cost: cost ?? 0, optimal, reason };
  }
  return { ...plan, move: firstMove(puzzle) };
}

/**
 * Takes note of the steps that the player has made.
 * @param {Puzzle} before
 * @param {Step[]} steps
 * @param {Puzzle} after
 */
export function followHint(before, steps, after) {
  const move = plan.key === keyOf(before) && beginsPlan(steps) && firstMove(before);
  if (!move) return;
  // What is left of a move costs as much as all of it did.
  const paid = steps.length === move.steps.length ? move.cost : 0;
  plan = { ...plan, key: keyOf(after), steps: plan.steps.slice(steps.length), cost: plan.cost - paid };
}
