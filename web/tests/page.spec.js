import { expect, expectAccessible, expectBoard, open, press, test } from "./fixtures.js";

/** Each view with a result on it, and what shows that it is ready. @type {[Record<string, string>, string][]} */
const VIEWS = [
  [{ view: "setup", board: "812043765" }, "#verdict button"],
  [{ view: "play" }, "#play-figures dd"],
  [{ view: "solve", at: "3" }, "#moves [aria-current]"],
  [{ view: "search", at: "5" }, "#frontier tr.next"],
  [{ view: "compare", with: "bfs;greedy;astar", at: "0" }, "#compare-note strong"],
  [{ view: "audit", board: "EWBWBWB", formula: "2*inversions", at: "0" }, "#tightness svg"],
];

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1366],
  ["dark", 360],
])) {
  test(`every view is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [settings, ready] of VIEWS) {
      await open(page, settings);
      await expect(page.locator(ready).first()).toBeVisible();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), settings.view).toBe(width);
    }
  });
}

test("a link reproduces the view", async ({ page, context }) => {
  await open(page);
  await press(page, "Cross");
  await expect(page.locator("#stage-detail")).toHaveText("The cross");
  await page.getByRole("tab", { name: "Search" }).click();
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("bfs");
  await expect(page.locator("#frontier tr.next")).toContainText("–");
  await page.getByRole("slider").fill("7");
  await expect(page).toHaveURL(/at=7/);

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator("#stage-title")).toHaveText("Expansion 7");
  await expect(other.locator("#frontier")).toHaveText((await page.locator("#frontier").textContent()) ?? "");
  await expect(other.locator("#algorithms")).toHaveValue("bfs");
});

test("a link pasted over the page replaces the puzzle and keeps its settings", async ({ page }) => {
  await open(page);
  await page.evaluate(() => (location.hash = "view=search&board=BEW&heuristic=misplaced"));
  await expectBoard(page, "BEW");
  await expect(page.locator("#search-note")).toContainText("The heuristic is misplaced");
});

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
