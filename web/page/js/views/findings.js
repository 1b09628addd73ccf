// An audit's two findings as cards, and their faults on the board.

import { makeStep } from "../board/geometry.js";
import { showBoard } from "../board/stage.js";
import { button, html, part, prefersStillness } from "../dom.js";
import { changePuzzle, puzzle } from "../session.js";
import { counted, number } from "../words.js";

/** @import { Task } from "../task.js" */
/** @import { Audit } from "../types.js" */

const STEP_MS = 700;

let stepper = 0;

export const stopAnimation = () => clearInterval(stepper);

/** @param {{ h: number, optimum: number }} counterexample */
const excessOf = ({ h, optimum }) => `h = ${number(h)}, true distance ${optimum}`;

/**
 * @param {Audit} report
 * @param {TilesOf} tilesOf
 */
export function showFault(report, tilesOf) {
  // A counterexample is the graver fault, so it goes on the board before an inconsistent move does.
  const { counterexample, inconsistency } = report;
  if (counterexample)
    showBoard("Counterexample", tilesOf(counterexample.board), { detail: excessOf(counterexample) });
  else if (inconsistency)
    showBoard("Before the move", tilesOf(inconsistency.from), {
      detail: `h = ${number(inconsistency.h_from)}`,
    });
}

/** @typedef {(board: string) => number[]} TilesOf */

/**
 * @param {Audit} report
 * @param {TilesOf} tilesOf
 * @param {Task} task Runs the switch to another start.
 */
export function admissibilityCard({ admissible, counterexample, overestimated }, tilesOf, task) {
  if (admissible)
    return card("good", "Admissible: proven", "No estimate is above its state's true distance.");
  if (!counterexample) return card("open", "No overestimate found", "This is evidence, not a proof.");
  const { board, h, optimum, steps } = counterexample;
  const tiles = tilesOf(board);
  const detail = excessOf(counterexample);
  const path = () =>
    steps.reduce(
      (frames, step) => [...frames, makeStep(puzzle, [...frames[frames.length - 1]], step)],
      [tiles],
    );
  /** @type {(frame: number) => [string, string]} */
  const titles = (frame) => (frame ? [`Step ${frame} of ${steps.length}`, ""] : ["Counterexample", detail]);
  return card(
    "bad",
    "Not admissible",
    `It estimates ${number(h)} for a board that can be solved at a cost of ${optimum}. ` +
      `In all it overestimates ${counted(overestimated, "state")}.`,
    button("Show it", () => animate([tiles], titles)),
    ...(steps.length ? [button("Play its solution", () => animate(path(), titles))] : []),
    button("Use as start", () => task.run((signal) => changePuzzle({ board }, signal))),
  );
}

/**
 * @param {Audit} report
 * @param {TilesOf} tilesOf
 */
export function consistencyCard({ consistent, inconsistency }, tilesOf) {
  if (consistent)
    return card("good", "Consistent: proven", "No move lowers the estimate by more than it costs.");
  if (!inconsistency) return card("open", "No inconsistency found", "This is evidence, not a proof.");
  const { from, to, h_from, h_to, cost } = inconsistency;
  const frames = [tilesOf(from), tilesOf(to)];
  /** @type {(frame: number) => [string, string]} */
  const titles = (frame) => [
    frame ? "After the move" : "Before the move",
    `h = ${number(frame ? h_to : h_from)}`,
  ];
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
