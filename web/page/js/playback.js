// A path played on the board: the player, and the list of its steps.

import { arrow, label, makeStep, reversed } from "./board/geometry.js";
import { showBoard } from "./board/stage.js";
import { html } from "./dom.js";
import { Player } from "./player.js";
import { number } from "./words.js";

/** @import { Puzzle, Step } from "./types.js" */

/** A large board takes a million steps, so the list holds this many around the one that is shown. */
const PAGE = 400;

/**
 * @typedef {object} Route
 * @property {Puzzle} puzzle
 * @property {Step[]} steps All are legal.
 * @property {boolean} solves
 * @property {{ at: number, step?: Step, fault: string }} [wrong] The step to point out, and how many come before it.
 */

export class Playback {
  #list = html("ol", { class: "moves", "aria-label": "Moves", tabindex: 0 });
  #player;
  #onSeek;
  /** @type {Route | undefined} */
  #route;
  /** The tile that each step moves. @type {number[]} */
  #moved = [];
  /** @type {number[]} */
  #tiles = [];
  #position = 0;
  /** The steps in the list, by their index. @type {Map<number, HTMLElement>} */
  #items = new Map();

  /**
   * @param {HTMLElement} root
   * @param {(position: number) => void} onSeek
   */
  constructor(root, onSeek) {
    const controls = html("div");
    this.#onSeek = onSeek;
    this.#player = new Player(controls, (position) => this.#seek(position));
    root.prepend(controls, this.#list);
  }

  /**
   * @param {Route} route
   * @param {number} position
   */
  load(route, position) {
    const { puzzle, steps } = route;
    const tiles = [...puzzle.tiles];
    this.#moved = steps.map((step) => makeStep(puzzle, tiles, step)[step[1]]);
    [this.#route, this.#tiles, this.#position] = [route, [...puzzle.tiles], 0];
    this.#items.clear();
    this.#list.replaceChildren();
    this.#player.load(steps.length, position);
  }

  play = () => this.#player.play();

  pause = () => this.#player.pause();

  /** @param {number} position */
  #seek(position) {
    if (!this.#route) return;
    const { puzzle, steps, solves, wrong } = this.#route;
    while (this.#position < position) makeStep(puzzle, this.#tiles, steps[this.#position++]);
    while (this.#position > position) makeStep(puzzle, this.#tiles, reversed(steps[--this.#position]));
    if (wrong?.at === position) {
      const { step, fault } = wrong;
      showBoard(`Before step ${number(position + 1)}`, this.#tiles, { detail: fault, wrongStep: step });
    } else {
      const end = solves ? "Goal" : "End";
      showBoard(
        position === 0 ? "Start" : position === steps.length ? end : `Step ${number(position)}`,
        this.#tiles,
      );
    }
    this.#showList(this.#route, position);
    this.#onSeek(position);
  }

  /**
   * @param {Route} route
   * @param {number} position
   */
  #showList(route, position) {
    const latest = Math.max(0, position - 1);
    if (!this.#items.has(latest)) this.#listFrom(route, latest - (latest % PAGE));
    for (const [index, item] of this.#items) {
      item.classList.toggle("done", index < position);
      item.ariaCurrent = index === position - 1 ? "step" : null;
    }
    this.#list.scrollTop = (this.#items.get(latest)?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }

  /**
   * @param {Route} route
   * @param {number} first
   */
  #listFrom({ puzzle, steps, wrong }, first) {
    const item = (/** @type {string} */ text, /** @type {number} */ position) => {
      const made = html("li", {}, text);
      made.addEventListener("click", () => this.#player.goTo(position));
      return made;
    };
    const end = Math.min(first + PAGE, steps.length);
    this.#items.clear();
    for (let index = first; index < end; index++)
      this.#items.set(
        index,
        item(`${label(puzzle, this.#moved[index])} ${arrow(puzzle, steps[index])}`, index + 1),
      );
    if (wrong) this.#items.get(wrong.at)?.classList.add("wrong");
    this.#list.replaceChildren(
      ...(first > 0 ? [item(`${number(first)} earlier`, first)] : []),
      ...this.#items.values(),
      ...(end < steps.length ? [item(`${number(steps.length - end)} more`, end + 1)] : []),
    );
  }
}
