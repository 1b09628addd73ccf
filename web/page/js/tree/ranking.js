// The number by which an algorithm chooses its next node, as the page writes it.

import { number } from "../words.js";

/** @import { TreeNode } from "../types.js" */

/**
 * @typedef {object} Ranking
 * @property {[name: string, value: (node: TreeNode) => number][]} columns The deciding one comes last.
 * @property {(node: TreeNode) => string} caption For a node's card.
 * @property {string} key Says what the caption shows.
 */

/** @type {Ranking["columns"][number]} */
const G = ["g", ({ g }) => g];
/** @type {Ranking["columns"][number]} */
const H = ["h", ({ h }) => h];

/**
 * @param {string} algorithm As the library names it, such as `astar(weight=2)`.
 * @param {string | null} heuristic
 * @returns {Ranking}
 */
export function rankingOf(algorithm, heuristic) {
  const weight = /weight=([^)]*)/.exec(algorithm)?.[1];
  const named = `The heuristic is ${heuristic}`;
  if (heuristic === null)
    return {
      columns: [G],
      caption: ({ g }) => `g = ${g}`,
      key: "Each node shows g, its cost from the start.",
    };
  if (/^(greedy|beam)/.test(algorithm))
    return { columns: [G, H], caption: ({ h }) => `h = ${number(h)}`, key: `${named}, and h alone decides.` };
  const f = (/** @type {TreeNode} */ { g, h }) => g + Number(weight ?? 1) * h;
  const times = weight ? `${weight}×` : "";
  return {
    columns: [G, H, ["f", f]],
    caption: (node) => `${node.g} + ${times}${number(node.h)} = ${number(f(node))}`,
    key: `${named}, and each node shows g + ${times}h = f.`,
  };
}

/**
 * Such as `g = 2, h = 8, f = 10`.
 * @param {Ranking} ranking
 * @param {TreeNode} node
 */
export const figuresOf = ({ columns }, node) =>
  columns.map(([name, value]) => `${name} = ${number(value(node))}`).join(", ");
