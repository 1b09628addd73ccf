// The tree as it is on the screen, as an SVG file.

import { svg } from "../dom.js";
import { savePicture } from "../files.js";
import { colour } from "../theme.js";
import { CAPTION, COLOURS, edgeOf, PADDING, routeColour } from "./cards.js";

/** @import { Cards, Placed } from "./cards.js" */
/** @import { Bounds } from "./camera.js" */

const MARGIN = 20;
const LINE = 22;
/** A generous width for a character of the heading, which cannot be measured outside the page. */
const CHARACTER = 8;
const KEY = {
  current: "just expanded",
  expanded: "expanded",
  waiting: "frontier",
  dropped: "dropped",
  path: "solution",
};
const KEY_WIDTH = 130;
const CENTRED = { "text-anchor": "middle", "dominant-baseline": "central", "font-weight": 600 };

/**
 * @param {{ cards: Cards, placed: Placed[], bounds: Bounds }} drawing
 * @param {string[]} heading
 */
export function saveTree({ cards, placed, bounds }, heading) {
  const top = MARGIN + LINE * (heading.length + 1.5);
  const wide = Math.max(
    bounds.right - bounds.left,
    5 * KEY_WIDTH,
    ...heading.map(({ length }) => length * CHARACTER),
  );
  const size = {
    width: Math.ceil(wide + 2 * MARGIN),
    height: Math.ceil(top + bounds.bottom - bounds.top + MARGIN),
  };
  const lines = heading.map((line, index) =>
    svg("text", { x: MARGIN, y: MARGIN + LINE * (index + 0.5) }, line),
  );
  const key = Object.entries(KEY).map(([role, name], index) =>
    svg(
      "g",
      { transform: `translate(${MARGIN + index * KEY_WIDTH} ${MARGIN + LINE * heading.length})` },
      svg("rect", { width: 16, height: 16, rx: 4, ...styleOf(/** @type {Placed["role"]} */ (role)) }),
      svg("text", { x: 22, y: 13 }, name),
    ),
  );
  const tree = svg("g", { transform: `translate(${MARGIN - bounds.left} ${top - bounds.top})` });
  const route = colour(routeColour(placed));
  for (const { above, to, onRoute } of placed) {
    if (!above) continue;
    const [start, ...curve] = edgeOf(cards, above.to, to, 1);
    const stroke = { stroke: onRoute ? route : colour("edge"), "stroke-width": onRoute ? 2.5 : 1 };
    tree.append(svg("path", { d: `M${start}C${curve.join(" ")}`, fill: "none", ...stroke }));
  }
  for (const item of placed) tree.append(card(cards, item));
  savePicture("search-tree.svg", heading[0], size, [...lines, ...key, tree]);
}

/** @param {Placed["role"]} role */
function styleOf(role) {
  const [border, fill, thickness] = COLOURS[role];
  const dashes = role === "dropped" ? "3 4" : null;
  return {
    fill: colour(fill),
    stroke: colour(border),
    "stroke-width": thickness,
    "stroke-dasharray": dashes,
  };
}

/**
 * @param {Cards} cards
 * @param {Placed} item
 */
function card({ width, height, thumbnail, caption }, { node, role, turn, to }) {
  const corner = `translate(${(width - thumbnail.width) / 2} ${PADDING})`;
  const board = svg("g", {
    transform: corner,
    "font-size": thumbnail.fontSize,
    opacity: role === "dropped" ? 0.4 : null,
  });
  for (const { x, y, width, height, face, ink, text } of thumbnail.boxes(node.tiles)) {
    board.append(svg("rect", { x: x - width / 2, y: y - height / 2, width, height, fill: colour(face) }));
    board.append(svg("text", { x, y, fill: colour(ink) }, text));
  }
  return svg(
    "g",
    { class: role, transform: `translate(${to.x - width / 2} ${to.y - height / 2})`, ...CENTRED },
    svg("rect", { width, height, rx: 9, ...styleOf(role) }),
    board,
    svg("text", { x: width / 2, y: height - CAPTION / 2 - 3 }, caption(node)),
    svg("text", { x: 2, y: -8, "text-anchor": "start", "font-size": 12 }, turn === null ? "" : `#${turn}`),
  );
}
