// Check: the mark for a pasted solution or a program's output, with its first wrong step on the board.

import { call } from "../api.js";
import { showBoard } from "../board/stage.js";
import { find, html, onSubmit, part, say } from "../dom.js";
import { Playback } from "../playback.js";
import { Results } from "../results.js";
import { fieldsOf, puzzle } from "../session.js";
import { NO_PLACE, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { number, sentence } from "../words.js";

/** @import { Route } from "../playback.js" */
/** @import { Check, Puzzle } from "../types.js" */

/** @type {Record<string, ["good" | "open" | "bad", string]>} */
const VERDICTS = {
  shortest: ["good", "Correct, and shortest."],
  unsolvable: ["good", "Correct: there is no solution."],
  unproven: ["open", "Correct, but not proven shortest."],
  longer: ["open", "It solves the puzzle, but is not shortest."],
  incomplete: ["bad", "It does not reach the goal."],
  illegal: ["bad", "It breaks the rules."],
  "gave-up": ["bad", "It gives up, but there is a solution."],
  unreadable: ["bad", "No solution could be read."],
};
const LONGEST_LINKED = 100_000;

const note = part("check-note");
const text = find("#check-text", HTMLTextAreaElement);
const task = new Task(part("check-error"), part("check-progress"), part("check-cancel"));
/** @type {Results<{ puzzle: Puzzle, solution: string, mark: Check, position: number }>} */
const results = new Results(part("check-result"));
const playback = new Playback(part("check-playback"), (position) => {
  const result = results.current;
  if (!result) return;
  result.position = position;
  if (result.solution.length <= LONGEST_LINKED) update({ at: String(position), moves: result.solution });
});

let isShown = false;

export function enter() {
  isShown = true;
  const { current } = results;
  const { at, moves } = settings;
  if (moves && moves !== current?.solution) {
    text.value = moves;
    return check(at ? Number(at) : undefined);
  }
  if (at && current) current.position = Number(at);
  show();
}

export function leave() {
  isShown = false;
  playback.pause();
}

/** @param {number} [position] Where to stand; without one, before the first wrong step. */
function check(position) {
  const [checked, solution] = [puzzle, text.value];
  playback.pause();
  update(NO_PLACE);
  part("check-result").hidden = true;
  task.run(async (signal) => {
    const mark = await call("check", { ...fieldsOf(checked), solution, notation: settings.notation }, signal);
    results.keep({
      puzzle: checked,
      solution,
      mark,
      position: position ?? routeOf(checked, mark).wrong?.at ?? 0,
    });
    show();
  });
}

function show() {
  if (!isShown) return;
  const result = results.choose();
  const isPlayable = !!result && result === results.current && result.mark.steps.length > 0;
  part("check-result").hidden = !result;
  part("check-playback").hidden = !isPlayable;
  if (isPlayable) playback.load(routeOf(puzzle, result.mark), result.position);
  else showBoard("Start", puzzle.tiles);
  if (!result) return;

  const { verdict, reason, cost, solves, first_wasted, false_claims } = result.mark;
  const details = [
    solves && cost !== null ? `It costs ${number(cost)}.` : "",
    sentence(reason),
    first_wasted ? `Step ${number(first_wasted)} is the first that leaves every shortest path.` : "",
  ];
  say(note, ...VERDICTS[verdict], details.filter(Boolean).join(" "));
  part("false-claims").replaceChildren(...false_claims.map((claim) => html("li", {}, sentence(claim))));
}

/**
 * @param {Puzzle} checked
 * @param {Check} mark
 * @returns {Route}
 */
function routeOf(checked, { steps, solves, first_illegal, first_wasted }) {
  const at = (first_illegal ?? first_wasted ?? 0) - 1;
  const fault = first_illegal ? "This step is illegal" : "This step leaves every shortest path";
  const legal = first_illegal ? steps.slice(0, at) : steps;
  return {
    puzzle: checked,
    steps: legal,
    solves,
    wrong: at < 0 ? undefined : { at, step: steps[at], fault },
  };
}

onSubmit("check-form", () => check());
part("check-cancel").addEventListener("click", () => {
  task.cancel();
  part("check-result").hidden = false;
  part("check-playback").hidden = true;
  part("false-claims").replaceChildren();
  say(note, "open", "Cancelled.", "The solution has no mark.");
});
