import { boardOf, expect, expectBoard, open, press, test, visit } from "./fixtures.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("every view is as it was left", async ({ page }) => {
  await open(page, { with: "bfs;astar" });
  const sights = new Map();
  const sight = async () => [await boardOf(page), await page.getByRole("tabpanel").innerText()];
  for (const [view, controls, ready] of [
    ["Play", ["tile 2, row 2, column 3"], "#undo[aria-disabled=false]"],
    ["Solve", ["Solve", "Step forward"], "#playback .done"],
    ["Search", ["Step forward", "Step forward"], "#frontier tr.next"],
    ["Compare", ["Compare"], "#compare-note strong"],
    ["Audit", ["misplaced"], "#findings h3"],
  ]) {
    await visit(page, view);
    for (const name of controls) await press(page, name);
    await expect(page.locator(ready).first()).toBeVisible();
    sights.set(view, await sight());
  }
  for (const [view, left] of sights) {
    await visit(page, view);
    expect(await sight(), view).toEqual(left);
  }
  await visit(page, "Play");
  await press(page, "Undo");
  await expectBoard(page, "8 1 3/4 0 2/7 6 5");
});

test("Back and Forward go through the changes", async ({ page }) => {
  await open(page);
  await press(page, "Hop puzzle");
  await expectBoard(page, "EWBWBWB");
  await visit(page, "Solve");
  await press(page, "Solve");
  await press(page, "To the end");
  const goal = await boardOf(page);
  await press(page, "Cross");
  await expect(page.locator("#stage-detail")).toHaveText("The cross");
  await page.goBack();
  await expectBoard(page, goal);
  await page.goBack();
  await expect(page.getByRole("tabpanel")).toHaveAccessibleName("Play");
  await page.goBack();
  await expectBoard(page, "8 1 3/4 0 2/7 6 5");
  await page.goForward();
  await expectBoard(page, "EWBWBWB");
});

test("a result is marked as old when the board changes", async ({ page }) => {
  for (const [view, ready] of [
    ["solve", "#solve-note strong"],
    ["compare", "#compare-note strong"],
    ["audit", "#findings h3"],
  ]) {
    await open(page, { view, board: "BWEBW", with: "bfs", at: "0" });
    await expect(page.locator(ready).first()).toBeVisible();
    await press(page, "8-puzzle");
    await expect(page.getByRole("tabpanel")).toContainText("Old result.");
    await expectBoard(page, "8 1 3/4 0 2/7 6 5");
    await press(page, "Go back to that puzzle");
    await expectBoard(page, "BWEBW");
    await expect(page.getByRole("tabpanel")).not.toContainText("Old result.");
  }
});
