// What Solve says of a search: how far it is, or what it found and what is proven.

import { find, part, say, showFigures } from "../dom.js";
import { compact, counted, duration, number, sentence } from "../words.js";

/** @import { Outcome, Path, Progress, Puzzle } from "../types.js" */

/**
 * @typedef {object} Attempt
 * @property {Puzzle} puzzle
 * @property {boolean} isRunning
 * @property {boolean} [isCancelled]
 * @property {number} seconds
 * @property {Progress} [progress]
 * @property {Outcome} [outcome] None if the search did not end by itself, or the path came from a link.
 * @property {Path} [path] The best solution known.
 * @property {boolean} [isLinked] Whether the path came with a link, and so will not change.
 * @property {number} position How far that has been played.
 */

const note = part("solve-note");
const figures = part("solve-figures");
const bar = find("#solve-progress", HTMLProgressElement);

/** @param {Attempt | undefined} attempt */
export function showReport(attempt) {
  const { algorithm, heuristic } = attempt?.outcome ?? {};
  part("solve-method").textContent = algorithm
    ? `Found by ${algorithm}${heuristic ? ` with ${heuristic}` : ""}.`
    : "";
  if (attempt?.isRunning) return showProgress(attempt);
  showFigures(figures, attempt ? figuresOf(attempt) : {});
  if (!attempt)
    say(note, "", "", "Find a solution, learn whether it is proven shortest, and watch it move by move.");
  else say(note, ...verdictOf(attempt));
}

/** @param {Attempt} attempt */
function showProgress({ progress, path, seconds }) {
  const { lower_bound = null, expanded = 0, building = null, notices = [] } = progress ?? {};
  if (building === null) bar.removeAttribute("value");
  else bar.value = building;
  const doing = [building === null ? "Searching…" : "Building tables…", ...notices.map(sentence)].join(" ");
  if (note.textContent !== doing) say(note, "", "", doing);
  showFigures(figures, {
    "Best so far": path ? number(path.cost) : "–",
    "At least": lower_bound === null ? "–" : number(lower_bound),
    Expanded: compact(expanded),
    Time: duration(seconds),
  });
}

/**
 * @param {Attempt} attempt
 * @returns {["good" | "open" | "bad" | "", string, string]}
 */
function verdictOf({ outcome, progress, path, isCancelled }) {
  const lowest = (outcome ?? progress)?.lower_bound ?? null;
  const bound = lowest === null ? "" : `No solution costs less than ${number(lowest)}.`;
  if (isCancelled)
    return [
      "open",
      "Cancelled.",
      `${path ? "This is the best solution so far, not proven shortest." : "No solution was found yet."} ${bound}`,
    ];
  if (!outcome)
    return path
      ? ["open", "Not proven shortest.", bound || "This solution came with the link."]
      : ["", "", ""];
  const { status, optimal, count, solutions } = outcome;
  const reason = sentence(outcome.reason);
  if (optimal && solutions) {
    const all =
      typeof count === "number"
        ? `It has ${counted(count, "shortest solution")}.`
        : "A limit came before all of them were counted.";
    return [
      "good",
      "Proven shortest.",
      `${all} ${solutions.length === count ? "" : `${number(solutions.length)} are listed.`}`,
    ];
  }
  if (optimal) return ["good", "Proven shortest.", bound];
  if (path) return ["open", "Not proven shortest.", `${reason} ${bound}`.trim()];
  if (status === "limit") return ["open", "No solution yet.", `${reason} ${bound}`];
  return ["bad", status === "unsolvable" ? "There is no solution." : "Cannot solve.", reason];
}

/** @param {Attempt} attempt */
function figuresOf({ outcome, path }) {
  const hasSearched = outcome && ["solved", "limit"].includes(outcome.status);
  return {
    ...(path && { Cost: number(path.cost), Steps: number(path.steps.length) }),
    ...(hasSearched && {
      Expanded: compact(outcome.expanded),
      Time: duration(outcome.seconds + outcome.table_seconds),
    }),
  };
}
