// Solve: live progress, the result with its proof, and playback.

import { call } from "../api.js";
import { arrow, label, swap } from "../board/geometry.js";
import { showBoard } from "../board/stage.js";
import { find, html, onSubmit, part, prefersStillness, say, showFigures } from "../dom.js";
import { Player } from "../player.js";
import { puzzle } from "../session.js";
import { puzzleFields, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { compact, duration, number, sentence } from "../words.js";

/** @import { Outcome, Progress, Step } from "../types.js" */

/** A large board takes thousands of moves; the slider reaches them all, and the list shows these. */
const LISTED_MOVES = 400;

const note = part("solve-note");
const figures = part("solve-figures");
const moveList = part("moves");
const bar = find("#solve-progress", HTMLProgressElement);
const task = new Task(part("solve-error"), bar, part("solve-cancel"));
const player = new Player(part("solve-player"), seek);

let path = { steps: /** @type {Step[]} */ ([]), tiles: /** @type {number[]} */ ([]), position: 0 };

export function enter() {
  say(note, "", "", "Find a solution, learn whether it is proven shortest, and watch it move by move.");
  if (settings.at) solve(Number(settings.at));
}

export function leave() {
  task.cancel();
  player.pause();
  part("playback").hidden = true;
  showFigures(figures, {});
}

/** @param {number} [position] Where to stand; without one, the solution plays. */
function solve(position) {
  leave();
  showBoard("Start", puzzle.tiles);
  say(note);
  update({ at: "" });
  task.run(async (signal) => {
    const { effort, time_limit } = settings;
    const request = { ...puzzleFields(), optimal: effort === "optimal", fast: effort === "fast", time_limit };
    const outcome = await call("solve", request, signal, showProgress);
    showOutcome(outcome);
    if (!outcome.steps?.length) return update({ at: "0" });
    loadPath(outcome.steps);
    player.load(outcome.steps.length, position ?? 0);
    if (position === undefined && !prefersStillness()) player.play();
  });
}

/** @param {Progress} progress */
function showProgress({ best, lower_bound, expanded, building, seconds, notices }) {
  if (building === null) bar.removeAttribute("value");
  else bar.value = building;
  const doing = [building === null ? "Searching…" : "Building tables…", ...notices.map(sentence)].join(" ");
  if (note.textContent !== doing) say(note, "", "", doing);
  showFigures(figures, {
    "Best so far": best === null ? "–" : number(best),
    "At least": lower_bound === null ? "–" : number(lower_bound),
    Expanded: compact(expanded),
    Time: duration(seconds),
  });
}

/** @param {Outcome} outcome */
function showOutcome(outcome) {
  const { status, reason, cost, length, optimal, lower_bound, algorithm, heuristic } = outcome;
  const bound = lower_bound === null ? "" : `No solution costs less than ${number(lower_bound)}.`;
  if (cost !== null)
    say(note, optimal ? "good" : "open", optimal ? "Proven shortest." : "Not proven shortest.", bound);
  else if (status === "limit") say(note, "open", "No solution yet.", `${sentence(reason)} ${bound}`);
  else
    say(note, "bad", status === "unsolvable" ? "There is no solution." : "Cannot solve.", sentence(reason));
  const work = {
    Expanded: compact(outcome.expanded),
    Time: duration(outcome.seconds + outcome.table_seconds),
  };
  if (cost === null) showFigures(figures, status === "limit" ? work : {});
  else showFigures(figures, { Cost: number(cost), Steps: number(length ?? 0), ...work });
  part("solve-method").textContent = `Found by ${algorithm}${heuristic ? ` with ${heuristic}` : ""}.`;
}

/** @param {Step[]} steps */
function loadPath(steps) {
  path = { steps, tiles: [...puzzle.tiles], position: 0 };
  const tiles = [...puzzle.tiles];
  const items = steps.slice(0, LISTED_MOVES).map((step, index) => {
    const item = html("li", {}, `${label(puzzle, swap(tiles, step)[step[1]])} ${arrow(puzzle, step)}`);
    item.addEventListener("click", () => player.goTo(index + 1));
    return item;
  });
  if (steps.length > LISTED_MOVES)
    items.push(html("li", {}, `and ${number(steps.length - LISTED_MOVES)} more`));
  moveList.replaceChildren(...items);
  part("playback").hidden = false;
}

/** @param {number} position */
function seek(position) {
  while (path.position < position) swap(path.tiles, path.steps[path.position++]);
  while (path.position > position) swap(path.tiles, path.steps[--path.position]);
  const title =
    position === 0 ? "Start" : position === path.steps.length ? "Goal" : `Step ${number(position)}`;
  showBoard(title, path.tiles);
  /** @type {HTMLElement[]} */ ([...moveList.children]).forEach((item, index) => {
    const isCurrent = index === Math.min(position - 1, LISTED_MOVES);
    item.classList.toggle("done", index < position);
    item.ariaCurrent = isCurrent ? "step" : null;
    if (isCurrent) moveList.scrollTop = item.offsetTop - moveList.clientHeight / 2;
  });
  update({ at: String(position) });
}

onSubmit("solve-form", () => solve());
part("solve-cancel").addEventListener("click", () => {
  task.cancel();
  say(note, "open", "Cancelled.", "The search has stopped.");
});
