// The tree on its canvas: lays out each turn, and eases the nodes and the camera to their new places.

import { prefersStillness } from "../dom.js";
import { Camera } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { tidyColumns } from "./layout.js";
import { cardSize, paint } from "./paint.js";

/** @import { Placed } from "./paint.js" */
/** @import { Thumbnail } from "./thumbnail.js" */
/** @import { Moment } from "./timeline.js" */
/** @import { TreeNode } from "../types.js" */

/** @typedef {"follow" | "fit" | "free"} Mode */

const GAP = { across: 10, down: 30 };
const EASE_MS = 220;

export class TreeViewer {
  #canvas;
  #listeners;
  #camera = new Camera();
  /** @type {Mode} */
  #mode = "follow";
  /** @type {Thumbnail | null} */
  #thumbnail = null;
  /** @type {(Placed & { to: { x: number, y: number } })[]} */
  #placed = [];
  #bounds = { left: -1, right: 1, top: -1, bottom: 1 };
  #focus = { x: 0, y: 0 };
  #frame = 0;
  #lastPaint = 0;
  #arrival = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ onPick(node: TreeNode): void, onMode(mode: Mode): void }} listeners
   */
  constructor(canvas, listeners) {
    this.#canvas = canvas;
    this.#listeners = listeners;
    listenForGestures(canvas, this);
    new ResizeObserver(() => this.#animate(0)).observe(canvas);
    addEventListener("themechange", () => this.#animate(0));
  }

  /** Starts on another tree. @param {Thumbnail} thumbnail */
  reset(thumbnail) {
    this.#thumbnail = thumbnail;
    this.#placed = [];
    this.follow();
  }

  /** @param {Moment} moment */
  show({ shown, current }) {
    if (!this.#thumbnail) return;
    const { width, height } = cardSize(this.#thumbnail);
    const before = new Map(this.#placed.map((item) => [item.node, item]));
    const columns = tidyColumns(shown.map(({ parent }) => parent));
    const bounds = { left: 0, right: 0, top: -height / 2 - 15, bottom: 0 };
    this.#placed = [];
    this.#focus = { x: 0, y: 0 };
    shown.forEach((item, index) => {
      const above = this.#placed[item.parent];
      const to = {
        x: columns[index] * (width + GAP.across),
        y: above ? above.to.y + Math.max(height + GAP.down, width) : 0,
      };
      // A new node grows out of its parent.
      const { x, y } = before.get(item.node) ?? above ?? to;
      const { node, parent, role, turn, onRoute } = item;
      this.#placed.push({ node, parent, role, turn, onRoute, above, to, x, y });
      bounds.left = Math.min(bounds.left, to.x - width / 2);
      bounds.right = Math.max(bounds.right, to.x + width / 2);
      bounds.bottom = Math.max(bounds.bottom, to.y + height / 2);
      if (node === current) this.#focus = to;
    });
    this.#bounds = bounds;
    this.#animate(before.size ? EASE_MS : 0);
  }

  follow = () => this.#setMode("follow", EASE_MS);

  fit = () => this.#setMode("fit", EASE_MS);

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.#camera.pan(right, down);
    this.#setMode("free", 0);
  }

  /**
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoom(factor, x, y) {
    this.#camera.zoom(factor, x, y);
    this.#setMode("free", 0);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pick(x, y) {
    if (!this.#thumbnail || this.#placed.length === 0) return;
    const camera = this.#camera;
    const away = (/** @type {Placed} */ item) =>
      Math.hypot(camera.screenX(item.x) - x, camera.screenY(item.y) - y);
    const nearest = this.#placed.reduce((best, item) => (away(item) < away(best) ? item : best));
    const reach = Math.max(12, cardSize(this.#thumbnail).width * camera.scale * 0.7);
    if (away(nearest) <= reach) this.#listeners.onPick(nearest.node);
  }

  /**
   * @param {Mode} mode
   * @param {number} ease
   */
  #setMode(mode, ease) {
    this.#mode = mode;
    this.#listeners.onMode(mode);
    this.#animate(ease);
  }

  /** @param {number} ease Milliseconds until everything has arrived. */
  #animate(ease) {
    const now = performance.now();
    this.#arrival = now + (prefersStillness() ? 0 : ease);
    if (this.#frame) return;
    this.#lastPaint = now;
    this.#frame = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const now = performance.now();
    const share =
      now >= this.#arrival ? 1 : 1 - ((this.#arrival - now) / (this.#arrival - this.#lastPaint)) ** 2;
    this.#lastPaint = now;
    this.#frame = share < 1 ? requestAnimationFrame(() => this.#paint()) : 0;

    const [canvas, camera] = [this.#canvas, this.#camera];
    const context = canvas.getContext("2d");
    if (!context || !this.#thumbnail || canvas.clientWidth === 0) return;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    camera.typeScale = parseFloat(getComputedStyle(canvas).fontSize) / 16;
    const [wide, tall] = [camera.width, camera.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== wide || canvas.height !== tall) [canvas.width, canvas.height] = [wide, tall];

    const aim =
      this.#mode === "follow" ? camera.around(this.#bounds, this.#focus) : camera.whole(this.#bounds);
    if (this.#mode !== "free") {
      for (const key of /** @type {const} */ (["x", "y", "scale"]))
        camera[key] += (aim[key] - camera[key]) * share;
    }
    for (const item of this.#placed) {
      item.x += (item.to.x - item.x) * share;
      item.y += (item.to.y - item.y) * share;
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paint(context, camera, this.#thumbnail, this.#placed);
  }
}
