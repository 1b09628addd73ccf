// Audit: a proof that a heuristic is admissible and consistent, or the counterexample on the board.

import { call } from "../api.js";
import { swap } from "../board/geometry.js";
import { showBoard } from "../board/stage.js";
import { button, find, html, onSubmit, part, prefersStillness, say } from "../dom.js";
import { changePuzzle, puzzle } from "../session.js";
import { puzzleFields, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { counted, number, sentence } from "../words.js";
import { plotTightness } from "./tightness.js";

/** @import { Audit } from "../types.js" */

const GRID_EXAMPLES = ["manhattan", "linear-conflict", "manhattan + misplaced", "max(manhattan, gaschnig)"];
const HOP_EXAMPLES = ["inversions", "misplaced", "2 * inversions", "max(inversions, misplaced)"];
const STEP_MS = 700;

const note = part("audit-note");
const task = new Task(part("audit-error"), part("audit-progress"), part("audit-cancel"));
let stepper = 0;

export function enter() {
  const examples = puzzle.lattice === "hop" ? HOP_EXAMPLES : GRID_EXAMPLES;
  const tryOut = (/** @type {string} */ formula) => () => {
    update({ formula });
    audit();
  };
  part("audit-examples").replaceChildren(...examples.map((formula) => button(formula, tryOut(formula))));
  find("#audit-form input", HTMLInputElement).placeholder = examples[0];
  const names = puzzle.heuristics.join(", ");
  say(note, "", "Does it ever overestimate?", `Combine ${names} and numbers with + - * /, max and min.`);
  if (settings.at) audit();
}

export function leave() {
  task.cancel();
  clearInterval(stepper);
  part("findings").replaceChildren();
  part("tightness").hidden = true;
}

function audit() {
  leave();
  showBoard("Start", puzzle.tiles);
  say(note);
  update({ at: "0" });
  task.run(async (signal) => {
    const heuristic = settings.formula.trim() || find("#audit-form input", HTMLInputElement).placeholder;
    const report = await call("audit", { ...puzzleFields(), heuristic }, signal);
    const tilesOf = async (/** @type {string} */ board) =>
      (await call("puzzle", { ...puzzleFields(), board }, signal)).tiles;
    const consistency = await consistencyCard(report, tilesOf);
    // The counterexample is the graver fault, so it is drawn last and stays on the board.
    part("findings").replaceChildren(await admissibilityCard(report, tilesOf), consistency);
    showScope(report);
    plotTightness(part("tightness"), report.tightness);
  });
}

/** @param {Audit} report */
function showScope({ exhaustive, states, moves, heuristic, reason }) {
  const checked = `${counted(states, "state")} and ${counted(moves, "move")}`;
  if (exhaustive) return say(note, "", heuristic, `was checked on all ${checked} of this puzzle.`);
  const cause = reason ? sentence(reason) : "This puzzle has too many states to check them all.";
  say(note, "", heuristic, `was checked on ${checked}. ${cause}`);
}

/** @typedef {(board: string) => Promise<number[]>} TilesOf */

/**
 * @param {Audit} report
 * @param {TilesOf} tilesOf
 */
async function admissibilityCard({ admissible, counterexample, overestimated }, tilesOf) {
  if (admissible)
    return card("good", "Admissible: proven", "No estimate is above its state's true distance.");
  if (!counterexample) return card("open", "No overestimate found", "This is evidence, not a proof.");
  const { board, h, optimum, steps } = counterexample;
  const tiles = await tilesOf(board);
  const detail = `h = ${number(h)}, true distance ${optimum}`;
  const frames = [tiles];
  for (const step of steps) frames.push(swap([...frames[frames.length - 1]], step));
  const show = () => animate([tiles], () => ["Counterexample", detail]);
  show();
  /** @type {(frame: number) => [string, string]} */
  const titles = (frame) => (frame ? [`Step ${frame} of ${steps.length}`, ""] : ["Counterexample", detail]);
  return card(
    "bad",
    "Not admissible",
    `It estimates ${number(h)} for a board that can be solved at a cost of ${optimum}. ` +
      `In all it overestimates ${counted(overestimated, "state")}.`,
    button("Show it", show),
    ...(steps.length ? [button("Play its solution", () => animate(frames, titles))] : []),
    button("Use as start", () => task.run((signal) => changePuzzle({ board }, signal))),
  );
}

/**
 * @param {Audit} report
 * @param {TilesOf} tilesOf
 */
async function consistencyCard({ consistent, inconsistency }, tilesOf) {
  if (consistent)
    return card("good", "Consistent: proven", "No move lowers the estimate by more than it costs.");
  if (!inconsistency) return card("open", "No inconsistency found", "This is evidence, not a proof.");
  const { from, to, h_from, h_to, cost } = inconsistency;
  const frames = [await tilesOf(from), await tilesOf(to)];
  /** @type {(frame: number) => [string, string]} */
  const titles = (frame) => [
    frame ? "After the move" : "Before the move",
    `h = ${number(frame ? h_to : h_from)}`,
  ];
  animate(frames.slice(0, 1), titles);
  return card(
    "bad",
    "Not consistent",
    `One move that costs ${cost} lowers the estimate from ${number(h_from)} to ${number(h_to)}.`,
    button("Show the move", () => animate(frames, titles)),
  );
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
function card(tone, title, text, ...actions) {
  const row = actions.length ? [html("div", { class: "row" }, ...actions)] : [];
  return html("article", { "data-tone": tone }, html("h3", {}, title), html("p", {}, text), ...row);
}

/**
 * Shows boards one after another.
 * @param {number[][]} frames
 * @param {(frame: number) => [title: string, detail: string]} titles
 */
function animate(frames, titles) {
  let frame = 0;
  const advance = () => {
    const [title, detail] = titles(frame);
    showBoard(title, frames[frame], { detail });
    if (++frame === frames.length) clearInterval(stepper);
  };
  clearInterval(stepper);
  stepper = window.setInterval(advance, STEP_MS);
  advance();
  // On a phone the board is above the fold.
  part("stage-title").scrollIntoView({
    block: "nearest",
    behavior: prefersStillness() ? "instant" : "smooth",
  });
}

onSubmit("audit-form", audit);
part("audit-cancel").addEventListener("click", () => {
  task.cancel();
  update({ at: "" });
  say(note, "open", "Cancelled.");
});
