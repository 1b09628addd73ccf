// Compare: several algorithms on the same board, as a table whose cells are bars.

import { call } from "../api.js";
import { find, html, onSubmit, part, say } from "../dom.js";
import { puzzle } from "../session.js";
import { puzzleFields, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { ALGORITHMS, duration, number } from "../words.js";

/** @import { Outcome } from "../types.js" */

/** Between entrants in the address. A formula may hold commas. */
const SEPARATOR = ";";

const note = part("compare-note");
const task = new Task(part("compare-error"), part("compare-cancel"));

export function enter() {
  showEntrants();
  say(
    note,
    "",
    "",
    "Run each search on this board, and see what its answer costs and how much work it takes.",
  );
  if (settings.at) compare();
}

export function leave() {
  task.cancel();
  part("chart").hidden = true;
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

/** @param {string} entrant */
function names(entrant) {
  const [algorithm, ...heuristic] = entrant.split(":");
  return [Object.hasOwn(ALGORITHMS, algorithm) ? ALGORITHMS[algorithm] : algorithm, heuristic.join(":")];
}

function showEntrants() {
  const ticked = chosen();
  const chips = [...new Set([...usualEntrants().offered, ...ticked])].map((value) => {
    const box = html("input", { type: "checkbox", value, checked: ticked.includes(value) ? "" : null });
    return html("label", {}, box, names(value).filter(Boolean).join(", "));
  });
  part("entrants").replaceChildren(html("legend", { class: "unseen" }, "Algorithms"), ...chips);
}

function compare() {
  leave();
  const entrants = chosen();
  if (!puzzle.solvable) return say(note, "bad", "Nothing to compare.", "This board has no solution.");
  if (entrants.length === 0) return say(note, "", "", "Tick at least one algorithm.");
  update({ at: "0" });
  task.run(async (signal) => {
    /** @type {Outcome[]} */
    const outcomes = [];
    // One call for each, so that the chart grows as the results come.
    for (const entrant of entrants) {
      say(note, "", "", `Running ${names(entrant).join(" ").trim()}…`);
      const request = { ...puzzleFields(), with: [entrant], time_limit: settings.time_each };
      outcomes.push(...(await call("compare", request, signal).finally(() => say(note))));
      showChart(entrants, outcomes);
    }
    showSummary(entrants, outcomes);
  });
}

/**
 * @param {string[]} entrants
 * @param {Outcome[]} outcomes
 */
function showChart(entrants, outcomes) {
  const mostExpanded = Math.max(1, ...outcomes.map(({ expanded }) => expanded));
  const dearest = Math.max(1, ...outcomes.map(({ cost }) => cost ?? 0));
  const rows = outcomes.map(({ status, reason, cost, optimal, expanded, heuristic, seconds }, index) => {
    const [algorithm, named] = names(entrants[index]);
    const result =
      cost === null
        ? [status === "limit" ? "none" : status, html("small", {}, reason ?? "")]
        : [
            bar(cost / dearest, number(cost), optimal ? "good" : "open"),
            html("small", {}, optimal ? "optimal" : "not proven"),
          ];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, algorithm, html("small", {}, named || (heuristic ?? ""))),
      html("td", {}, bar(Math.log1p(expanded) / Math.log1p(mostExpanded), number(expanded))),
      html("td", {}, ...result),
      html("td", {}, duration(seconds)),
    );
  });
  find("#chart tbody", HTMLElement).replaceChildren(...rows);
  part("chart").hidden = false;
}

/**
 * @param {number} share
 * @param {string} text
 * @param {string} [tone]
 */
function bar(share, text, tone) {
  const made = html("div", { class: "bar", "data-tone": tone }, text);
  made.style.setProperty("--share", String(share));
  return made;
}

/**
 * @param {string[]} entrants
 * @param {Outcome[]} outcomes
 */
function showSummary(entrants, outcomes) {
  const [best] = outcomes
    .filter(({ optimal }) => optimal)
    .sort((one, other) => one.expanded - other.expanded);
  if (!best) return say(note, "open", "No proof.", "None of these proved a solution shortest.");
  const [algorithm, heuristic] = names(entrants[outcomes.indexOf(best)]);
  const winner = heuristic ? `${algorithm} with ${heuristic}` : algorithm;
  say(
    note,
    "good",
    winner,
    `proved the shortest solution with the fewest expansions: ${number(best.expanded)}.`,
  );
}

part("entrants").addEventListener("change", () => {
  const ticked = [...part("entrants").querySelectorAll("input")].filter((box) => box.checked);
  update({ with: ticked.map((box) => box.value).join(SEPARATOR) || SEPARATOR, at: "" });
});
onSubmit("compare-add", ({ entrant }) => {
  update({ with: [...new Set([...chosen(), entrant.trim()])].join(SEPARATOR), at: "" });
  find("#compare-add", HTMLFormElement).reset();
  showEntrants();
});
onSubmit("compare-form", compare);
part("compare-cancel").addEventListener("click", () => {
  task.cancel();
  say(note, "open", "Cancelled.");
});
