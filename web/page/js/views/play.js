// Play: move by mouse, touch or keys. The library says which moves are legal and what they cost.

import { call } from "../api.js";
import { arrow, cellsOf, heading, isTray, placeName, tileName } from "../board/geometry.js";
import { boardElement, showBoard } from "../board/stage.js";
import { enable, onSubmit, part, say, showFigures } from "../dom.js";
import { adopt, changePuzzle, keyOf, puzzle } from "../session.js";
import { puzzleFields } from "../settings.js";
import { messageOf, Task } from "../task.js";
import { counted, number, sentence } from "../words.js";
import { followHint, nextHint } from "./hints.js";
import { listenForMoves } from "./play-gestures.js";

/** @import { Move, Step } from "../types.js" */

/** @typedef {{ start: string, moves: Step[][], cost: number }} Game */

const note = part("play-note");
const task = new Task(part("play-error"), part("play-cancel"));

/** Each game, under the puzzle at which it stands. @type {Map<string, Game>} */
const games = new Map();
/** The game in view. Late answers to another are dropped. @type {Game | null} */
let game = null;
/** Keys can outrun the library, so each move waits for the one before it. */
let queue = Promise.resolve();
/** The block that the arrow keys move; 0 for none. */
let held = 0;

export function enter() {
  game = games.get(keyOf(puzzle)) ?? { start: puzzle.board, moves: [], cost: 0 };
  if (!isTray(puzzle) || !puzzle.tiles.includes(held)) held = 0;
  part("play-rules").textContent = rules();
  boardElement.classList.add("swipes");
  show();
}

export function leave() {
  game = null;
  task.cancel();
  boardElement.classList.remove("swipes");
}

function rules() {
  if (isTray(puzzle))
    return "Drag the pieces until the green ones lie on the dashed cells. Or pick a piece, and use the arrow keys.";
  if (puzzle.lattice === "hop") {
    const hops = puzzle.max_hop ? `, or hops over up to ${counted(puzzle.max_hop, "tile")} to reach it` : "";
    const aim = puzzle.goal ? "Reach the goal" : "Get every white tile to the left of every black one";
    return `${aim}. A tile slides into the empty cell${hops}.`;
  }
  const pushes = puzzle.metric === "slide" ? " Pushing a whole run of tiles counts as one move." : "";
  return `Slide tiles into the blank until the board matches the goal. A tile turns green in its own cell.${pushes}`;
}

/** The cell that a player picks to make a move: that of its last tile, or a block's first. @param {Move} move */
const handle = ({ steps }) => steps[isTray(puzzle) ? 0 : steps.length - 1][0];

/** @param {number[]} [marked] */
function show(marked) {
  if (!game) return;
  const chosen = held ? puzzle.tiles.indexOf(held) : null;
  const offer = { cells: puzzle.moves.map(handle), pick, pressed: isTray(puzzle) ? chosen : undefined };
  showBoard("Your board", puzzle.tiles, { marked: marked ?? (chosen === null ? [] : [chosen]), offer });
  showFigures(part("play-figures"), { Moves: number(game.moves.length), Cost: number(game.cost) });
  for (const id of ["undo", "restart"]) enable(part(id), game.moves.length > 0);
  if (!puzzle.solved) say(note);
  else if (game.moves.length)
    say(note, "good", "Solved!", `You reached the goal at a cost of ${number(game.cost)}.`);
  else say(note, "", "", "This board is the goal. Shuffle it to play.");
}

/**
 * Replays the game with other moves, once the earlier changes are done.
 * @param {(moves: Step[][]) => Step[][] | undefined} revise
 */
function replay(revise) {
  const played = game;
  queue = queue
    .then(async () => {
      const moves = played && played === game && revise(played.moves);
      if (!moves) return;
      task.cancel();
      const [before, steps] = [puzzle, moves.flat()];
      const after = await call("puzzle", { ...puzzleFields(), board: played.start, steps });
      if (played !== game) return;
      followHint(before, steps.slice(played.moves.flat().length), after);
      games.delete(keyOf(before));
      games.set(keyOf(after), Object.assign(played, { moves, cost: after.cost }));
      adopt(after, "play");
      show();
    })
    .catch((error) => void (part("play-error").textContent = messageOf(error)));
}

/** @param {number} cell */
function pick(cell) {
  if (isTray(puzzle)) return hold(cell);
  replay((moves) => {
    const chosen = puzzle.moves.find((legal) => handle(legal) === cell);
    return chosen && [...moves, chosen.steps];
  });
}

/** Picks up the block in a cell. @param {number} cell */
function hold(cell) {
  held = puzzle.tiles[cell];
  show();
}

/**
 * The first step of a legal move this way: by the block that is held, or else by the nearest tile that can go.
 * @param {number[]} direction
 */
function stepTowards([down, right]) {
  const goes = (/** @type {Step} */ step) => {
    const [rows, columns] = heading(puzzle, step);
    return rows === down && (down !== 0 || columns === right) && (!held || puzzle.tiles[step[0]] === held);
  };
  return puzzle.moves.map(({ steps }) => steps[0]).find(goes);
}

/** @param {number[]} direction */
function push(direction) {
  replay((moves) => {
    const step = stepTowards(direction);
    return step && [...moves, [step]];
  });
}

/**
 * Steps the held block towards where it is dragged. The whole drag is one move.
 * @param {{ spot: number[], moves?: number }} drag Where its first cell is wanted, and how many moves came before.
 */
function drag(drag) {
  replay((moves) => {
    const here = puzzle.cells[puzzle.tiles.indexOf(held)];
    const [down, right] = [0, 1].map((axis) => Math.round(drag.spot[axis] - here[axis]));
    const ways = [
      [down, 0],
      [0, right],
    ].filter(([rows, columns]) => rows || columns);
    const step = ways.map((way) => stepTowards(way.map(Math.sign))).find(Boolean);
    if (!step) return undefined;
    drag.moves ??= moves.length;
    return [...moves.slice(0, drag.moves), [...(moves[drag.moves] ?? []), step]];
  });
}

/** Drags as far as the way is free. @param {Parameters<typeof drag>[0]} wanted */
async function dragAllTheWay(wanted) {
  for (let before; before !== puzzle; await queue) {
    before = puzzle;
    drag(wanted);
  }
}

const undo = () => replay((moves) => (moves.length ? moves.slice(0, -1) : undefined));

async function hint() {
  await queue;
  if (puzzle.solved) return;
  task.run(async (signal) => {
    say(note, "", "", "Thinking…");
    const { move, cost, optimal, reason } = await nextHint(puzzle, signal).finally(
      () => signal.aborted || say(note),
    );
    if (!move) return say(note, "bad", "No hint.", sentence(reason));
    const cell = handle(move);
    const name = tileName(puzzle, puzzle.tiles[cell]);
    const which = puzzle.lattice === "hop" ? `the ${name} in ${placeName(puzzle, cell)}` : name;
    const way = (isTray(puzzle) ? move.steps : move.steps.slice(0, 1)).map((step) => arrow(puzzle, step));
    if (isTray(puzzle)) held = puzzle.tiles[cell];
    show(isTray(puzzle) ? cellsOf(puzzle, puzzle.tiles, cell) : move.steps.map(([from]) => from));
    const outlook = optimal
      ? "The shortest solution from here costs"
      : "The best solution found from here costs";
    say(note, "open", `Move ${which} ${way.join(" ")}`, `${outlook} ${number(cost)}.`);
  });
}

onSubmit("shuffle", ({ distance }) =>
  task.run(async (signal) => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    say(
      note,
      "",
      "",
      distance ? `Looking for a board at distance ${distance}. There may be none…` : "Shuffling…",
    );
    const request = { ...puzzleFields(), seed, distance };
    const { boards } = await call("generate", request, signal).finally(() => signal.aborted || say(note));
    await changePuzzle({ board: boards[0] }, signal);
  }),
);
part("hint").addEventListener("click", hint);
part("undo").addEventListener("click", undo);
part("restart").addEventListener("click", () => replay(() => []));
part("play-cancel").addEventListener("click", () => {
  task.cancel();
  say(note, "open", "Cancelled.", "The board is as it was.");
});
listenForMoves({ isActive: () => game !== null, push, hold, drag: dragAllTheWay, undo, hint });
