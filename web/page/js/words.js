// Numbers and the server's reasons, as the page words them.

// Making a formatter is slow, and a frame of the tree has hundreds of numbers.
const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {number} value */
export const number = (value) => PLAIN.format(value);

/** A count that fits a small box. @param {number} value */
export const compact = (value) =>
  value < 1e6 ? number(value) : value.toLocaleString("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return `${Number((seconds * 1000).toPrecision(seconds < 0.1 ? 2 : 3))} ms`;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string | null} reason */
export const sentence = (reason) => (reason ? `${capitalised(reason)}.` : "");

/** The algorithms by their names in the textbooks. @type {Record<string, string>} */
export const ALGORITHMS = {
  astar: "A*",
  "astar(weight=2)": "Weighted A*",
  greedy: "Greedy best-first",
  ucs: "Uniform cost",
  bfs: "Breadth-first",
  dfs: "Depth-first",
  ids: "Iterative deepening",
  idastar: "IDA*",
  bidirectional: "Bidirectional",
  "beam(width=3)": "Beam",
};
