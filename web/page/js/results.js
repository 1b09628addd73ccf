// A view's results for the latest puzzles, so that going away and coming back loses none.

import { button, html, say } from "./dom.js";
import { keyOf, puzzle, replacePuzzle } from "./session.js";

/** @import { Puzzle } from "./types.js" */

const MOST_KEPT = 8;

/** @template {{ puzzle: Puzzle }} Result */
export class Results {
  /** The latest comes last. @type {Map<string, Result>} */
  #kept = new Map();
  #panel;
  #warning = html("p", { class: "note old-note", role: "status" });

  /** @param {HTMLElement} panel Holds all that shows a result. */
  constructor(panel) {
    this.#panel = panel;
    panel.before(this.#warning);
  }

  /** @param {Result} result */
  keep(result) {
    const key = keyOf(result.puzzle);
    this.#kept.delete(key);
    this.#kept.set(key, result);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    return result;
  }

  /** The result for the puzzle in hand. */
  get current() {
    return this.#kept.get(keyOf(puzzle));
  }

  /** The result to show: the current one, or else the latest, for which the panel is marked as old. */
  choose() {
    const { current } = this;
    const old = current ? undefined : [...this.#kept.values()].at(-1);
    this.#panel.classList.toggle("old", !!old);
    if (!old) say(this.#warning);
    else {
      say(this.#warning, "open", "Old result.", "The board, the goal or the rules have changed since. ");
      this.#warning.append(button("Go back to that puzzle", () => replacePuzzle(old.puzzle)));
    }
    return current ?? old;
  }
}
