// Paints one frame of the tree: cards with boards when close, and dots from afar.

import { colour, FONT_FAMILY } from "../theme.js";
import { number } from "../words.js";

/** @import { Camera } from "./camera.js" */
/** @import { Thumbnail } from "./thumbnail.js" */
/** @import { Role, Shown } from "./timeline.js" */

/** @typedef {Shown & { x: number, y: number, above: Placed | undefined }} Placed */

/** A border and a fill for each role, in the order of painting. @type {Record<Role, [string, string]>} */
const COLOURS = {
  dropped: ["edge", "sunken"],
  expanded: ["edge", "card"],
  waiting: ["cool", "cool-wash"],
  path: ["accent", "accent-wash"],
  current: ["warm", "warm-wash"],
};
const PADDING = 7;
const CAPTION = 18;
const NARROWEST = 96;
const CARDS_FROM = 0.3;
const WORDS_FROM = 0.55;
/** More cards than this in view would make a frame slow. */
const MOST_CARDS = 400;

/** @param {Thumbnail} thumbnail */
export const cardSize = (thumbnail) => ({
  width: Math.max(NARROWEST, thumbnail.width + 2 * PADDING),
  height: thumbnail.height + CAPTION + 2 * PADDING,
});

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Thumbnail} thumbnail
 * @param {Placed[]} placed
 */
export function paint(context, camera, thumbnail, placed) {
  const { width, height } = cardSize(thumbnail);
  const inView = placed.filter(
    ({ x, y }) =>
      Math.abs(camera.screenX(x) - camera.width / 2) < camera.width / 2 + width * camera.scale &&
      Math.abs(camera.screenY(y) - camera.height / 2) < camera.height / 2 + height * camera.scale,
  );
  const hasCards = camera.scale >= CARDS_FROM && inView.length <= MOST_CARDS;
  context.clearRect(0, 0, camera.width, camera.height);
  paintEdges(context, camera, placed, hasCards ? (height / 2) * camera.scale : 0);
  if (hasCards) for (const item of inView) paintCard(context, camera, thumbnail, item);
  else paintDots(context, camera, inView, Math.max(2.5, Math.min(width * camera.scale * 0.5, 12)));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Placed[]} placed
 * @param {number} inset From a node's middle to its top or bottom.
 */
function paintEdges(context, camera, placed, inset) {
  for (const onRoute of [false, true]) {
    context.strokeStyle = colour(
      onRoute ? (placed.some(({ role }) => role === "path") ? "accent" : "warm") : "edge",
    );
    // Hairlines take a browser's fast path, which matters with thousands of them.
    context.lineWidth = onRoute ? 2.5 : inset ? 1 : 0.5 / devicePixelRatio;
    context.beginPath();
    for (const item of placed) {
      if (!item.above || item.onRoute !== onRoute) continue;
      const [x0, y0] = [camera.screenX(item.above.x), camera.screenY(item.above.y) + inset];
      const [x1, y1] = [camera.screenX(item.x), camera.screenY(item.y) - inset];
      if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > camera.width || y1 < 0 || y0 > camera.height) continue;
      context.moveTo(x0, y0);
      if (inset) context.bezierCurveTo(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2, x1, y1);
      else context.lineTo(x1, y1);
    }
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Placed[]} placed
 * @param {number} size
 */
function paintDots(context, camera, placed, size) {
  for (const [role, [border]] of Object.entries(COLOURS)) {
    const side = role === "current" || role === "path" ? Math.max(size, 7) : size;
    context.fillStyle = colour(border);
    context.globalAlpha = role === "dropped" ? 0.35 : 1;
    for (const item of placed) {
      if (item.role !== role) continue;
      context.fillRect(camera.screenX(item.x) - side / 2, camera.screenY(item.y) - side / 2, side, side);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Thumbnail} thumbnail
 * @param {Placed} item
 */
function paintCard(context, camera, thumbnail, { node, role, turn, x, y }) {
  const { width, height } = cardSize(thumbnail);
  const [border, fill] = COLOURS[role];
  context.save();
  context.translate(camera.screenX(x), camera.screenY(y));
  context.scale(camera.scale, camera.scale);
  context.beginPath();
  context.roundRect(-width / 2, -height / 2, width, height, 9);
  context.fillStyle = colour(fill);
  context.fill();
  context.strokeStyle = colour(border);
  context.lineWidth = role === "current" || role === "path" ? 3 : 1.4;
  if (role === "dropped") context.setLineDash([3, 4]);
  context.stroke();

  if (camera.scale >= WORDS_FROM) {
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.font = `600 14px ${FONT_FAMILY}`;
    context.fillStyle = colour(role === "dropped" ? "muted" : "ink");
    context.fillText(caption(node), 0, height / 2 - CAPTION / 2 - 3, width - 8);
    if (turn !== null) paintTurn(context, String(turn), border, -width / 2, -height / 2);
  }
  if (role === "dropped") context.globalAlpha = 0.4;
  context.translate(-thumbnail.width / 2, -height / 2 + PADDING);
  thumbnail.draw(context, node.tiles, camera.scale);
  context.restore();
}

/** @param {Placed["node"]} node */
const caption = ({ g, h }) => (h === null ? `g = ${g}` : `${g} + ${number(h)} = ${number(g + h)}`);

/**
 * A badge on a card's corner, with the turn at which it was expanded.
 * @param {CanvasRenderingContext2D} context
 * @param {string} turn
 * @param {string} tint
 * @param {number} x
 * @param {number} y
 */
function paintTurn(context, turn, tint, x, y) {
  const width = 12 + 8 * turn.length;
  context.beginPath();
  context.roundRect(x - 5, y - 15, width, 20, 10);
  context.fillStyle = colour(tint === "edge" ? "muted" : tint);
  context.fill();
  context.fillStyle = colour("card");
  context.fillText(turn, x - 5 + width / 2, y - 4);
}
