// A comparison as a table whose cells are bars, and in a few sentences.

import { find, html } from "../dom.js";
import { ALGORITHMS, counted, duration, inPageWords, listed, number } from "../words.js";

/** @import { Outcome, Puzzle } from "../types.js" */

/**
 * @typedef {object} Comparison
 * @property {Puzzle} puzzle
 * @property {string[]} entrants
 * @property {Outcome[]} outcomes For the entrants that have finished.
 * @property {boolean} isRunning
 * @property {boolean} [isCancelled]
 */

/** The algorithm and the heuristic of `ALGORITHM[:HEURISTIC]`. @param {string} entrant */
export function names(entrant) {
  const [algorithm, ...heuristic] = entrant.split(":");
  const isPlain = Object.hasOwn(ALGORITHMS, algorithm) && !algorithm.includes("(");
  return [isPlain ? ALGORITHMS[algorithm] : algorithm, heuristic.join(":")];
}

/** @param {string} entrant */
export const nameOf = (entrant) => names(entrant).filter(Boolean).join(" with ");

/** What each row of the chart shows. A search that a limit stopped would have expanded more. @param {Comparison} comparison */
export function rowsOf({ entrants, outcomes }) {
  const mostExpanded = Math.max(1, ...outcomes.map(({ expanded }) => expanded));
  const dearest = Math.max(1, ...outcomes.map(({ cost }) => cost ?? 0));
  return outcomes.map(({ status, reason, cost, optimal, expanded, heuristic, seconds }, index) => {
    const [algorithm, named] = names(entrants[index]);
    return {
      algorithm,
      heuristic: named || (heuristic ?? ""),
      work: {
        share: Math.log1p(expanded) / Math.log1p(mostExpanded),
        text: number(expanded) + (status === "limit" ? ", unfinished" : ""),
      },
      cost: cost === null ? null : { share: cost / dearest, text: number(cost) },
      optimal,
      remark: cost === null ? inPageWords(reason ?? status) : optimal ? "optimal" : "not proven",
      time: duration(seconds),
    };
  });
}

/** @param {Comparison} comparison */
export function showChart(comparison) {
  const rows = rowsOf(comparison).map(({ algorithm, heuristic, work, cost, optimal, remark, time }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, algorithm, html("small", {}, heuristic)),
      html("td", {}, bar(work)),
      html("td", {}, cost ? bar(cost, optimal ? "good" : "open") : "none", html("small", {}, remark)),
      html("td", {}, time),
    ),
  );
  find("#chart tbody", HTMLElement).replaceChildren(...rows);
}

/**
 * @param {{ share: number, text: string }} figure
 * @param {string} [tone]
 */
function bar({ share, text }, tone) {
  const made = html("div", { class: "bar", "data-tone": tone }, text);
  made.style.setProperty("--share", String(share));
  return made;
}

/**
 * Who did least among those that proved their answer, with every tie, and who did less by proving nothing.
 * @param {Comparison} comparison
 * @returns {["good" | "open", string, string]}
 */
export function summary({ entrants, outcomes }) {
  const rows = outcomes.map((outcome, index) => ({ ...outcome, name: nameOf(entrants[index]) }));
  const [proven, unproven] = [true, false].map((is) =>
    rows.filter(({ cost, optimal }) => cost !== null && optimal === is),
  );
  const failed = rows.filter(({ cost }) => cost === null).map(({ name }) => name);
  const rest = failed.length ? [`${listed(failed)} found no solution.`] : [];
  if (proven.length === 0) {
    const cheapest = Math.min(...unproven.map(({ cost }) => cost ?? Infinity));
    const found = unproven.length ? [`The cheapest solution found costs ${number(cheapest)}.`] : [];
    return ["open", "No proof.", [...found, ...rest].join(" ")];
  }
  const fewest = Math.min(...proven.map(({ expanded }) => expanded));
  const best = listed(proven.filter(({ expanded }) => expanded === fewest).map(({ name }) => name));
  const work = counted(fewest, "state");
  const proof =
    proven.length === 1
      ? `Only ${best} proved it, and expanded ${work}.`
      : `Of the ${proven.length} searches that proved it, ${best} expanded the fewest: ${work}.`;
  const quicker = unproven
    .filter(({ expanded }) => expanded <= fewest)
    .map(
      ({ name, expanded, cost }) =>
        `${name} expanded ${number(expanded)} for a cost of ${number(cost ?? 0)}, without proof.`,
    );
  return [
    "good",
    `The shortest solution costs ${number(proven[0].cost ?? 0)}.`,
    [proof, ...quicker, ...rest].join(" "),
  ];
}
