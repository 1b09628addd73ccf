// Numbers and the library's reasons, as the page words them.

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
export const sentence = (reason) => (reason ? `${capitalised(inPageWords(reason))}.` : "");

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** The field that stands for each of the command line's flags. @type {Record<string, string>} */
const FIELDS = {
  "draw-nodes": "Nodes",
  "max-nodes": "Nodes",
  "max-hop": "Longest hop",
  "hop-cost": "A hop costs",
  metric: "One move is",
  "tile-cost": "A tile costs",
  "tie-break": "Ties",
  read: "Read as",
  notation: "Directions name the way",
  puzzle: "Kind",
  optimal: "Proven shortest only",
  fast: "Good, at once",
  all: "All shortest solutions",
};

/**
 * The library's messages name flags, and the page has fields. Quoted text, and the excerpt on later lines, are the
 * user's own and stay as they are.
 * @param {string} message
 */
export const inPageWords = (message) =>
  message.replace(
    /\n[^]*|\B'[^'\n]*'|\B--([a-z][a-z-]+)/g,
    (whole, /** @type {string | undefined} */ flag) =>
      flag
        ? `“${Object.hasOwn(FIELDS, flag) ? FIELDS[flag] : capitalised(flag.replaceAll("-", " "))}”`
        : whole,
  );

/** The algorithms by their names in the textbooks. @type {Record<string, string>} */
export const ALGORITHMS = {
  astar: "A*",
  "astar(weight=2)": "Weighted A*",
  greedy: "Greedy best-first",
  ucs: "Uniform cost",
  bfs: "Breadth-first",
  dfs: "Depth-first",
  "dfs(limit=5)": "Depth-limited",
  ids: "Iterative deepening",
  idastar: "IDA*",
  bidirectional: "Bidirectional",
  "beam(width=3)": "Beam",
};
