// A plot of a heuristic's estimates against the true distance.

import { html, svg } from "../dom.js";
import { number } from "../words.js";

/** @import { Tightness } from "../types.js" */

const HEIGHT = 250;
const MARGIN = { left: 48, right: 14, top: 12, bottom: 40 };

/**
 * @param {HTMLElement} figure
 * @param {Tightness[]} layers
 */
export function plotTightness(figure, layers) {
  figure.hidden = layers.length < 2;
  if (figure.hidden) return;
  const width = figure.clientWidth;
  const farthest = layers[layers.length - 1];
  const highest = layers.reduce((most, { max }) => Math.max(most, max), farthest.distance);
  const x = (/** @type {number} */ distance) =>
    MARGIN.left + (distance / farthest.distance) * (width - MARGIN.left - MARGIN.right);
  const y = (/** @type {number} */ estimate) =>
    HEIGHT - MARGIN.bottom - (Math.max(0, estimate) / highest) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const points = (/** @type {"min" | "mean" | "max"} */ key) =>
    layers.map((at) => `${x(at.distance)},${y(at[key])}`);
  const middle = { "text-anchor": "middle" };
  const summary = `At the greatest distance, ${farthest.distance}, the mean estimate is ${number(farthest.mean)}.`;

  const plot = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": `Estimate against true distance. ${summary}`,
    },
    ...ticks(highest).flatMap((value) => [
      svg("line", { class: "grid", x1: x(0), x2: x(farthest.distance), y1: y(value), y2: y(value) }),
      svg("text", { x: x(0) - 8, y: y(value) + 4, "text-anchor": "end" }, number(value)),
    ]),
    ...ticks(farthest.distance).map((value) =>
      svg("text", { x: x(value), y: y(0) + 18, ...middle }, number(value)),
    ),
    svg("text", { x: x(farthest.distance / 2), y: HEIGHT - 4, ...middle }, "true distance"),
    svg("text", { transform: `translate(12 ${y(highest / 2)}) rotate(-90)`, ...middle }, "estimate"),
    svg("polygon", { class: "range", points: [...points("max"), ...points("min").reverse()].join(" ") }),
    svg("line", { class: "exact", x1: x(0), y1: y(0), x2: x(farthest.distance), y2: y(farthest.distance) }),
    svg("polyline", { class: "mean", points: points("mean").join(" ") }),
    ...layers
      .filter(({ distance, max }) => max > distance + 1e-6)
      .map(({ distance, max }) => svg("circle", { class: "over", cx: x(distance), cy: y(max), r: 3.5 })),
  );
  const key =
    "The line is the mean estimate and the band its range. Anything above the dashes overestimates.";
  figure.replaceChildren(plot, html("figcaption", { class: "muted" }, key));
}

/** Round numbers from 0 up to `most`. @param {number} most */
function ticks(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / 7)));
  const step = power * ([1, 2, 5].find((factor) => most / (power * factor) <= 7) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}
