import { expect, expectBoard, HARD, open, press, saved, test } from "./fixtures.js";

test("algorithms are compared side by side", async ({ page }) => {
  await open(page, { view: "compare", board: "8 1 3/4 0 2/7 6 5", with: "bfs;greedy" });
  await page.getByRole("checkbox", { name: "A*, manhattan" }).check();
  await page.getByLabel("Another").fill("astar(weight=2):misplaced");
  await press(page, "Add");
  await press(page, "Compare");
  await expect(page.locator("#compare-note")).toContainText(
    "costs 14. Of the 2 searches that proved it, A* with manhattan expanded the fewest",
  );
  await expect(page.locator("#chart tbody td:nth-child(3)")).toHaveText([
    "14optimal",
    /not proven/,
    "14optimal",
    /not proven/,
  ]);
  const rows = (await saved(page, "Save CSV")).trim().split("\r\n");
  expect(rows).toHaveLength(5);
  expect(rows[1]).toMatch(/^"8 1 3\/4 0 2\/7 6 5","bfs","bfs",,"solved",14,true,14,\d+/);
  expect(await saved(page, "Save SVG")).toMatch(/^<svg[^]*Breadth-first[^]*14, optimal/);
});

test("the summary names every tie, and the searches that failed", async ({ page }) => {
  await open(page, {
    view: "compare",
    board: "1 2 3/4 0 5/7 8 6",
    with: "astar:manhattan;astar:misplaced;greedy;dfs(limit=1)",
    at: "0",
  });
  const note = page.locator("#compare-note");
  await expect(note).toContainText(
    /A\* with manhattan(,| and) A\* with misplaced.* expanded the fewest: 2 states/,
  );
  await expect(note).toContainText("dfs(limit=1) found no solution.");
});

test("Cancel in Compare says that it stopped", async ({ page }) => {
  await open(page, { view: "compare", board: HARD, with: "dfs(limit=1);ids", time_each: "1m", at: "0" });
  await expect(page.locator("#compare-note")).toContainText("Running Iterative deepening");
  await press(page, "Cancel");
  await expect(page.locator("#compare-note")).toHaveText("Cancelled. 1 of the 2 searches had finished.");
  await expect(page.locator("#chart tbody tr")).toHaveCount(1);
});

test("a solution is marked, with its first wrong step on the board", async ({ page }) => {
  await open(page, { view: "check", board: "1 2 3/4 0 5/7 8 6" });
  for (const [text, mark, board] of [
    ["L D U U", "not shortest", "Before step 2: 1 2 3/4 5 0/7 8 6"],
    ["5 6 1", "breaks the rules", "Before step 3: 1 2 3/4 5 6/7 8 0"],
    [
      "Solution:\n1 2 3\n4 5 0\n7 8 6\n\n1 2 3\n4 5 6\n7 8 0\n\nNodes expanded: 7",
      "Correct, and shortest",
      "Start: 1 2 3/4 0 5/7 8 6",
    ],
  ]) {
    await page.getByLabel("all that a program printed").fill(text);
    await press(page, "Check");
    await expect(page.locator("#check-note")).toContainText(mark);
    await expect(page.locator("#board")).toHaveAttribute("aria-label", board);
    await expect(page.locator(".wrong-step")).toHaveCount(board.startsWith("Before") ? 1 : 0);
  }
});

test("an audit proves the hop heuristic, and refutes it under unit cost", async ({ page }) => {
  await open(page, { view: "audit", board: "EWBWBWB" });
  await press(page, "inversions");
  await expect(page.locator("#findings h3")).toHaveText(["Admissible: proven", "Consistent: proven"]);
  await expect(page.locator("#audit-note")).toContainText("all 140 states");
  await expect(page.getByRole("img", { name: "Estimate against true distance" })).toBeVisible();
  await open(page, { view: "audit", board: "EWBWBWB", hop_cost: "unit", formula: "inversions", at: "0" });
  await expect(page.locator("#findings h3").first()).toHaveText("Not admissible");
});

test("a typed formula's counterexample is shown on the board and solved", async ({ page }) => {
  await open(page, { view: "audit" });
  await page.getByLabel("Formula", { exact: true }).fill("manhattan + misplaced");
  await page.keyboard.press("Enter");
  await expect(page.locator("#stage-title")).toHaveText("Counterexample");
  await expect(page.locator("#stage-detail")).toHaveText("h = 2, true distance 1");
  await press(page, "Play its solution");
  await expectBoard(page, "1 2 3/4 5 6/7 8 0");
});
