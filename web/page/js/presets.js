// The puzzles that are one click away.

import { isTray } from "./board/geometry.js";
import { button, part } from "./dom.js";
import { changePuzzle, puzzle } from "./session.js";
import { PLAIN_RULES } from "./settings.js";

/** @import { Task } from "./task.js" */

const PRESETS = [
  { name: "Hop puzzle", shape: "hop:3+3", board: "EWBWBWB" },
  { name: "8-puzzle", shape: "3x3", board: "8 1 3/4 0 2/7 6 5" },
  { name: "Cross", shape: "cross", board: "2 1/6 3/4 11 5 7 0 8/10 12 13 14 15 9/16 17/18 19" },
  { name: "15-puzzle", shape: "4x4", board: "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12" },
  { name: "Hexagon", shape: "hex", board: "1 6 2/4 9 5 3/8 13 0 11 7/17 14 10 12/18 15 16" },
  { name: "Klotski", shape: "blocks", board: "HAAI/HAAI/JBBK/JNOK/P..Q" },
  { name: "Rush Hour", shape: "rush-hour", board: "BB.C../D..C.E/DAAC.E/D....E/F.GG../F.HHH." },
];

/** @param {Task} task */
export function startPresets(task) {
  const choose = (/** @type {string} */ board) => () =>
    task.run((signal) => changePuzzle({ ...PLAIN_RULES, board }, signal));
  part("presets").append(...PRESETS.map(({ name, board }) => button(name, choose(board))));
}

export function markPreset() {
  [...part("presets").children].forEach((choice, index) => {
    choice.setAttribute(
      "aria-current",
      String(PRESETS[index].shape === (isTray(puzzle) ? puzzle.puzzle : puzzle.shape)),
    );
  });
}
