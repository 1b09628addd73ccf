// Play: move by mouse, touch or keys. The server says which moves are legal and what they cost.

import { call } from "../api.js";
import { arrow, placeName, tileName } from "../board/geometry.js";
import { boardElement, showBoard } from "../board/stage.js";
import { ARROW_KEYS } from "../board/targets.js";
import { enable, onSubmit, part, say, showFigures } from "../dom.js";
import { adopt, changePuzzle, puzzle } from "../session.js";
import { puzzleFields, settings } from "../settings.js";
import { messageOf, Task } from "../task.js";
import { counted, number, sentence } from "../words.js";

/** @import { Move, Step } from "../types.js" */

const SWIPE_PIXELS = 24;
const HINT_TIME = "3s";

const note = part("play-note");
const task = new Task(part("play-error"));

/** A game ends when the view is left, and late answers to it are dropped. */
let game = { start: "", moves: /** @type {Step[][]} */ ([]), ended: new AbortController() };
/** Keys can outrun the server, so each move waits for the one before it. */
let queue = Promise.resolve();

export function enter() {
  game = { start: puzzle.board, moves: [], ended: new AbortController() };
  part("play-rules").textContent = rules();
  boardElement.classList.add("swipes");
  show();
}

export function leave() {
  game.ended.abort();
  task.cancel();
  boardElement.classList.remove("swipes");
}

function rules() {
  if (puzzle.lattice === "hop") {
    const hops = puzzle.max_hop ? `, or hops over up to ${counted(puzzle.max_hop, "tile")} to reach it` : "";
    const aim = puzzle.goal ? "Reach the goal" : "Get every white tile to the left of every black one";
    return `${aim}. A tile slides into the empty cell${hops}.`;
  }
  const pushes = puzzle.metric === "slide" ? " Pushing a whole run of tiles counts as one move." : "";
  return `Slide tiles into the blank until the board matches the goal. A tile turns green in its own cell.${pushes}`;
}

/** The cell that a player picks to make a move: that of its last tile. @param {Move} move */
const handle = (move) => move.steps[move.steps.length - 1][0];

/** @param {number[]} marked */
function show(marked = []) {
  const pick = (/** @type {number} */ cell) => move((legal) => handle(legal) === cell);
  showBoard("Your board", puzzle.tiles, { marked, offer: { cells: puzzle.moves.map(handle), pick } });
  const cost = game.moves.length ? puzzle.cost : 0;
  showFigures(part("play-figures"), { Moves: number(game.moves.length), Cost: number(cost) });
  for (const id of ["undo", "restart"]) enable(part(id), game.moves.length > 0);
  if (!puzzle.solved) say(note);
  else if (game.moves.length)
    say(note, "good", "Solved!", `You reached the goal at a cost of ${number(cost)}.`);
  else say(note, "", "", "This board is the goal. Shuffle it to play.");
}

/**
 * Replays the game with other moves, once the earlier changes are done.
 * @param {(moves: Step[][]) => Step[][] | undefined} revise
 */
function replay(revise) {
  const played = game;
  const { signal } = played.ended;
  queue = queue
    .then(async () => {
      const moves = signal.aborted ? undefined : revise(played.moves);
      if (!moves) return;
      task.cancel();
      adopt(await call("puzzle", { ...puzzleFields(), board: played.start, steps: moves.flat() }, signal));
      played.moves = moves;
      show();
    })
    .catch((error) => {
      if (!signal.aborted) part("play-error").textContent = messageOf(error);
    });
}

/** @param {(legal: Move) => boolean} isWanted */
function move(isWanted) {
  replay((moves) => {
    const chosen = puzzle.moves.find(isWanted);
    return chosen && [...moves, chosen.steps];
  });
}

/** Moves the nearest tile that can go this way. @param {number[]} direction */
function push([down, right]) {
  move(({ steps: [[from, to]] }) => {
    const [rows, columns] = [0, 1].map((axis) =>
      Math.sign(puzzle.cells[to][axis] - puzzle.cells[from][axis]),
    );
    return rows === down && (down !== 0 || columns === right);
  });
}

const undo = () => replay((moves) => moves.slice(0, -1));

async function hint() {
  await queue;
  if (puzzle.solved) return;
  task.run(async (signal) => {
    say(note, "", "", "Thinking…");
    const request = { ...puzzleFields(), time_limit: HINT_TIME };
    const { steps, cost, optimal, reason } = await call("solve", request, signal).finally(() => say(note));
    const begins = (/** @type {Move} */ legal) =>
      String(legal.steps) === String(steps?.slice(0, legal.steps.length));
    const best = puzzle.moves.findLast(begins);
    if (!best || cost === null) return say(note, "bad", "No hint.", sentence(reason));
    const cell = handle(best);
    const name = tileName(puzzle, puzzle.tiles[cell]);
    const which = puzzle.lattice === "hop" ? `the ${name} in ${placeName(puzzle, cell)}` : name;
    show(best.steps.map(([from]) => from));
    const outlook = optimal
      ? "The shortest solution from here costs"
      : "The best solution found from here costs";
    say(note, "open", `Move ${which} ${arrow(puzzle, best.steps[0])}`, `${outlook} ${number(cost)}.`);
  });
}

onSubmit("shuffle", ({ distance }) =>
  task.run(async (signal) => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    say(note, "", "", "Shuffling…");
    const request = { ...puzzleFields(), seed, distance };
    const { boards } = await call("generate", request, signal).finally(() => say(note));
    await changePuzzle({ board: boards[0] }, signal);
  }),
);
part("hint").addEventListener("click", hint);
part("undo").addEventListener("click", undo);
part("restart").addEventListener("click", () => replay(() => []));

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (settings.view !== "play" || event.defaultPrevented || target instanceof HTMLInputElement) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Letters act only where nothing else could be meant, as speech input sends them too.
  const onBoard = target === document.body || (target instanceof Node && boardElement.contains(target));
  if (key in ARROW_KEYS) push(ARROW_KEYS[key]);
  else if (onBoard && key.toLowerCase() === "u") undo();
  else if (onBoard && key.toLowerCase() === "h") hint();
  else return;
  event.preventDefault();
});

/** @type {PointerEvent | null} */
let touched = null;
boardElement.addEventListener(
  "pointerdown",
  (event) => (touched = event.pointerType === "mouse" ? null : event),
);
boardElement.addEventListener("pointerup", ({ clientX, clientY }) => {
  if (!touched || settings.view !== "play") return;
  const [down, right] = [clientY - touched.clientY, clientX - touched.clientX];
  if (Math.hypot(down, right) < SWIPE_PIXELS) return;
  push(Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)]);
});
