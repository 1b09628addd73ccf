// Starts the page, and shows one view at a time. A view that is left keeps its work, and its search goes on.

import { showPuzzle } from "./board/stage.js";
import { html, part } from "./dom.js";
import { copy } from "./files.js";
import { markPreset, startPresets } from "./presets.js";
import { onPuzzleChange, openPuzzle, puzzle } from "./session.js";
import {
  bindFields,
  change,
  link,
  NO_PLACE,
  readAddress,
  resetSettings,
  settings,
  update,
} from "./settings.js";
import { showTab, startTabs } from "./tabs.js";
import { Task } from "./task.js";
import { startTheme } from "./theme.js";
import * as audit from "./views/audit.js";
import * as check from "./views/check.js";
import * as compare from "./views/compare.js";
import * as play from "./views/play.js";
import * as search from "./views/search.js";
import * as setup from "./views/setup.js";
import * as solve from "./views/solve.js";

/** @type {Map<string, { enter(): void, leave(): void }>} */
const views = new Map(Object.entries({ setup, play, solve, check, search, compare, audit }));
const task = new Task(part("page-error"));

/** @type {{ leave(): void } | undefined} */
let shown;
/** The settings are those of a new address, and the puzzle is not yet. */
let isOpening = true;

function render() {
  if (isOpening) return;
  if (!views.has(settings.view)) update({ view: "play" });
  shown?.leave();
  showTab(settings.view);
  showPuzzle(task);
  markPreset();
  part("heuristics").replaceChildren(...puzzle.heuristics.map((value) => html("option", { value })));
  const view = views.get(settings.view);
  view?.enter();
  shown = view;
}

/** @param {AbortSignal} signal */
async function openAddress(signal) {
  isOpening = true;
  shown?.leave();
  readAddress();
  try {
    await openPuzzle(signal);
  } catch (error) {
    // The page stays usable, and says what was wrong with the link.
    signal.throwIfAborted();
    resetSettings();
    await openPuzzle(signal);
    throw error;
  } finally {
    isOpening = signal.aborted || !puzzle;
    render();
  }
}

// Only a newer address may cancel the opening of one.
const opening = new Task(part("page-error"));

startTheme();
bindFields();
startPresets(task);
startTabs((view) => {
  task.cancel();
  if (view !== settings.view) change({ view, ...NO_PLACE });
  render();
});
onPuzzleChange(render);
part("copy-link").addEventListener("click", () => task.run(() => copy(part("copy-link"), link())));
addEventListener("popstate", () => opening.run(openAddress));
opening.run(openAddress);
