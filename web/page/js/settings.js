// The puzzle and every setting, kept in the address so that a link reproduces the view.

const DEFAULTS = {
  view: "play",
  board: "8 1 3/4 0 2/7 6 5",
  goal: "",
  metric: "tile",
  max_hop: "2",
  hop_cost: "hopped",
  effort: "auto",
  time_limit: "",
  algorithm: "astar",
  heuristic: "",
  tie_break: "low-h",
  move_order: "UDLR",
  draw_nodes: "5000",
  with: "",
  time_each: "2s",
  formula: "",
  /** How far the view's result has been played; empty while the view has no result. */
  at: "",
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS };

/** The goal and rules of a puzzle on which nothing has been chosen. */
export const PLAIN_RULES = {
  goal: DEFAULTS.goal,
  metric: DEFAULTS.metric,
  max_hop: DEFAULTS.max_hop,
  hop_cost: DEFAULTS.hop_cost,
};

/** The fields of a request that say which puzzle is meant. */
export function puzzleFields() {
  const { board, goal, metric, max_hop, hop_cost } = settings;
  return { board, goal, metric, max_hop, hop_cost };
}

export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const known = [...given].filter(([name]) => Object.hasOwn(DEFAULTS, name));
  Object.assign(settings, DEFAULTS, Object.fromEntries(known));
  showSettings();
}

export function resetSettings() {
  update({ ...DEFAULTS });
}

// Browsers refuse a page that rewrites its address many times a second, as playback would.
const WRITE_PAUSE_MS = 350;
let pausing = false;

/** @param {Partial<Settings>} changes */
export function update(changes) {
  Object.assign(settings, changes);
  showSettings(Object.keys(changes));
  writeAddress();
}

export function link() {
  const changed = Object.entries(settings).filter(
    ([name, value]) => name === "board" || value !== DEFAULTS[/** @type {keyof Settings} */ (name)],
  );
  // Slashes are legal here, and leave the board readable.
  const fragment = new URLSearchParams(changed).toString().replaceAll("%2F", "/");
  return `${location.origin}${location.pathname}#${fragment}`;
}

function writeAddress() {
  if (pausing) return;
  const written = link();
  history.replaceState(null, "", written);
  pausing = true;
  setTimeout(() => {
    pausing = false;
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
  for (const { field, name } of fields())
    field.addEventListener("input", () => update({ [name]: field.value }));
}
