// Starts the page, and shows one view at a time.

import { showPuzzle } from "./board/stage.js";
import { html, part } from "./dom.js";
import { markPreset, startPresets } from "./presets.js";
import { onPuzzleChange, openPuzzle, puzzle } from "./session.js";
import { bindFields, link, readAddress, resetSettings, settings, update } from "./settings.js";
import { showTab, startTabs } from "./tabs.js";
import { Task } from "./task.js";
import { startTheme } from "./theme.js";
import * as audit from "./views/audit.js";
import * as compare from "./views/compare.js";
import * as play from "./views/play.js";
import * as search from "./views/search.js";
import * as setup from "./views/setup.js";
import * as solve from "./views/solve.js";

/** @type {Map<string, { enter(): void, leave(): void }>} */
const views = new Map(Object.entries({ setup, play, solve, search, compare, audit }));
const task = new Task(part("page-error"));

/** @type {{ leave(): void } | undefined} */
let shown;

function render() {
  if (!puzzle) return;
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

async function openAddress() {
  readAddress();
  try {
    await openPuzzle();
  } catch (error) {
    // The page stays usable, and says what was wrong with the link.
    resetSettings();
    await openPuzzle();
    throw error;
  } finally {
    render();
  }
}

async function copyLink() {
  await navigator.clipboard.writeText(link());
  part("copy-link").textContent = "Copied";
  setTimeout(() => (part("copy-link").textContent = "Copy link"), 1500);
}

startTheme();
bindFields();
startPresets(task);
startTabs((view) => {
  task.cancel();
  update({ view, at: "" });
  render();
});
onPuzzleChange(render);
part("copy-link").addEventListener("click", () => task.run(copyLink));
addEventListener("hashchange", () => task.run(openAddress));
task.run(openAddress);
