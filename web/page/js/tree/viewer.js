// The tree on its canvas: lays out each turn, and eases the nodes and the camera to their new places.

import { prefersStillness } from "../dom.js";
import { Camera } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { tidyColumns } from "./layout.js";
import { paint } from "./paint.js";

/** @import { Cards, Placed } from "./cards.js" */
/** @import { Moment, Shown } from "./timeline.js" */
/** @import { TreeNode } from "../types.js" */

/** @typedef {"follow" | "fit" | "free"} Mode */

/** Between two cards of one level, and between two levels. */
const GAP = { beside: 10, below: 30 };
/** A card's badge stands this far above it. */
const BADGE = 15;
const EASE_MS = 220;

export class TreeViewer {
  #canvas;
  #listeners;
  #camera = new Camera();
  /** @type {Mode} */
  #mode = "follow";
  /** @type {Cards | null} */
  #cards = null;
  /** @type {Placed[]} */
  #placed = [];
  /** The node that the camera follows: the current one, until the user chooses another. @type {Placed | undefined} */
  #focus;
  #isChosen = false;
  #bounds = { left: -1, right: 1, top: -1, bottom: 1 };
  #frame = 0;
  #lastPaint = 0;
  #arrival = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ onPick(shown: Shown): void, onMode(mode: Mode): void }} listeners
   */
  constructor(canvas, listeners) {
    this.#canvas = canvas;
    this.#listeners = listeners;
    listenForGestures(canvas, this);
    new ResizeObserver(() => this.#animate(0)).observe(canvas);
    addEventListener("themechange", () => this.#animate(0));
  }

  /** Starts on another tree. @param {Cards} cards */
  reset(cards) {
    this.#cards = cards;
    this.#placed = [];
    this.follow();
  }

  /** All that a picture of the tree needs. */
  get drawing() {
    return this.#cards && { cards: this.#cards, placed: this.#placed, bounds: this.#bounds };
  }

  /** @param {Moment} moment */
  show({ shown, current }) {
    if (!this.#cards) return;
    const { width, height, isSideways } = this.#cards;
    const before = new Map(this.#placed.map((item) => [item.node, item]));
    const columns = tidyColumns(shown.map(({ parent }) => parent));
    const bounds = { left: 0, right: 0, top: 0, bottom: 0 };
    this.#placed = [];
    shown.forEach(({ node, parent, role, turn, onRoute }, index) => {
      const above = this.#placed[parent];
      const to = isSideways
        ? { x: node.depth * (width + GAP.below), y: columns[index] * (height + BADGE) }
        : { x: columns[index] * (width + GAP.beside), y: node.depth * Math.max(height + GAP.below, width) };
      // A new node grows out of its parent.
      const { x, y } = before.get(node) ?? above ?? to;
      this.#placed.push({ node, parent, role, turn, onRoute, above, to, x, y });
      bounds.left = Math.min(bounds.left, to.x - width / 2);
      bounds.right = Math.max(bounds.right, to.x + width / 2);
      bounds.top = Math.min(bounds.top, to.y - height / 2 - BADGE);
      bounds.bottom = Math.max(bounds.bottom, to.y + height / 2);
    });
    this.#bounds = bounds;
    [this.#focus, this.#isChosen] = [this.#placed.find(({ node }) => node === current), false];
    this.#animate(before.size ? EASE_MS : 0);
  }

  /** Picks a node out, if it is shown. @param {TreeNode | undefined} node */
  choose(node) {
    const item = this.#placed.find((placed) => placed.node === node);
    if (!item) return;
    [this.#focus, this.#isChosen] = [item, true];
    this.#listeners.onPick(item);
    this.#animate(EASE_MS);
  }

  /** Chooses the parent, the first child, or a neighbour on the same level. @param {number[]} direction */
  walk([down, right]) {
    const from = this.#focus;
    if (!from) return;
    const [deeper, along] = this.#cards?.isSideways ? [right, down] : [down, right];
    const level = this.#placed.filter(({ node }) => node.depth === from.node.depth);
    level.sort((one, other) => one.to.x + one.to.y - other.to.x - other.to.y);
    const kin = deeper > 0 ? this.#placed.find(({ above }) => above === from) : from.above;
    this.choose(((deeper ? kin : level[level.indexOf(from) + along]) ?? from).node);
    this.follow();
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
    if (!this.#cards || this.#placed.length === 0) return;
    const camera = this.#camera;
    const away = (/** @type {Placed} */ item) =>
      Math.hypot(camera.screenX(item.x) - x, camera.screenY(item.y) - y);
    const nearest = this.#placed.reduce((best, item) => (away(item) < away(best) ? item : best));
    const reach = Math.max(24, this.#cards.width * camera.scale * 0.7);
    if (away(nearest) <= reach) this.choose(nearest.node);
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
    if (!context || !this.#cards || !this.#focus || canvas.clientWidth === 0) return;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    camera.typeScale = parseFloat(getComputedStyle(canvas).fontSize) / 16;
    const [wide, tall] = [camera.width, camera.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== wide || canvas.height !== tall) [canvas.width, canvas.height] = [wide, tall];

    const aim =
      this.#mode === "follow" ? camera.around(this.#bounds, this.#focus.to) : camera.whole(this.#bounds);
    if (this.#mode !== "free") {
      for (const key of /** @type {const} */ (["x", "y", "scale"]))
        camera[key] += (aim[key] - camera[key]) * share;
    }
    for (const item of this.#placed) {
      item.x += (item.to.x - item.x) * share;
      item.y += (item.to.y - item.y) * share;
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paint(context, camera, this.#cards, this.#placed, this.#isChosen ? this.#focus : undefined);
  }
}
