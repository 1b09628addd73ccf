// Search: step through a textbook algorithm, with its tree and its frontier.

import { call } from "../api.js";
import { isTray } from "../board/geometry.js";
import { showBoard } from "../board/stage.js";
import { find, onSubmit, part, say } from "../dom.js";
import { save } from "../files.js";
import { Player } from "../player.js";
import { puzzle } from "../session.js";
import { puzzleFields, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { cardsFor } from "../tree/cards.js";
import { saveTree } from "../tree/export.js";
import { showFrontier } from "../tree/frontier.js";
import { ZOOM_STEP } from "../tree/gestures.js";
import { describeNode, narrate } from "../tree/narration.js";
import { figuresOf } from "../tree/ranking.js";
import { Timeline } from "../tree/timeline.js";
import { TreeViewer } from "../tree/viewer.js";
import { counted, number, sentence } from "../words.js";
import { searchFields, showSearchForm } from "./search-form.js";

/** @import { Cards } from "../tree/cards.js" */
/** @import { Request, Tree, TreeNode } from "../types.js" */

const note = part("search-note");
const canvas = find("#tree", HTMLCanvasElement);
const task = new Task(part("search-error"));
const player = new Player(part("search-player"), seek, note);
const viewer = new TreeViewer(canvas, {
  onPick(shown) {
    if (!run) return;
    showNode(shown.node, "Chosen node");
    part("node-note").textContent = describeNode(run.timeline, shown);
  },
  onMode(mode) {
    part("tree-fit").ariaPressed = String(mode === "fit");
    part("tree-follow").ariaPressed = String(mode === "follow");
  },
});

/** @type {{ request: Request, timeline: Timeline, cards: Cards } | null} */
let run = null;

export function enter() {
  showSearchForm();
  if (run && JSON.stringify(run.request) === JSON.stringify(requestOf())) {
    showResult(true);
    player.goTo(settings.at ? Number(settings.at) : player.position);
  } else {
    showResult(false);
    search(Number(settings.at));
  }
}

export function leave() {
  task.cancel();
  player.pause();
  part("frontier-card").hidden = true;
}

/** @param {boolean} isShown */
function showResult(isShown) {
  part("search-result").hidden = part("frontier-card").hidden = !isShown;
}

// That many expansions always fill the tree, so the search need not go further.
const requestOf = () => ({ ...puzzleFields(), ...searchFields(), max_nodes: settings.draw_nodes });

function search(turn = 0) {
  player.pause();
  showSearchForm();
  const request = requestOf();
  task.run(async (signal) => {
    try {
      const tree = await call("tree", request, signal);
      if (tree.nodes.length === 0) throw new Error(`No search ran. ${sentence(tree.reason)}`);
      const timeline = new Timeline(puzzle, request, tree, await rootTiles(tree, signal));
      run = { request, timeline, cards: cardsFor(puzzle, timeline.ranking) };
    } catch (error) {
      if (!signal.aborted) showResult(false);
      throw error;
    }
    showResult(true);
    viewer.reset(run.cards);
    player.load(run.timeline.last, turn);
  });
}

/**
 * Other nodes' tiles follow from their steps. A bidirectional search also has roots at the goal.
 * @param {Tree} tree
 * @param {AbortSignal} signal
 */
async function rootTiles(tree, signal) {
  const known = new Map([[puzzle.board, puzzle.tiles]]);
  for (const { board } of tree.nodes.filter(({ parent }) => parent === null)) {
    if (!known.has(board))
      known.set(board, (await call("puzzle", { ...puzzleFields(), board }, signal)).tiles);
  }
  return known;
}

/** @param {number} turn */
function seek(turn) {
  if (!run) return;
  const { timeline, cards } = run;
  const moment = timeline.at(turn);
  const title = moment.current.expanded === turn ? `Expansion ${number(turn)}` : turn === 0 ? "Start" : "End";
  viewer.show(moment);
  showFrontier(timeline, moment.waiting, cards.thumbnail, (node) => viewer.choose(node));
  showNode(moment.current, moment.isSolved ? "Reached" : title);
  canvas.ariaLabel = `The search tree, with ${counted(moment.shown.length, "node")}`;
  say(note, "", ...narrate(timeline, moment));
  part("node-note").textContent = "";
  update({ at: String(turn) });
}

/**
 * @param {TreeNode} node
 * @param {string} title
 */
function showNode(node, title) {
  const detail = run ? figuresOf(run.timeline.ranking, node) : "";
  showBoard(title, node.tiles, {
    detail,
    marked: node.steps.slice(isTray(puzzle) ? -1 : 0).map(([, to]) => to),
  });
}

/** Saves the tree as far as it has grown. */
function saveScreen() {
  const { drawing } = viewer;
  if (!run || !drawing) return;
  const { timeline } = run;
  const moment = timeline.at(player.position);
  const { algorithm, heuristic, expanded } = timeline.tree;
  const soFar = `The tree so far, after ${counted(Math.min(moment.turn, expanded), "expansion")}.`;
  const standing = moment.turn === timeline.last ? narrate(timeline, moment).join(" ") : soFar;
  saveTree(drawing, [
    `${algorithm}${heuristic ? ` with ${heuristic}` : ""} on ${puzzle.board}`,
    standing,
    timeline.ranking.key,
  ]);
}

/** Saves the open and closed lists up to this turn. @param {AbortSignal} signal */
async function saveTrace(signal) {
  if (!run) return;
  const upTo = player.position < run.timeline.last ? { max_nodes: player.position } : {};
  const { trace = "" } = await call("tree", { ...run.request, ...upTo, format: "trace" }, signal);
  save("trace.txt", trace);
}

part("search-form").addEventListener("change", () => search());
onSubmit("search-form", () => search());
part("zoom-in").addEventListener("click", () => viewer.zoom(ZOOM_STEP));
part("zoom-out").addEventListener("click", () => viewer.zoom(1 / ZOOM_STEP));
part("tree-fit").addEventListener("click", viewer.fit);
part("tree-follow").addEventListener("click", viewer.follow);
part("tree-save").addEventListener("click", saveScreen);
part("trace-save").addEventListener("click", () => task.run(saveTrace));
