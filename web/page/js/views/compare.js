// Compare: several algorithms on the same board.

import { call } from "../api.js";
import { find, html, onSubmit, part, say } from "../dom.js";
import { Results } from "../results.js";
import { fieldsOf, puzzle } from "../session.js";
import { change, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { saveChart, saveTable } from "./compare-files.js";
import { nameOf, names, showChart, summary } from "./compare-report.js";

/** @import { Comparison } from "./compare-report.js" */

/** Between entrants in the address. A formula may hold commas. */
const SEPARATOR = ";";

const note = part("compare-note");
const task = new Task(part("compare-error"), part("compare-cancel"));
/** @type {Results<Comparison>} */
const results = new Results(part("compare-result"));

let isShown = false;

export function enter() {
  isShown = true;
  showEntrants();
  if (settings.at && String(results.current?.entrants) !== String(chosen())) compare();
  else show();
}

export function leave() {
  isShown = false;
}

/** The entrants on offer for this puzzle, and those ticked at first. */
function usualEntrants() {
  const named = puzzle.heuristics.filter((name) => !["zero", "pdb"].includes(name));
  const informed = named.map((name) => `astar:${name}`);
  const offered = ["dfs", "bfs", "ucs", "ids", "bidirectional", "greedy", ...informed, "idastar"];
  const spare = ["dfs", "ucs", "bidirectional", "astar:euclidean", "astar:gaschnig"];
  return { offered, ticked: offered.filter((entrant) => !spare.includes(entrant)) };
}

const chosen = () =>
  settings.with ? settings.with.split(SEPARATOR).filter(Boolean) : usualEntrants().ticked;

function showEntrants() {
  const ticked = chosen();
  const chips = [...new Set([...usualEntrants().offered, ...ticked])].map((value) => {
    const box = html("input", { type: "checkbox", value, checked: ticked.includes(value) ? "" : null });
    return html("label", {}, box, names(value).filter(Boolean).join(", "));
  });
  part("entrants").replaceChildren(html("legend", { class: "unseen" }, "Algorithms"), ...chips);
}

function show() {
  if (!isShown) return;
  const result = results.choose();
  part("compare-report").hidden = !result?.outcomes.length;
  if (!result)
    return say(
      note,
      "",
      "",
      "Run each search on this board, and see what its answer costs and how much work it takes.",
    );
  const { entrants, outcomes, isRunning } = result;
  showChart(result);
  part("compare-csv").onclick = () => saveTable(result);
  part("compare-svg").onclick = () => saveChart(result);
  if (result === results.current && String(entrants) === String(chosen())) update({ at: "0" });
  if (outcomes.length === entrants.length) say(note, ...summary(result));
  else if (isRunning) say(note, "", "", `Running ${nameOf(entrants[outcomes.length])}…`);
  else
    say(
      note,
      "open",
      result.isCancelled ? "Cancelled." : "Stopped.",
      `${outcomes.length} of the ${entrants.length} searches had finished.`,
    );
}

async function compare() {
  const entrants = chosen();
  if (puzzle.reason) return say(note, "bad", "Nothing to compare.", "This board has no solution.");
  if (entrants.length === 0) return say(note, "", "", "Tick at least one algorithm.");
  const result = results.keep({ puzzle, entrants, outcomes: [], isRunning: true });
  const request = { ...fieldsOf(puzzle), time_limit: settings.time_each };
  await task.run(async (signal) => {
    signal.addEventListener("abort", () => (result.isCancelled = true));
    // One call for each, so that the chart grows as the results come.
    for (const entrant of entrants) {
      show();
      result.outcomes.push(...(await call("compare", { ...request, with: [entrant] }, signal)));
    }
  });
  result.isRunning = false;
  show();
}

part("entrants").addEventListener("change", () => {
  const ticked = [...part("entrants").querySelectorAll("input")].filter((box) => box.checked);
  change({ with: ticked.map((box) => box.value).join(SEPARATOR) || SEPARATOR, at: "" }, "with");
});
onSubmit("compare-add", ({ entrant }) => {
  change({ with: [...new Set([...chosen(), entrant.trim()])].join(SEPARATOR), at: "" }, "with");
  find("#compare-add", HTMLFormElement).reset();
  showEntrants();
});
onSubmit("compare-form", compare);
part("compare-cancel").addEventListener("click", () => task.cancel());
