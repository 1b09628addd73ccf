import { readFile } from "node:fs/promises";

import { tidyColumns } from "../page/js/tree/layout.js";
import { expect, expectBoard, open, press, test } from "./fixtures.js";

/** @import { Page } from "@playwright/test" */

/** The tree's pixels, once they have stopped changing. @param {Page} page */
const picture = (page) =>
  page.locator("#tree").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return canvas.toDataURL();
  });

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("the head of the frontier is always the next node expanded", async ({ page }) => {
  await open(page, { view: "search", board: "4 1 3/7 2 6/0 5 8" });
  for (const algorithm of [
    "A*",
    "Weighted A*",
    "Greedy best-first",
    "Uniform cost",
    "Breadth-first",
    "Depth-first",
    "Beam",
  ]) {
    await page.getByRole("combobox", { name: "Algorithm" }).selectOption({ label: algorithm });
    await expect(page.getByRole("slider")).toHaveValue("0");
    for (let turn = 1; turn <= 5; turn++) {
      const next = await page.locator("#frontier button").first().getAttribute("aria-label");
      await press(page, "Step forward");
      await expect(page.locator("#board")).toHaveAttribute(
        "aria-label",
        `Expansion ${turn}: ${next?.slice(5)}`,
      );
    }
  }
});

test("every algorithm steps to its end and back", async ({ page }) => {
  for (const algorithm of [
    "astar",
    "greedy",
    "ucs",
    "bfs",
    "dfs",
    "ids",
    "idastar",
    "bidirectional",
    "beam(width=9)",
  ]) {
    await open(page, { view: "search", board: "EWBWBWB", algorithm });
    await press(page, "To the end");
    await expect(page.locator("#search-note")).toContainText("Solved.");
    await press(page, "Step back");
    await expect(page.locator("#search-note")).toContainText("Expanded g =");
    await press(page, "To the start");
    await expectBoard(page, "EWBWBWB");
  }
});

test("the frontier shows g, h and f", async ({ page }) => {
  await open(page, { view: "search", board: "1 2 3/4 0 5/7 8 6", at: "1" });
  await expect(page.locator("#frontier tbody tr")).toHaveCount(4);
  await expect(page.locator("#frontier tr.next td")).toHaveText(["1", "", "1", "1", "2"]);
});

test("a tree of 5,000 nodes pans, zooms and fits", async ({ page }) => {
  await open(page, { view: "search", board: "0 8 6/2 7 5/1 3 4", algorithm: "bfs" });
  await press(page, "To the end");
  await expect(page.locator("#search-note")).toContainText("cut at 5,000 nodes");
  await expect(page.locator("#tree")).toHaveAttribute("aria-label", /(4,99\d|5,000) nodes/);
  await press(page, "Fit");
  const fitted = await picture(page);
  const seen = new Set([fitted]);
  await page.locator("#tree").hover();
  for (const gesture of [
    () => page.mouse.wheel(0, -400),
    async () => {
      await page.mouse.down();
      await page.mouse.move(600, 500);
      await page.mouse.up();
    },
    () => page.locator("#tree").press("ArrowLeft"),
    () => page.locator("#tree").press("+"),
  ]) {
    await gesture();
    await expect.poll(async () => seen.has(await picture(page))).toBe(false);
    seen.add(await picture(page));
  }
  await page.locator("#tree").press("0");
  await expect(page.getByRole("button", { name: "Fit" })).toHaveAttribute("aria-pressed", "true");
});

test("the tree is saved as SVG", async ({ page }) => {
  await open(page, { view: "search", board: "EWBWBWB" });
  await press(page, "To the end");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save SVG")]);
  expect(saved.suggestedFilename()).toBe("search-tree.svg");
  expect(await readFile(await saved.path(), "utf8")).toMatch(/^<svg[^]*Cost 5[^]*<\/svg>\s*$/);
});

test("no two nodes of a level overlap in the layout", () => {
  let state = 1;
  const below = (/** @type {number} */ bound) => (state = (state * 48271) % 2147483647) % bound;
  for (const reach of [1, 3, 30, 3000]) {
    const parents = Array.from({ length: 3000 }, (_, node) => node - 1 - below(Math.min(reach, node + 1)));
    const columns = tidyColumns(parents);
    /** @type {number[][]} */
    const levels = [];
    /** @type {number[]} */
    const depths = [];
    parents.forEach((parent, node) => {
      depths[node] = parent < 0 ? 0 : depths[parent] + 1;
      (levels[depths[node]] ??= []).push(columns[node]);
    });
    const gaps = levels.flatMap((level) =>
      level.sort((a, b) => a - b).map((x, i) => (i ? x - level[i - 1] : 1)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.999);
  }
});
