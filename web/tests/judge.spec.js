import { expect, expectBoard, open, press, test } from "./fixtures.js";

test("algorithms are compared side by side", async ({ page }) => {
  await open(page, { view: "compare", board: "8 1 3/4 0 2/7 6 5", with: "bfs;greedy" });
  await page.getByRole("checkbox", { name: "A*, manhattan" }).check();
  await page.getByLabel("Another").fill("astar(weight=2):misplaced");
  await press(page, "Add");
  await press(page, "Compare");
  await expect(page.locator("#compare-note")).toContainText("A* with manhattan proved");
  await expect(page.locator("#chart tbody td:nth-child(3)")).toHaveText([
    "14optimal",
    /not proven/,
    "14optimal",
    /not proven/,
  ]);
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
