import { expect, expectBoard, open, press, test } from "./fixtures.js";

test("a link reproduces the view", async ({ page, context }) => {
  await open(page);
  await press(page, "Cross");
  await expect(page.locator("#stage-detail")).toHaveText("The cross");
  await page.getByRole("tab", { name: "Search" }).click();
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("bfs");
  await expect(page.locator("#search-note")).toContainText("shows g, its cost");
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

test("the first release's links still open", async ({ page }) => {
  for (const [fragment, title, board] of [
    ["view=solve&board=1+2+3/4+0+5/7+8+6&effort=optimal&time_limit=5s&at=1", "Step 1", "1 2 3/4 5 0/7 8 6"],
    [
      "view=search&board=EWBWBWB&max_hop=3&hop_cost=unit&algorithm=beam%28width%3D3%29&tie_break=fifo&draw_nodes=50&at=1",
      "Expansion 1",
      "EWBWBWB",
    ],
    ["view=audit&board=1+2/3+0&formula=2*manhattan&at=0", "Counterexample", "1 2/0 3"],
    [
      "view=compare&board=8+1+2/0+4+3/7+6+5&goal=snail&metric=slide&with=bfs%3Bucs&time_each=1s&at=0",
      "Start",
      "8 1 2/0 4 3/7 6 5",
    ],
  ]) {
    await open(page, fragment);
    await expect(page.locator("#board")).toHaveAttribute("aria-label", `${title}: ${board}`);
  }
  await expect(page.locator("#compare-note")).toContainText("The shortest solution costs 4.");
});

test("errors name the page's fields, and leave the user's own text alone", async ({ page }) => {
  await open(page, { view: "solve", time_limit: "--soon" });
  await press(page, "Solve");
  await expect(page.locator("#solve-error")).toContainText("in “Time limit”, '--soon'");
});
