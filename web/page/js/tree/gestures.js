// Panning, zooming and picking on a canvas, by mouse, touch and keys.

import { ARROW_KEYS } from "../board/targets.js";

const KEY_PAN = 80;
export const ZOOM_STEP = 1.4;
/** A finger moves more than a mouse does in a tap. */
const CLICK_SLACK = 10;

/**
 * @typedef {object} Viewer
 * @property {(right: number, down: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {(x: number, y: number) => void} pick
 * @property {(direction: number[]) => void} walk
 * @property {() => void} fit
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Viewer} viewer
 */
export function listenForGestures(canvas, viewer) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (pointers.size === 0) travelled = 0;
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const before = pointers.get(pointerId);
    if (!before) return;
    pointers.set(pointerId, { x, y });
    travelled += Math.hypot(x - before.x, y - before.y);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const [now, was] = [{ x, y }, before].map((point) => Math.hypot(point.x - other.x, point.y - other.y));
      if (now > 0 && was > 0) viewer.zoom(now / was, other.x, other.y);
    } else if (travelled > CLICK_SLACK) {
      viewer.pan(x - before.x, y - before.y);
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_SLACK)
      viewer.pick(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    viewer.zoom(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROW_KEYS[key];
    if (arrow && event.shiftKey) viewer.pan(-KEY_PAN * arrow[1], -KEY_PAN * arrow[0]);
    else if (arrow) viewer.walk(arrow);
    else if (key === "+" || key === "=") viewer.zoom(ZOOM_STEP);
    else if (key === "-") viewer.zoom(1 / ZOOM_STEP);
    else if (key === "0") viewer.fit();
    else return;
    event.preventDefault();
  });
}
