// A tidy tree layout, after Reingold and Tilford (1981): subtrees are pushed together until they would touch.

/**
 * The left and right edge of a subtree on each level, deepest first, all moved by `shift`.
 * @typedef {{ left: number[], right: number[], shift: number }} Contour
 */

/**
 * The column of each node, in node widths. There is no recursion, as depth-first trees are thousands deep.
 * @param {number[]} parents Each node's parent, which comes before it, or -1 for a root.
 */
export function tidyColumns(parents) {
  /** @type {number[][]} */
  const children = parents.map(() => []);
  /** @type {number[]} */
  const roots = [];
  parents.forEach((parent, node) => (parent < 0 ? roots : children[parent]).push(node));

  /** @type {Contour[]} */
  const contours = Array(parents.length);
  const columns = new Float64Array(parents.length);

  /** Sets siblings side by side, centred on 0. @param {number[]} siblings */
  const gather = (siblings) => {
    if (siblings.length === 0) return { left: [], right: [], shift: 0 };
    let whole = contours[siblings[0]];
    for (const sibling of siblings.slice(1)) {
      columns[sibling] = clearance(whole, contours[sibling]);
      contours[sibling].shift += columns[sibling];
      whole = merge(whole, contours[sibling]);
    }
    const middle = columns[siblings[siblings.length - 1]] / 2;
    for (const sibling of siblings) columns[sibling] -= middle;
    whole.shift -= middle;
    return whole;
  };

  for (let node = parents.length - 1; node >= 0; node--) {
    /** @type {Contour} */
    const contour = (contours[node] = gather(children[node]));
    contour.left.push(-contour.shift);
    contour.right.push(-contour.shift);
  }
  gather(roots);
  parents.forEach((parent, node) => (columns[node] += parent < 0 ? 0 : columns[parent]));
  return columns;
}

/**
 * How far `next` must move to the right to clear `placed`.
 * @param {Contour} placed
 * @param {Contour} next
 */
function clearance(placed, next) {
  let overlap = -Infinity;
  for (let level = 1; level <= Math.min(placed.right.length, next.left.length); level++) {
    overlap = Math.max(
      overlap,
      placed.right[placed.right.length - level] - next.left[next.left.length - level],
    );
  }
  return overlap + placed.shift - next.shift + 1;
}

/**
 * Writes the shallower contour into the deeper one, which keeps the whole layout linear in time.
 * @param {Contour} placed
 * @param {Contour} next
 */
function merge(placed, next) {
  const keepsPlaced = placed.left.length >= next.left.length;
  const [deep, shallow] = keepsPlaced ? [placed, next] : [next, placed];
  const side = keepsPlaced ? "right" : "left";
  const start = deep[side].length - shallow[side].length;
  shallow[side].forEach((edge, level) => (deep[side][start + level] = edge + shallow.shift - deep.shift));
  return deep;
}
