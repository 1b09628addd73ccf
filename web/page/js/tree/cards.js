// The look of a node's card and of its edge, for the canvas and the saved picture alike.

import { Thumbnail } from "./thumbnail.js";

/** @import { Ranking } from "./ranking.js" */
/** @import { Role, Shown } from "./timeline.js" */
/** @import { Puzzle } from "../types.js" */

/** @typedef {{ x: number, y: number }} Point */
/** A node at a point on its way `to` its place. @typedef {Shown & Point & { to: Point, above: Placed | undefined }} Placed */
/** @typedef {ReturnType<typeof cardsFor>} Cards */

/** A border, a fill and the border's width for each role, in the order of painting. @type {Record<Role, [string, string, number]>} */
export const COLOURS = {
  dropped: ["edge", "sunken", 1.4],
  expanded: ["edge", "card", 1.4],
  waiting: ["cool", "cool-wash", 1.4],
  path: ["accent", "accent-wash", 3],
  current: ["warm", "warm-wash", 3],
};
export const PADDING = 7;
export const CAPTION = 18;
const NARROWEST = 96;

/**
 * @param {Puzzle} puzzle
 * @param {Ranking} ranking
 */
export function cardsFor(puzzle, { caption }) {
  const thumbnail = new Thumbnail(puzzle);
  return {
    thumbnail,
    caption,
    width: Math.max(NARROWEST, thumbnail.width + 2 * PADDING),
    height: thumbnail.height + CAPTION + 2 * PADDING,
    /** Cards of one row are wide and low, so far more of them fit when the tree grows to the right. */
    isSideways: puzzle.rows === 1,
  };
}

/** @param {Placed[]} placed */
export const routeColour = (placed) => (placed.some(({ role }) => role === "path") ? "accent" : "warm");

/**
 * The four points of the curve between two cards, which are drawn at `scale`.
 * @param {Cards} cards
 * @param {Point} from
 * @param {Point} to
 * @param {number} scale
 */
export function edgeOf({ width, height, isSideways }, from, to, scale) {
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const inset = ((isSideways ? width : height) / 2) * scale;
  return isSideways
    ? [
        [from.x + inset, from.y],
        [x, from.y],
        [x, to.y],
        [to.x - inset, to.y],
      ]
    : [
        [from.x, from.y + inset],
        [from.x, y],
        [to.x, y],
        [to.x, to.y - inset],
      ];
}
