// Search: step through a textbook algorithm, with its tree and its frontier.

import { call } from "../api.js";
import { showBoard } from "../board/stage.js";
import { find, html, onSubmit, part, say } from "../dom.js";
import { Player } from "../player.js";
import { puzzle } from "../session.js";
import { puzzleFields, settings, update } from "../settings.js";
import { Task } from "../task.js";
import { showFrontier } from "../tree/frontier.js";
import { ZOOM_STEP } from "../tree/gestures.js";
import { Thumbnail } from "../tree/thumbnail.js";
import { Timeline } from "../tree/timeline.js";
import { TreeViewer } from "../tree/viewer.js";
import { ALGORITHMS, counted, number, sentence } from "../words.js";

/** @import { Moment } from "../tree/timeline.js" */
/** @import { Request, Tree, TreeNode } from "../types.js" */

const UNINFORMED = ["dfs", "bfs", "ucs", "ids", "bidirectional"];
/** An algorithm with a number, such as `beam(width=3)`. */
const WITH_PARAMETER = /^(\w+\((weight|width)=)([^)]*)\)$/;

const note = part("search-note");
const canvas = find("#tree", HTMLCanvasElement);
const algorithms = find("#algorithms", HTMLSelectElement);
const parameter = find("#parameter", HTMLInputElement);
const task = new Task(part("search-error"));
const player = new Player(part("search-player"), seek, note);
const viewer = new TreeViewer(canvas, {
  onPick: (node) => showNode(node, "Chosen node"),
  onMode(mode) {
    part("tree-fit").ariaPressed = String(mode === "fit");
    part("tree-follow").ariaPressed = String(mode === "follow");
  },
});

/** @type {{ request: Request, tree: Tree, timeline: Timeline, thumbnail: Thumbnail } | null} */
let run = null;

export function enter() {
  part("search-result").hidden = true;
  search(Number(settings.at));
}

export function leave() {
  task.cancel();
  player.pause();
}

function showAlgorithm() {
  const [, stem, name, value] = WITH_PARAMETER.exec(settings.algorithm) ?? [];
  const choices = Object.entries(ALGORITHMS).map(([usual, text]) =>
    html("option", { value: stem && usual.startsWith(stem) ? settings.algorithm : usual }, text),
  );
  algorithms.replaceChildren(...choices);
  algorithms.value = settings.algorithm;
  part("parameter-label").hidden = !stem;
  part("parameter-name").textContent = name === "width" ? "Width" : "Weight";
  parameter.value = value ?? "";
  find("#search-form [data-setting=heuristic]", HTMLInputElement).disabled = UNINFORMED.includes(
    settings.algorithm,
  );
}

function search(turn = 0) {
  player.pause();
  showAlgorithm();
  const { algorithm, tie_break, move_order, draw_nodes } = settings;
  const heuristic = UNINFORMED.includes(algorithm) ? "" : settings.heuristic;
  // That many expansions always fill the tree, so the search need not go further.
  const request = {
    ...puzzleFields(),
    algorithm,
    heuristic,
    tie_break,
    move_order,
    draw_nodes,
    max_nodes: draw_nodes,
  };
  task.run(async (signal) => {
    try {
      const tree = await call("tree", request, signal);
      if (tree.nodes.length === 0) throw new Error(`No search ran: ${tree.reason}.`);
      const timeline = new Timeline(tree, await rootTiles(tree, signal));
      run = { request, tree, timeline, thumbnail: new Thumbnail(puzzle) };
    } catch (error) {
      if (!signal.aborted) part("search-result").hidden = true;
      throw error;
    }
    part("search-result").hidden = false;
    viewer.reset(run.thumbnail);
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
  const moment = run.timeline.at(turn);
  viewer.show(moment);
  const isWeighted = String(run.tree.algorithm).startsWith("astar(");
  showFrontier(moment.waiting, run.thumbnail, isWeighted, (node) => showNode(node, "Chosen node"));
  showNode(moment.current, moment.isSolved ? "Reached" : turn === 0 ? "Start" : `Expansion ${number(turn)}`);
  canvas.ariaLabel = `The search tree, with ${counted(moment.shown.length, "node")}`;
  say(note, "", ...narrate(run.tree, moment, turn, turn === run.timeline.last));
  update({ at: String(turn) });
}

/**
 * @param {TreeNode} node
 * @param {string} title
 */
function showNode(node, title) {
  showBoard(title, node.tiles, { detail: figuresOf(node), marked: node.steps.map(([, to]) => to) });
}

/** @param {TreeNode} node */
const figuresOf = ({ g, h }) =>
  h === null ? `g = ${g}` : `g = ${g}, h = ${number(h)}, f = ${number(g + h)}`;

/**
 * @param {Tree} tree
 * @param {Moment} moment
 * @param {number} turn
 * @param {boolean} isLast
 * @returns {[string, string]}
 */
function narrate(tree, { current, shown, isSolved }, turn, isLast) {
  const proof = tree.optimal ? "proven shortest" : "not proven shortest";
  const result = `a path of cost ${tree.cost}, ${proof}, after ${counted(tree.expanded, "expansion")}.`;
  if (isSolved) return ["Solved.", `The search found ${result}`];
  if (isLast && tree.omitted > 0) {
    const later = tree.cost === null ? "The search would go on." : `The search goes on to find ${result}`;
    return [`The tree is cut at ${counted(tree.nodes.length, "node")}.`, later];
  }
  if (isLast) return ["No solution.", sentence(tree.reason)];
  const method = tree.heuristic ? `The heuristic is ${tree.heuristic}, and each node shows g + h = f.` : "";
  if (turn === 0) return ["Step forward to expand the start.", method];
  const made = shown.filter(({ node }) => node.made_at === turn);
  const dropped = made.filter(({ role }) => role === "dropped").length;
  const round = current.limit === null ? "" : ` Round ${current.round}, with a limit of ${current.limit}.`;
  const fates = `${counted(made.length - dropped, "new node")}${dropped ? `, ${dropped} dropped` : ""}.`;
  return [`Expanded ${figuresOf(current)}:`, fates + round];
}

/** Saves the tree as far as it has grown. @param {AbortSignal} signal */
async function save(signal) {
  if (!run) return;
  const isWhole = player.position === run.timeline.last && run.tree.omitted === 0;
  const request = { ...run.request, format: "svg", ...(isWhole ? {} : { max_nodes: player.position }) };
  const { svg = "" } = await call("tree", request, signal);
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  html("a", { href, download: "search-tree.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

parameter.addEventListener("change", () => {
  update({
    algorithm: settings.algorithm.replace(WITH_PARAMETER, (_, stem) => `${stem}${parameter.value})`),
  });
});
part("search-form").addEventListener("change", () => search());
onSubmit("search-form", () => search());
part("zoom-in").addEventListener("click", () => viewer.zoom(ZOOM_STEP));
part("zoom-out").addEventListener("click", () => viewer.zoom(1 / ZOOM_STEP));
part("tree-fit").addEventListener("click", viewer.fit);
part("tree-follow").addEventListener("click", viewer.follow);
part("tree-save").addEventListener("click", () => task.run(save));
