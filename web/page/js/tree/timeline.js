// A recorded search as it stood after any of its turns. A turn is one expansion.

import { makeStep } from "../board/geometry.js";
import { rankingOf } from "./ranking.js";

/** @import { Layout, Request, Tree, TreeNode } from "../types.js" */

/** @typedef {"current" | "expanded" | "waiting" | "dropped" | "path"} Role */

/**
 * @typedef {object} Shown
 * @property {TreeNode} node
 * @property {number} parent Its place among those shown, or -1 for a root.
 * @property {Role} role
 * @property {number | null} turn When it was expanded, if that has happened yet.
 * @property {boolean} onRoute Whether it leads to the current node, or at the end to the goal.
 */

/**
 * @typedef {object} Moment
 * @property {number} turn
 * @property {Shown[]} shown
 * @property {TreeNode[]} waiting The frontier or the stack, the next node first.
 * @property {TreeNode} current The node just expanded; before any is, the start, and at the end, the goal.
 * @property {TreeNode | undefined} next The current node of the next turn.
 * @property {boolean} isSolved
 */

export class Timeline {
  /** @type {TreeNode[]} */
  #nodes = [];
  /** @type {Map<number, TreeNode>} */
  #byTurn = new Map();
  /** The node at which the search ended. The end takes one more step to show. @type {TreeNode | undefined} */
  #goal;
  /**
   * What a depth-first search has on its stack: the path, if it makes one successor at a time, or all the successors.
   * @type {"path" | "successors" | null}
   */
  depthFirst;

  /**
   * @param {Layout} layout
   * @param {Request} request
   * @param {Tree} tree
   * @param {Map<string, number[]>} rootTiles The tiles of each root's board.
   */
  constructor(layout, { duplicates, goal_test }, tree, rootTiles) {
    const algorithm = String(tree.algorithm);
    const stack = [duplicates, goal_test].includes("generated") ? "successors" : "path";
    this.tree = tree;
    this.ranking = rankingOf(algorithm, tree.heuristic);
    this.depthFirst = /^(dfs|ids|idastar)/.test(algorithm) ? stack : null;
    for (const recorded of tree.nodes) {
      const { parent, board, steps, expanded } = recorded;
      const above = parent === null ? { tiles: rootTiles.get(board) ?? [], depth: -1 } : this.#nodes[parent];
      const tiles = steps.reduce((tiles, step) => makeStep(layout, tiles, step), [...above.tiles]);
      const node = { ...recorded, tiles, depth: above.depth + 1 };
      this.#nodes.push(node);
      if (expanded !== null) this.#byTurn.set(expanded, node);
    }
    if (tree.omitted > 0) {
      // The turn in which the record ran out is incomplete, and would show a false frontier.
      this.last = Math.max(0, this.#nodes[this.#nodes.length - 1].made_at - 1);
    } else {
      this.#goal = this.#nodes.findLast((node) => node.on_path && !node.backward);
      this.last = this.#byTurn.size + 1;
    }
  }

  /**
   * @param {number} turn
   * @returns {Moment}
   */
  at(turn) {
    const goal = turn === this.last ? this.#goal : undefined;
    const latest = Math.min(Math.max(turn, 1), this.#byTurn.size);
    const current = goal ?? this.#byTurn.get(latest) ?? this.#nodes[0];
    const next = this.#byTurn.get(turn + 1) ?? (turn < this.last ? this.#goal : undefined);
    const happened = (/** @type {number | null} */ when) => when !== null && when <= turn;
    /** @type {(node: TreeNode) => Role} */
    const roleOf = (node) => {
      if (goal && node.on_path) return "path";
      if (happened(node.expanded)) return node.expanded === turn ? "current" : "expanded";
      return happened(node.dropped_at) ? "dropped" : "waiting";
    };

    /** @type {Shown[]} */
    const shown = [];
    const places = new Int32Array(this.#nodes.length).fill(-1);
    for (const node of this.#nodes) {
      if (node.round !== current.round || node.made_at > turn) continue;
      const role = roleOf(node);
      const parent = node.parent === null ? -1 : places[node.parent];
      places[node.id] = shown.length;
      shown.push({
        node,
        parent,
        role,
        turn: happened(node.expanded) ? node.expanded : null,
        onRoute: role === "path",
      });
    }
    for (let item = shown[places[current.id]]; item; item = shown[item.parent]) item.onRoute = true;

    const frontier = shown.filter(({ role }) => role === "waiting").map(({ node }) => node);
    const waiting =
      this.depthFirst === "path"
        ? this.#pathTo(goal ?? next)
        : frontier.sort((one, other) => one.rank - other.rank);
    return { turn, shown, waiting, current, next, isSolved: !!goal };
  }

  /** A node and its ancestors. @param {TreeNode | undefined} node */
  #pathTo(node) {
    const path = [];
    for (; node; node = this.#nodes[node.parent ?? -1]) path.push(node);
    return path;
  }
}
