// A recorded search as it stood after any of its turns. A turn is one expansion.

import { swap } from "../board/geometry.js";

/** @import { Tree, TreeNode } from "../types.js" */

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
 * @property {Shown[]} shown
 * @property {TreeNode[]} waiting The frontier, the next node first.
 * @property {TreeNode} current The node just expanded; before any is, the start, and at the end, the goal.
 * @property {boolean} isSolved
 */

export class Timeline {
  /** @type {TreeNode[]} */
  #nodes = [];
  /** @type {Map<number, TreeNode>} */
  #byTurn = new Map();
  /** The node at which the search ended, which takes one more step to show. @type {TreeNode | undefined} */
  #goal;
  last;

  /**
   * @param {Tree} tree
   * @param {Map<string, number[]>} rootTiles The tiles of each root's board.
   */
  constructor(tree, rootTiles) {
    for (const recorded of tree.nodes) {
      const { parent, board, steps, expanded } = recorded;
      const above = parent === null ? (rootTiles.get(board) ?? []) : this.#nodes[parent].tiles;
      const tiles = steps.reduce(swap, [...above]);
      const node = { ...recorded, tiles, h: tree.heuristic === null ? null : recorded.h };
      this.#nodes.push(node);
      if (expanded !== null) this.#byTurn.set(expanded, node);
    }
    if (tree.omitted > 0) {
      // The turn in which the record ran out is incomplete, and would show a false frontier.
      this.last = Math.max(0, this.#nodes[this.#nodes.length - 1].made_at - 1);
    } else {
      this.#goal = this.#nodes.findLast((node) => node.on_path && !node.backward);
      this.last = this.#byTurn.size + (this.#goal ? 1 : 0);
    }
  }

  /**
   * @param {number} turn
   * @returns {Moment}
   */
  at(turn) {
    const goal = turn === this.last ? this.#goal : undefined;
    const current = goal ?? this.#byTurn.get(Math.max(turn, 1)) ?? this.#nodes[0];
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

    const waiting = shown.filter(({ role }) => role === "waiting").map(({ node }) => node);
    return { shown, waiting: waiting.sort((one, other) => one.rank - other.rank), current, isSolved: !!goal };
  }
}
