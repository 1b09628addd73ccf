// What a search did in one turn, in words. All of it is read from the record, so it holds under any rules.

import { capitalised, counted, listed, sentence } from "../words.js";
import { figuresOf } from "./ranking.js";

/** @import { Moment, Shown, Timeline } from "./timeline.js" */
/** @import { TreeNode } from "../types.js" */

/**
 * An opening, and the rest.
 * @param {Timeline} timeline
 * @param {Moment} moment
 * @returns {[string, string]}
 */
export function narrate(timeline, moment) {
  const { tree, ranking, last, depthFirst } = timeline;
  const { turn, current, isSolved } = moment;
  const proof = tree.optimal ? "proven shortest" : "not proven shortest";
  const result = `a path of cost ${tree.cost}, ${proof}, after ${counted(tree.expanded, "expansion")}.`;
  if (isSolved) return ["Solved.", `The search found ${result}`];
  if (turn === last && tree.omitted > 0) {
    const later = tree.cost === null ? "The search would go on." : `The search goes on to find ${result}`;
    return [`The tree is cut at ${counted(tree.nodes.length, "node")}.`, later];
  }
  if (turn === last)
    return [
      tree.status === "unsolvable" ? "There is no solution." : "The search ends without a solution.",
      sentence(tree.reason),
    ];
  const limit = current.limit === null ? "" : `Round ${current.round} (limit ${current.limit}). `;
  if (turn === 0) return ["Step forward to expand the start.", limit + ranking.key];

  const events = [
    ...(depthFirst === "path" ? [] : [additions(timeline, moment)]),
    ...drops(timeline, moment),
  ];
  const story = events.length ? `${capitalised(listed(events))}. ` : "";
  return [`Expanded ${figuresOf(ranking, current)}.`, limit + story + (depthFirst ? wayOn(moment) : "")];
}

/**
 * @param {Timeline} timeline
 * @param {Moment} moment
 */
function additions({ depthFirst }, { shown, turn }) {
  const added = shown.filter(({ node }) => node.made_at === turn && node.priority !== null).length;
  return `${added ? counted(added, "successor") : "no successor"} ${added > 1 ? "join" : "joins"} the ${depthFirst ? "stack" : "frontier"}`;
}

/**
 * @param {Timeline} timeline
 * @param {Moment} moment
 */
function drops({ depthFirst }, { shown, turn }) {
  const fates = {
    duplicate: ["repeated board", "dropped"],
    replaced: ["waiting node", "replaced by a cheaper way to the same board"],
    pruned: ["node", depthFirst ? "cut off by the limit" : "left out of the beam"],
  };
  return Object.entries(fates).flatMap(([fate, [noun, what]]) => {
    const count = shown.filter(({ node }) => node.dropped_at === turn && node.fate === fate).length;
    return count ? [`${counted(count, noun)} ${count === 1 ? "is" : "are"} ${what}`] : [];
  });
}

/** Where a depth-first search goes next. @param {Moment} moment */
function wayOn({ current, next }) {
  if (!next) return "";
  if (next.round !== current.round)
    return `Nothing is left to try, so the search starts again with a limit of ${next.limit}.`;
  const levels = current.depth + 1 - next.depth;
  return levels === 0
    ? "The search goes down to a successor."
    : `A dead end: the search backs up ${counted(levels, "level")} and takes the next successor there.`;
}

/**
 * One node as it stands at this turn.
 * @param {Timeline} timeline
 * @param {Shown} shown
 */
export function describeNode({ ranking, depthFirst }, { node, role, turn }) {
  /** @type {Record<string, string>} */
  const dropped = {
    duplicate: "dropped as a repeat",
    replaced: "replaced by a cheaper way",
    pruned: depthFirst ? "cut off by the limit" : "left out of the beam",
  };
  const standing =
    turn !== null
      ? `expanded in turn ${turn}`
      : role === "dropped"
        ? dropped[node.fate]
        : role === "path"
          ? "reached"
          : "waiting";
  return `${originOf(node)}: ${figuresOf(ranking, node)}; ${standing}.`;
}

/** @param {TreeNode} node */
const originOf = ({ move, depth, backward }) =>
  move ? `Depth ${depth}, by ${move}` : backward ? "The goal" : "The start";
