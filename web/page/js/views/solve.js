// Solve: live progress, the result with its proof, and playback.

import { call } from "../api.js";
import { showBoard } from "../board/stage.js";
import { find, offerChoices, onSubmit, part, prefersStillness } from "../dom.js";
import { Playback } from "../playback.js";
import { Results } from "../results.js";
import { fieldsOf, puzzle } from "../session.js";
import { NO_PLACE, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { offerCopies, shortestText } from "./solution-text.js";
import { showReport } from "./solve-report.js";

/** @import { Attempt } from "./solve-report.js" */

/** Longer links break in mail programs and browsers. */
const LONGEST_LINKED = 100_000;
const CLOCK_MS = 100;

const task = new Task(part("solve-error"), part("solve-progress"), part("solve-cancel"));
const copying = new Task(part("solve-error"));
const others = find("#solutions", HTMLSelectElement);
/** @type {Results<Attempt>} */
const attempts = new Results(part("solve-result"));
const playback = new Playback(part("playback"), (position) => {
  const attempt = attempts.current;
  if (!attempt?.path) return;
  attempt.position = position;
  const moves = shortestText(attempt.path);
  // A link without the moves would show another solution as if it were this one.
  if (moves.length <= LONGEST_LINKED)
    update({ at: String(position), moves, proven: attempt.outcome?.optimal ? "1" : "" });
});

let isShown = false;

export function enter() {
  isShown = true;
  const { current } = attempts;
  const { at, moves, proven } = settings;
  const isOther = moves && moves !== (current?.path && shortestText(current.path));
  if (isOther) return openLinked(moves, Number(at), !!proven);
  if (at && !current) return solve(Number(at));
  if (at && current) current.position = Number(at);
  show();
}

export function leave() {
  isShown = false;
  playback.pause();
}

function show() {
  if (!isShown) return;
  const attempt = attempts.choose();
  showReport(attempt);
  const path =
    attempt === attempts.current && (!attempt?.isRunning || attempt.isLinked) ? attempt?.path : undefined;
  part("playback").hidden = !path?.steps.length;
  if (!attempt || !path?.steps.length) {
    playback.pause();
    if (attempts.current?.outcome) update({ at: "0" });
    return showBoard("Start", puzzle.tiles);
  }
  const solutions = attempt.outcome?.solutions ?? [];
  const chosen = solutions.findIndex((steps) => String(steps) === String(path.steps));
  offerChoices(
    others,
    solutions.map((_, index) => [String(index), String(index + 1)]),
    String(chosen),
  );
  part("solutions-label").hidden = solutions.length < 2;
  part("unlinked").hidden = shortestText(path).length <= LONGEST_LINKED;
  offerCopies(puzzle, path, copying);
  playback.load({ puzzle, steps: path.steps, solves: true }, attempt.position);
}

/**
 * Runs `work` as the puzzle's new attempt. However it ends, the attempt keeps the best solution that it has got.
 * @param {number} position
 * @param {(attempt: Attempt, signal: AbortSignal) => Promise<void>} work
 */
async function start(position, work) {
  const earlier = attempts.current;
  const attempt = attempts.keep({ puzzle, position, isRunning: true, seconds: 0 });
  const started = performance.now();
  const clock = setInterval(() => {
    attempt.seconds = (performance.now() - started) / 1000;
    if (isShown && attempt === attempts.current) showReport(attempt);
  }, CLOCK_MS);
  await task.run((signal) => {
    signal.addEventListener("abort", () => (attempt.isCancelled = true));
    show();
    return work(attempt, signal);
  });
  clearInterval(clock);
  attempt.isRunning = false;
  // An attempt that was refused or cancelled does not cost the user a better solution from before.
  if (!attempt.outcome && earlier?.path) {
    if (attempt.isCancelled && earlier.path.cost < (attempt.path?.cost ?? Infinity))
      attempt.path = earlier.path;
    else if (!attempt.path) attempts.keep(earlier);
  }
  show();
  return attempt;
}

/** @param {number} [position] Where to stand; without one, the solution plays. */
async function solve(position) {
  const { effort, time_limit } = settings;
  const aim = effort === "auto" ? {} : { [effort]: true };
  update(NO_PLACE);
  const attempt = await start(position ?? 0, async (attempt, signal) => {
    const request = { ...fieldsOf(attempt.puzzle), ...aim, time_limit, paths: true };
    const outcome = await call("solve", request, signal, (progress) => {
      attempt.progress = progress;
      attempt.path = progress.path ?? attempt.path;
    });
    const { steps, cost, written } = outcome;
    attempt.outcome = outcome;
    if (steps && cost !== null && written) attempt.path = { steps, cost, written };
  });
  const isInView = isShown && attempt === attempts.current && attempt.outcome?.steps?.length;
  if (isInView && position === undefined && !prefersStillness()) playback.play();
}

/**
 * Shows a link's own solution. Anyone can write a link, so its word that this is shortest is only a reason to look.
 * @param {string} solution
 * @param {number} position
 * @param {boolean} wasProven
 */
function openLinked(solution, position, wasProven) {
  start(position, async (attempt, signal) => {
    const { solves, ...path } = await call("path", { ...fieldsOf(attempt.puzzle), solution }, signal);
    if (!solves) throw new Error("The link's moves do not reach the goal.");
    [attempt.path, attempt.isLinked] = [path, true];
    if (!wasProven) return;
    show();
    const { effort, time_limit } = settings;
    const request = {
      ...fieldsOf(attempt.puzzle),
      ...(["optimal", "all"].includes(effort) ? { [effort]: true } : {}),
      time_limit,
    };
    const outcome = await call("solve", request, signal, (progress) => (attempt.progress = progress));
    if (outcome.optimal && outcome.cost === path.cost) attempt.outcome = outcome;
  });
}

onSubmit("solve-form", () => solve());
part("solve-cancel").addEventListener("click", () => task.cancel());
others.addEventListener("change", () =>
  copying.run(async (signal) => {
    const attempt = attempts.current;
    const steps = attempt?.outcome?.solutions?.[Number(others.value)];
    if (!attempt || !steps) return;
    [attempt.path, attempt.position] = [await call("path", { ...fieldsOf(puzzle), steps }, signal), 0];
    show();
  }),
);
