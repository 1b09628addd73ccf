// The puzzle and every setting. They are kept in the address, so a link reproduces the view and Back undoes a change.

/** The goal and rules of a puzzle on which nothing has been chosen. The library fills in what is empty. */
export const PLAIN_RULES = { puzzle: "", goal: "", metric: "", max_hop: "", hop_cost: "", tile_cost: "" };

/** Where the shown view stands in its result. All are empty while it has none. */
export const NO_PLACE = {
  /** How far the result has been played. */
  at: "",
  /** The solution itself, since another search may find another. */
  moves: "",
  /** Whether that solution was proven shortest, which is then proven again. */
  proven: "",
};

const DEFAULTS = {
  view: "play",
  board: "8 1 3/4 0 2/7 6 5",
  ...PLAIN_RULES,
  effort: "auto",
  time_limit: "",
  algorithm: "astar",
  heuristic: "",
  tie_break: "low-h",
  duplicates: "",
  goal_test: "",
  move_order: "UDLR",
  draw_nodes: "5000",
  with: "",
  time_each: "2s",
  formula: "",
  notation: "tile",
  ...NO_PLACE,
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS };

/** The fields of a request that say which puzzle is meant. */
export function puzzleFields() {
  const { board, puzzle, goal, metric, max_hop, hop_cost, tile_cost } = settings;
  return { board, puzzle, goal, metric, max_hop, hop_cost, tile_cost };
}

/** Why the latest entry of the history was made. */
let lastCause = "";

export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const known = [...given].filter(([name]) => Object.hasOwn(DEFAULTS, name));
  Object.assign(settings, DEFAULTS, Object.fromEntries(known));
  lastCause = "";
  showSettings();
}

export function resetSettings() {
  update({ ...DEFAULTS });
}

// Browsers refuse a page that rewrites its address many times a second, as playback would.
const WRITE_PAUSE_MS = 350;
let pause = 0;

/** @param {Partial<Settings>} changes */
export function update(changes) {
  Object.assign(settings, changes);
  showSettings(Object.keys(changes));
  if (!pause) writeAddress();
}

/**
 * Makes changes that Back takes back.
 * @param {Partial<Settings>} changes
 * @param {string} cause A run of changes with one cause, such as typing in a field, is taken back as one.
 */
export function change(changes, cause = "") {
  const before = link();
  Object.assign(settings, changes);
  if (link() !== before && (!cause || cause !== lastCause)) {
    history.replaceState(null, "", before);
    history.pushState(null, "", link());
    lastCause = cause;
  }
  update(changes);
}

export function link() {
  const changed = Object.entries(settings).filter(
    ([name, value]) => name === "board" || value !== DEFAULTS[/** @type {keyof Settings} */ (name)],
  );
  // Slashes are legal here, and leave the board readable.
  const fragment = new URLSearchParams(changed).toString().replaceAll("%2F", "/");
  return `${location.origin}${location.pathname}${location.search}#${fragment}`;
}

function writeAddress() {
  const written = link();
  history.replaceState(null, "", written);
  pause = window.setTimeout(() => {
    pause = 0;
    if (link() !== written) writeAddress();
  }, WRITE_PAUSE_MS);
}

/** The form fields that stand for a setting, each with the setting's name. */
function fields() {
  return [...document.querySelectorAll("[data-setting]")].map((element) => {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (element);
    return { field, name: /** @type {keyof Settings} */ (field.dataset.setting) };
  });
}

function showSettings(names = Object.keys(DEFAULTS)) {
  for (const { field, name } of fields()) {
    if (names.includes(name) && field.value !== settings[name]) field.value = settings[name];
  }
}

export function bindFields() {
  for (const { field, name } of fields()) {
    const cause = field instanceof HTMLInputElement ? name : "";
    field.addEventListener("input", () => change({ [name]: field.value }, cause));
  }
}
