// Handing text and pictures to the user.

import { html, svg } from "./dom.js";
import { colour, FONT_FAMILY } from "./theme.js";

const COPIED_MS = 1500;

/**
 * @param {string} name
 * @param {string} text
 */
export function save(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves a picture on the theme's background.
 * @param {string} name
 * @param {string} title
 * @param {{ width: number, height: number }} size
 * @param {SVGElement[]} shapes
 */
export function savePicture(name, title, { width, height }, shapes) {
  const viewBox = `0 0 ${width} ${height}`;
  const picture = svg(
    "svg",
    { width, height, viewBox, role: "img", "font-family": FONT_FAMILY, "font-size": 14, fill: colour("ink") },
    svg("title", {}, title),
    svg("rect", { width, height, fill: colour("sunken") }),
  );
  for (const shape of shapes) picture.append(shape);
  save(name, `${new XMLSerializer().serializeToString(picture)}\n`, "image/svg+xml");
}

/**
 * Copies `text`, and says so on the button that asked.
 * @param {HTMLElement} control
 * @param {string} text
 */
export async function copy(control, text) {
  if (!navigator.clipboard) throw new Error("The browser lets only a page that came by HTTPS copy text.");
  await navigator.clipboard.writeText(text);
  const label = (control.dataset.label ??= control.textContent ?? "");
  control.textContent = "Copied";
  setTimeout(() => (control.textContent = label), COPIED_MS);
}
