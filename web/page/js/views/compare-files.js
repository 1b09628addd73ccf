// The comparison on the screen as CSV and as SVG. Running the searches again would give other times.

import { svg } from "../dom.js";
import { save, savePicture } from "../files.js";
import { colour } from "../theme.js";
import { rowsOf } from "./compare-report.js";

/** @import { Comparison } from "./compare-report.js" */

const COLUMNS = /** @type {const} */ ([
  "algorithm",
  "heuristic",
  "status",
  "cost",
  "optimal",
  "lower_bound",
  "expanded",
  "generated",
  "max_frontier",
  "seconds",
  "reason",
]);
const [MARGIN, ROW, BAR, CHARACTER] = [20, 28, 220, 8];

/** @param {Comparison} comparison */
export function saveTable({ puzzle, entrants, outcomes }) {
  const rows = outcomes.map((outcome, index) => [
    puzzle.board,
    entrants[index],
    ...COLUMNS.map((name) => outcome[name]),
  ]);
  const lines = [["board", "with", ...COLUMNS], ...rows].map((row) => `${row.map(csvField).join(",")}\r\n`);
  save("comparison.csv", lines.join(""), "text/csv");
}

/** A spreadsheet would run text that begins like a formula, unless an apostrophe comes first. @param {unknown} value */
const csvField = (value) =>
  typeof value === "string"
    ? `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`
    : String(value ?? "");

/** @param {Comparison} comparison */
export function saveChart(comparison) {
  const rows = rowsOf(comparison).map((row) => ({ ...row, name: `${row.algorithm} ${row.heuristic}` }));
  const title = `Searches compared on ${comparison.puzzle.description}`;
  const workAt = 2 * MARGIN + CHARACTER * Math.max(9, ...rows.map(({ name }) => name.length));
  const [costAt, timeAt] = [workAt + BAR + 180, workAt + 2 * BAR + 340];
  const middle = (/** @type {number} */ line) => MARGIN + ROW * (line + 0.5);
  /** @type {(x: number, line: number, words: string, weight?: number) => SVGElement} */
  const text = (x, line, words, weight) =>
    svg("text", { x, y: middle(line) + 5, "font-weight": weight }, words);
  /** @type {(x: number, line: number, share: number, words: string, tint: string) => SVGElement[]} */
  const bar = (x, line, share, words, tint) => [
    svg("rect", { x, y: middle(line) - 9, width: 3 + share * BAR, height: 18, rx: 4, fill: colour(tint) }),
    text(x + share * BAR + 10, line, words),
  ];
  const headings = /** @type {const} */ ([
    [MARGIN, "Algorithm"],
    [workAt, "States expanded (log scale)"],
    [costAt, "Cost"],
    [timeAt, "Time"],
  ]);
  savePicture("comparison.svg", title, { width: timeAt + 90, height: 2 * MARGIN + ROW * (rows.length + 2) }, [
    text(MARGIN, 0, title, 700),
    ...headings.map(([x, heading]) => text(x, 1, heading, 700)),
    ...rows.flatMap(({ name, work, cost, optimal, remark, time }, index) => [
      text(MARGIN, index + 2, name),
      ...bar(workAt, index + 2, work.share, work.text, "cool"),
      ...(cost
        ? bar(costAt, index + 2, cost.share, `${cost.text}, ${remark}`, optimal ? "accent" : "warm")
        : [text(costAt, index + 2, "none")]),
      text(timeAt, index + 2, time),
    ]),
  ]);
}
