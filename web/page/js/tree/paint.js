// Paints one frame of the tree: cards with boards when close, and dots from afar.

import { colour, FONT_FAMILY } from "../theme.js";
import { CAPTION, COLOURS, edgeOf, PADDING, routeColour } from "./cards.js";

/** @import { Camera } from "./camera.js" */
/** @import { Cards, Placed } from "./cards.js" */

const CARDS_FROM = 0.3;
const WORDS_FROM = 0.55;
/** More cards than this in view would make a frame slow. */
const MOST_CARDS = 400;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Cards} cards
 * @param {Placed[]} placed
 * @param {Placed | undefined} chosen
 */
export function paint(context, camera, cards, placed, chosen) {
  const { width, height } = cards;
  const inView = placed.filter(
    ({ x, y }) =>
      Math.abs(camera.screenX(x) - camera.width / 2) < camera.width / 2 + width * camera.scale &&
      Math.abs(camera.screenY(y) - camera.height / 2) < camera.height / 2 + height * camera.scale,
  );
  const hasCards = camera.scale >= CARDS_FROM && inView.length <= MOST_CARDS;
  context.clearRect(0, 0, camera.width, camera.height);
  paintEdges(context, camera, cards, placed, hasCards ? camera.scale : 0);
  if (hasCards) for (const item of inView) paintCard(context, camera, cards, item);
  else paintDots(context, camera, inView, Math.max(2.5, Math.min(width * camera.scale * 0.5, 12)));
  if (!chosen) return;
  const [wide, tall] = [width, height].map((length) => (hasCards ? length * camera.scale : 8) + 10);
  context.beginPath();
  context.roundRect(camera.screenX(chosen.x) - wide / 2, camera.screenY(chosen.y) - tall / 2, wide, tall, 12);
  context.strokeStyle = colour("ink");
  context.lineWidth = 2.5;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Cards} cards
 * @param {Placed[]} placed
 * @param {number} scale Of the cards; 0 for dots.
 */
function paintEdges(context, camera, cards, placed, scale) {
  const onScreen = (/** @type {Placed} */ { x, y }) => ({ x: camera.screenX(x), y: camera.screenY(y) });
  /** @type {(one: number, other: number, extent: number) => boolean} */
  const misses = (one, other, extent) => Math.max(one, other) < 0 || Math.min(one, other) > extent;
  for (const onRoute of [false, true]) {
    context.strokeStyle = colour(onRoute ? routeColour(placed) : "edge");
    // Hairlines take a browser's fast path, which matters with thousands of them.
    context.lineWidth = onRoute ? 2.5 : scale ? 1 : 0.5 / devicePixelRatio;
    context.beginPath();
    for (const item of placed) {
      if (!item.above || item.onRoute !== onRoute) continue;
      const from = onScreen(item.above);
      const to = onScreen(item);
      if (misses(from.x, to.x, camera.width) || misses(from.y, to.y, camera.height)) continue;
      if (scale) {
        const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = edgeOf(cards, from, to, scale);
        context.moveTo(x0, y0);
        context.bezierCurveTo(x1, y1, x2, y2, x3, y3);
      } else {
        context.moveTo(from.x, from.y);
        context.lineTo(to.x, to.y);
      }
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
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Cards} cards
 * @param {Placed} item
 */
function paintCard(context, camera, { width, height, thumbnail, caption }, { node, role, turn, x, y }) {
  const [border, fill, thickness] = COLOURS[role];
  context.save();
  context.translate(camera.screenX(x), camera.screenY(y));
  context.scale(camera.scale, camera.scale);
  context.beginPath();
  context.roundRect(-width / 2, -height / 2, width, height, 9);
  context.fillStyle = colour(fill);
  context.fill();
  context.strokeStyle = colour(border);
  context.lineWidth = thickness;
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
