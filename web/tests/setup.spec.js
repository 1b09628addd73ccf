import { expect, expectBoard, open, press, test, visit } from "./fixtures.js";

test("a board is pasted in any form, and another goal is offered", async ({ page }) => {
  await open(page, { view: "setup" });
  const text = page.getByLabel("paste a board");
  await text.fill("[[1, 2, 3], [4, _, 5]]");
  await expectBoard(page, "1 2 3/4 0 5");
  await text.fill("812043765");
  await expect(page.locator("#verdict")).toContainText("11 inversions");
  await press(page, "Use the snail goal");
  await expect(page.locator("#verdict strong")).toHaveText("Solvable");
  await text.fill("bbewww");
  await expectBoard(page, "BBEWWW");
});

test("start and goal are arranged by hand, and solvability follows", async ({ page }) => {
  await open(page, { view: "setup", board: "1 2 3/4 5 6/7 8 0" });
  await press(page, "tile 1, row 1, column 1");
  await press(page, "tile 2, row 1, column 2");
  await expect(page.locator("#verdict")).toContainText("1 inversion ");
  await page.getByRole("radio", { name: "the goal" }).check();
  await page.getByRole("button", { name: "tile 4," }).focus();
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expectBoard(page, "1 2 3/7 5 6/4 8 0");
  await expect(page.locator("#verdict strong")).toHaveText("Solvable");
});

test("rectangles, hop rows and drawn shapes are made", async ({ page }) => {
  await open(page, { view: "setup" });
  await press(page, "Make hop row");
  await expectBoard(page, "BBBBEWWWW");
  await page.getByLabel("Longest hop").fill("0");
  await page.keyboard.press("Tab");
  await expect(page.locator("#verdict")).toContainText("no hops allowed");

  await page.getByLabel("Rows", { exact: true }).fill("3");
  await page.getByLabel("Columns", { exact: true }).fill("3");
  await press(page, "Make rectangle");
  await expectBoard(page, "1 2 3/4 5 6/7 8 0");
  await press(page, "row 4, column 4");
  await expectBoard(page, "1 2 3/4 . 5/6 7 0");
  await press(page, "tile 1, row 1, column 1");
  await press(page, "tile 2, row 1, column 2");
  await expect(page.locator("#verdict")).toContainText("on a ring");
});

test("a pasted goal beats the last board's, which stays for a text without one", async ({ page }) => {
  await open(page, { view: "setup", board: "812043765", goal: "snail" });
  const [text, goal] = [page.getByLabel("paste a board"), page.locator("#goal-board")];
  await text.fill("1 2 3\n0 8 4\n7 6 5");
  await expectBoard(page, "1 2 3/0 8 4/7 6 5");
  await expect(goal).toHaveAttribute("aria-label", "Goal: 1 2 3/8 0 4/7 6 5");
  await text.fill("Start:\n1 2 3\n4 0 5\n7 8 6\nGoal:\n1 2 3\n4 5 6\n7 8 0");
  await expect(goal).toHaveAttribute("aria-label", "Goal: 1 2 3/4 5 6/7 8 0");
  await expect(page.locator("#goal-text")).toHaveValue("");
});

test.describe("with bad input", () => {
  test("text is read when its field is left at once, and a typo is kept with its error", async ({ page }) => {
    await open(page, { view: "setup" });
    const text = page.getByLabel("paste a board");
    await text.fill("1 2/0 3");
    await visit(page, "Play");
    await expectBoard(page, "1 2/0 3");
    await visit(page, "Set up");
    await text.fill("1 2 3\n4 5o 6\n7 8 0");
    await visit(page, "Solve");
    await expect(page.locator("#draft-note")).toContainText("The text in Set up cannot be read");
    await visit(page, "Set up");
    await expect(text).toHaveValue("1 2 3\n4 5o 6\n7 8 0");
    await expect(page.locator("#setup-error")).toContainText("line 2, column 3");
  });

  test("a mistake is explained, and the board stays", async ({ page }) => {
    await open(page, { view: "setup", board: "1 2/3 0" });
    await page.getByLabel("paste a board").fill("1 2 3\n4 4 6\n7 8 0");
    await expect(page.locator("#setup-error")).toContainText("tile 4 is repeated");
    await expectBoard(page, "1 2/3 0");
  });

  test("markup in a link stays text", async ({ page }) => {
    const markup = "<i id=own>";
    await open(page, { board: `1 2/${markup} 0` });
    await expect(page.locator("#page-error")).toContainText(markup);
    await open(page, { view: "compare", with: `bfs;${markup}`, at: "0" });
    await expect(page.locator("#entrants")).toContainText(markup);
    await expect(page.locator("#compare-error")).toContainText(markup);
    await expect(page.locator("#own")).toHaveCount(0);
  });
});
