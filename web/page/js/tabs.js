// The tab strip, with the arrow keys that its role promises.

import { find, part } from "./dom.js";

const tabs = /** @type {HTMLElement[]} */ ([...part("tabs").children]);
const viewOf = (/** @type {Element} */ tab) => tab.getAttribute("aria-controls") ?? "";

/** @param {(view: string) => void} choose */
export function startTabs(choose) {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(viewOf(tab)));
    tab.addEventListener("keydown", (event) => {
      /** @type {Record<string, number>} */
      const targets = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 };
      const target = event.key in targets && tabs.at(targets[event.key]);
      if (!target) return;
      event.preventDefault();
      target.focus();
      choose(viewOf(target));
    });
    // After a click the arrow keys should go to the view, where they move tiles.
    tab.addEventListener("pointerup", () => tab.blur());
  });
}

/** @param {string} view */
export function showTab(view) {
  find("main", HTMLElement).dataset.view = view;
  for (const tab of tabs) {
    const chosen = viewOf(tab) === view;
    tab.setAttribute("aria-selected", String(chosen));
    tab.tabIndex = chosen ? 0 : -1;
    part(viewOf(tab)).hidden = !chosen;
  }
}
