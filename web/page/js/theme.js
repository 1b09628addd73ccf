// The light or dark theme: the system's, until the user chooses.

import { part } from "./dom.js";

const KEY = "slidewise-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function startTheme() {
  const toggle = part("theme");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);
  const announce = () => {
    toggle.textContent = isDark() ? "Light theme" : "Dark theme";
    dispatchEvent(new Event("themechange"));
  };
  toggle.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    storage()?.setItem(KEY, root.dataset.theme);
    announce();
  });
  systemIsDark.addEventListener("change", announce);
  root.dataset.theme = storage()?.getItem(KEY) ?? "";
  announce();
}

/** A browser that blocks site data throws on the mere mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @type {Map<string, string>} */
const colours = new Map();
addEventListener("themechange", () => colours.clear());

/**
 * A colour of the theme, for a canvas, which cannot read the style sheet.
 * @param {string} name
 */
export function colour(name) {
  if (!colours.has(name)) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    colours.set(name, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(name) ?? "";
}

/** The page's type, for a canvas. */
export const FONT_FAMILY = getComputedStyle(root).fontFamily;
