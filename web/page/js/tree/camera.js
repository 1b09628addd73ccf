// Which part of the tree the canvas shows.

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Bounds */

const PADDING = 14;
/** The tool buttons lie over the foot of the canvas. */
const FOOT = 40;
/** Below this scale the back row cannot read the boards, so following closes in on one node. */
const READABLE = 0.9;
const CLOSEST = 3;
const FARTHEST = 1e-5;

export class Camera {
  /** The point of the tree at the middle of the canvas. */
  x = 0;
  y = 0;
  scale = 1;
  /** A search tree is far wider than deep, or the reverse, so from afar each axis shrinks only until it fits. */
  #floor = { x: 0, y: 0 };
  width = 1;
  height = 1;
  /** The page's type grows on a large screen, and what counts as readable grows with it. */
  typeScale = 1;

  get scaleX() {
    return this.#stretched(this.#floor.x);
  }

  get scaleY() {
    return this.#stretched(this.#floor.y);
  }

  /** @param {number} floor */
  #stretched(floor) {
    return Math.max(this.scale, Math.min(floor, READABLE));
  }

  /** @param {number} x */
  screenX = (x) => this.width / 2 + (x - this.x) * this.scaleX;

  /** @param {number} y */
  screenY = (y) => (this.height - FOOT) / 2 + (y - this.y) * this.scaleY;

  /**
   * Where the camera would show all of `bounds`.
   * @param {Bounds} bounds
   */
  whole({ left, right, top, bottom }) {
    this.#floor = {
      x: Math.max(1, this.width - 2 * PADDING) / (right - left),
      y: Math.max(1, this.height - 2 * PADDING - FOOT) / (bottom - top),
    };
    return {
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      scale: Math.min(1.25 * this.typeScale, this.#floor.x, this.#floor.y),
    };
  }

  /**
   * The whole tree while that can be read, and otherwise as much as fits around `point`.
   * @param {Bounds} bounds
   * @param {{ x: number, y: number }} point
   */
  around(bounds, point) {
    const whole = this.whole(bounds);
    const scale = READABLE * this.typeScale;
    if (whole.scale >= scale) return whole;
    const within = (/** @type {number[]} */ [value, low, high, pixels]) => {
      const half = (pixels / 2 - PADDING) / scale;
      return high - low <= 2 * half ? (low + high) / 2 : Math.max(low + half, Math.min(value, high - half));
    };
    return {
      x: within([point.x, bounds.left, bounds.right, this.width]),
      y: within([point.y, bounds.top, bounds.bottom, this.height - FOOT]),
      scale,
    };
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x -= right / this.scaleX;
    this.y -= down / this.scaleY;
  }

  /**
   * Zooms so that the point under `x` and `y` stays there.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = (this.height - FOOT) / 2) {
    const [right, down] = [x - this.width / 2, y - (this.height - FOOT) / 2];
    this.pan(-right, -down);
    this.scale = Math.max(FARTHEST, Math.min(this.scale * factor, CLOSEST));
    this.pan(right, down);
  }
}
