// The table of nodes that wait to be expanded, the next one first.

import { button, find, html, part } from "../dom.js";
import { number } from "../words.js";

/** @import { Thumbnail } from "./thumbnail.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { TreeNode } from "../types.js" */

const LISTED = 20;
const PICTURE = { width: 120, height: 66 };

/**
 * @param {Timeline} timeline
 * @param {TreeNode[]} waiting
 * @param {Thumbnail} thumbnail
 * @param {(node: TreeNode) => void} onPick
 */
export function showFrontier({ ranking, depthFirst }, waiting, thumbnail, onPick) {
  const cut = waiting.length > LISTED ? ` (first ${LISTED})` : "";
  const name =
    depthFirst === "path"
      ? "Stack, the next node and its path"
      : depthFirst
        ? "Stack, top first"
        : "Frontier";
  part("frontier-title").textContent = `${name}: ${number(waiting.length)}${cut}`;
  const headings = ["#", "Board", ...ranking.columns.map(([heading]) => heading)];
  find("#frontier thead tr", HTMLElement).replaceChildren(
    ...headings.map((heading) => html("th", { scope: "col" }, heading)),
  );
  const rows = waiting.slice(0, LISTED).map((node, place) => {
    const cells = [
      String(place + 1),
      button(picture(node, thumbnail), () => onPick(node), { "aria-label": `Show ${node.board}` }),
      ...ranking.columns.map(([, value]) => number(value(node))),
    ];
    return html("tr", { class: place === 0 ? "next" : null }, ...cells.map((cell) => html("td", {}, cell)));
  });
  find("#frontier tbody", HTMLElement).replaceChildren(...rows);
}

/** A node stays in the table for many turns, so its picture is kept. @type {WeakMap<TreeNode, HTMLElement>} */
let pictures = new WeakMap();
addEventListener("themechange", () => (pictures = new WeakMap()));

/**
 * @param {TreeNode} node
 * @param {Thumbnail} thumbnail
 */
function picture(node, thumbnail) {
  const kept = pictures.get(node);
  if (kept) return kept;
  const scale = Math.min(0.9, PICTURE.width / thumbnail.width, PICTURE.height / thumbnail.height);
  const [width, height] = [thumbnail.width, thumbnail.height].map((length) => Math.ceil(length * scale));
  const canvas = html("canvas", { width: width * devicePixelRatio, height: height * devicePixelRatio });
  canvas.style.width = `${width}px`;
  const context = canvas.getContext("2d");
  context?.scale(scale * devicePixelRatio, scale * devicePixelRatio);
  if (context) thumbnail.draw(context, node.tiles, scale);
  pictures.set(node, canvas);
  return canvas;
}
