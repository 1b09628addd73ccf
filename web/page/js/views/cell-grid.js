// A grid of buttons with one stop for Tab, in which the arrow keys go from cell to cell.

import { ARROW_KEYS } from "../board/targets.js";
import { html } from "../dom.js";

/**
 * Fills `root` with a button for each cell, in reading order.
 * @param {HTMLElement} root
 * @param {number} rows
 * @param {number} columns
 * @param {(from: number, to: number) => void} onShiftArrow
 */
export function cellGrid(root, rows, columns, onShiftArrow = () => {}) {
  const buttons = Array.from({ length: rows * columns }, (_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const name = `row ${row + 1}, column ${column + 1}`;
    const cell = html("button", { type: "button", "aria-label": name, tabindex: index === 0 ? 0 : -1 });
    cell.addEventListener("keydown", (event) => {
      if (!(event.key in ARROW_KEYS)) return;
      event.preventDefault();
      const [down, right] = ARROW_KEYS[event.key];
      const next = index + down * columns + right;
      if (!buttons[next] || column + right < 0 || column + right === columns) return;
      buttons[next].focus();
      if (event.shiftKey) onShiftArrow(index, next);
    });
    cell.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === cell ? 0 : -1;
    });
    return cell;
  });
  root.style.setProperty("--columns", String(columns));
  root.replaceChildren(...buttons);
  return buttons;
}
