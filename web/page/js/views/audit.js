// Audit: a proof that a heuristic is admissible and consistent, or the counterexample on the board.

import { call } from "../api.js";
import { showBoard } from "../board/stage.js";
import { button, find, onSubmit, part, say } from "../dom.js";
import { Results } from "../results.js";
import { fieldsOf, puzzle } from "../session.js";
import { settings, update } from "../settings.js";
import { Task } from "../task.js";
import { counted, sentence } from "../words.js";
import { admissibilityCard, consistencyCard, showFault, stopAnimation } from "./findings.js";
import { plotTightness } from "./tightness.js";

/** @import { TilesOf } from "./findings.js" */
/** @import { Audit, Puzzle } from "../types.js" */

/** Those that the puzzle has the heuristics for are offered. */
const EXAMPLES = [
  "inversions",
  "blocking",
  "manhattan",
  "linear-conflict",
  "misplaced",
  "2 * inversions",
  "2 * blocking",
  "manhattan + misplaced",
  "max(inversions, misplaced)",
  "max(manhattan, gaschnig)",
];

const note = part("audit-note");
const task = new Task(part("audit-error"), part("audit-progress"), part("audit-cancel"));
/** @type {Results<{ puzzle: Puzzle, formula: string, report: Audit, tilesOf: TilesOf }>} */
const results = new Results(part("audit-result"));
let isShown = false;

export function enter() {
  isShown = true;
  const fits = (/** @type {string} */ formula) =>
    formula.match(/[a-z][a-z-]+/g)?.every((name) => [...puzzle.heuristics, "max"].includes(name));
  const examples = EXAMPLES.filter(fits);
  const tryOut = (/** @type {string} */ formula) => () => {
    update({ formula });
    audit();
  };
  part("audit-examples").replaceChildren(...examples.map((formula) => button(formula, tryOut(formula))));
  find("#audit-form input", HTMLInputElement).placeholder = examples[0];
  if (settings.at && results.current?.formula !== settings.formula) audit();
  else show();
}

export function leave() {
  isShown = false;
  stopAnimation();
}

function show() {
  if (!isShown) return;
  const result = results.choose();
  part("audit-report").hidden = !result;
  if (!result) {
    const names = puzzle.heuristics.join(", ");
    return say(
      note,
      "",
      "Does it ever overestimate?",
      `Combine ${names} and numbers with + - * /, max and min.`,
    );
  }
  const { report, tilesOf } = result;
  part("findings").replaceChildren(
    admissibilityCard(report, tilesOf, task),
    consistencyCard(report, tilesOf),
  );
  showScope(report);
  plotTightness(part("tightness"), report.tightness);
  if (result !== results.current) return;
  if (result.formula === settings.formula) update({ at: "0" });
  showFault(report, tilesOf);
}

function audit() {
  const [audited, { formula }] = [puzzle, settings];
  stopAnimation();
  showBoard("Start", puzzle.tiles);
  say(note);
  part("audit-report").hidden = true;
  task.run(async (signal) => {
    const heuristic = formula.trim() || find("#audit-form input", HTMLInputElement).placeholder;
    const report = await call("audit", { ...fieldsOf(audited), heuristic }, signal);
    const { counterexample, inconsistency } = report;
    /** @type {Map<string, number[]>} */
    const tiles = new Map();
    for (const board of [counterexample?.board, inconsistency?.from, inconsistency?.to])
      if (board) tiles.set(board, (await call("puzzle", { ...fieldsOf(audited), board }, signal)).tiles);
    results.keep({ puzzle: audited, formula, report, tilesOf: (board) => tiles.get(board) ?? [] });
    show();
  });
}

/** @param {Audit} report */
function showScope({ exhaustive, states, moves, heuristic, reason }) {
  const checked = `${counted(states, "state")} and ${counted(moves, "move")}`;
  if (exhaustive) return say(note, "", heuristic, `was checked on all ${checked} of this puzzle.`);
  const cause = reason ? sentence(reason) : "This puzzle has too many states to check them all.";
  say(note, "", heuristic, `was checked on ${checked}. ${cause}`);
}

onSubmit("audit-form", audit);
part("audit-cancel").addEventListener("click", () => {
  task.cancel();
  say(note, "open", "Cancelled.", "The audit has stopped, and proves nothing.");
});
