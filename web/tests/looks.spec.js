import { AxeBuilder } from "@axe-core/playwright";

import { tidyColumns } from "../page/js/tree/layout.js";
import { expect, open, press, test } from "./fixtures.js";

/** Each view with a result on it, what shows that it is ready, and the control that a phone must have in view. */
const VIEWS = [
  [{ view: "setup", board: "812043765" }, "#verdict button"],
  [{ view: "play" }, "#play-figures dd", "#hint"],
  [{ view: "solve", at: "3" }, ".moves [aria-current]", "#playback .player"],
  [{ view: "check", moves: "LUUU" }, "#check-note strong", "#check-playback .player"],
  [{ view: "search", at: "5" }, "#frontier tr.next", "#tree"],
  [{ view: "compare", with: "bfs;greedy;astar", at: "0" }, "#compare-note strong"],
  [{ view: "audit", board: "EWBWBWB", formula: "2*inversions", at: "0" }, "#tightness svg"],
];

for (const [colorScheme, width, height] of [
  ["light", 1024, 700],
  ["dark", 360, 640],
]) {
  test(`every view is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    for (const [settings, ready, control] of VIEWS) {
      await open(page, settings);
      await expect(page.locator(ready).first()).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), settings.view).toBe(width);
      for (const needed of control ? ["#board", control] : [])
        await expect(page.locator(needed)).toBeInViewport({ ratio: 0.99 });
    }
  });
}

test("the theme switches and is remembered", async ({ page }) => {
  await open(page);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press(page, "Dark theme");
  await page.reload();
  await expect(page.getByRole("button", { name: "Light theme" })).toBeVisible();
  expect(await background()).not.toBe(light);
});

test("the arrow keys go from tab to tab", async ({ page }) => {
  await open(page);
  await page.getByRole("tab", { name: "Play" }).focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tabpanel")).toHaveAccessibleName("Solve");
  await page.keyboard.press("End");
  await expect(page.getByRole("tab", { name: "Audit" })).toBeFocused();
});

test("with reduced motion nothing slides or plays by itself", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, { view: "solve" });
  await press(page, "Solve");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  await expect(page.getByRole("slider")).toHaveValue("0");
  await expect(page.locator("#board .tile").first()).toHaveCSS("transition-duration", "0s");
});

/** The tree's pixels, once they have stopped changing. */
const picture = (page) =>
  page.locator("#tree").evaluate(async (canvas) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return canvas.toDataURL();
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
    () => page.locator("#tree").press("Shift+ArrowLeft"),
    () => page.locator("#tree").press("+"),
  ]) {
    await gesture();
    await expect.poll(async () => seen.has(await picture(page))).toBe(false);
    seen.add(await picture(page));
  }
  await page.locator("#tree").press("0");
  await expect(page.getByRole("button", { name: "Fit" })).toHaveAttribute("aria-pressed", "true");
});

test("no two nodes of a level overlap in the layout", () => {
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  for (const reach of [1, 3, 30, 3000]) {
    const parents = Array.from({ length: 3000 }, (_, node) => node - 1 - below(Math.min(reach, node + 1)));
    const columns = tidyColumns(parents);
    const levels = [];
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
