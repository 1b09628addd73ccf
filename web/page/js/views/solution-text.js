// A whole solution as text, to copy or save.

import { makeStep, plainForm } from "../board/geometry.js";
import { find, offerChoices, part } from "../dom.js";
import { copy, save } from "../files.js";

/** @import { Task } from "../task.js" */
/** @import { Path, Puzzle } from "../types.js" */

/** @type {Record<string, string>} */
const NOTATIONS = {
  tile: "letters, as the tile moves",
  blank: "letters, as the blank moves",
  compact: "letters with counts",
  numbers: "the tiles' numbers",
  steps: "steps",
  boards: "every board",
};
/** Every board of a long path on a large board would be gigabytes. */
const MOST_TILES_WRITTEN = 2e6;

const notation = find("#solution-notation", HTMLSelectElement);

/** The text that the library reads back without being told its notation. @param {Path} path */
export const shortestText = ({ written }) => written.compact ?? Object.values(written)[0];

/**
 * @param {Puzzle} puzzle
 * @param {Path} path
 * @param {Task} task
 */
export function offerCopies(puzzle, { steps, written }, task) {
  const hasBoards = steps.length * puzzle.tiles.length <= MOST_TILES_WRITTEN;
  const usable = Object.entries(NOTATIONS).filter(
    ([name]) => name in written || (name === "boards" && hasBoards),
  );
  offerChoices(notation, usable, notation.value);
  const text = () => {
    if (notation.value in written) return written[notation.value];
    const tiles = [...puzzle.tiles];
    return [puzzle.board, ...steps.map((step) => plainForm(puzzle, makeStep(puzzle, tiles, step)))].join(
      "\n",
    );
  };
  part("solution-copy").onclick = () => task.run(() => copy(part("solution-copy"), text()));
  part("solution-save").onclick = () => save("solution.txt", `${text()}\n`);
}
