import { expect, expectBoard, open, press, test } from "./fixtures.js";

/** A 24-puzzle far too hard to prove while a test waits. */
const HARD = "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1";

test("a solution is proven, played, paused, stepped and scrubbed", async ({ page }) => {
  await open(page, { view: "solve", board: "0 8 6/2 7 5/1 3 4" });
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toContainText("Proven shortest");
  await expect(page.locator("#solve-figures dd").first()).toHaveText("24");
  const slider = page.getByRole("slider");
  await expect(slider).not.toHaveValue("0");
  await press(page, "Pause");
  await slider.fill("23");
  await press(page, "Step forward");
  await expectBoard(page, "1 2 3/4 5 6/7 8 0");
  await slider.fill("1");
  await press(page, "Step back");
  await expectBoard(page, "0 8 6/2 7 5/1 3 4");
});

test("progress is live, and Cancel closes the request", async ({ page }) => {
  await open(page, { view: "solve", board: HARD, effort: "optimal" });
  await press(page, "Solve");
  await expect(page.locator("#solve-figures")).toContainText(/At least\d+/);
  const closed = page.waitForEvent("requestfailed");
  await press(page, "Cancel");
  await closed;
  await expect(page.locator("#solve-note")).toContainText("Cancelled");
  await expect(page.getByRole("button", { name: "Solve" })).toBeFocused();
});

test("an unproven solution is not called shortest", async ({ page }) => {
  await open(page, { view: "solve", board: HARD, effort: "fast" });
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toContainText("Not proven shortest");
});

test("an unsolvable board gets its reason", async ({ page }) => {
  await open(page, { view: "solve", board: "2 1 3/4 5 0" });
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toContainText("There is no solution. The board has 1 inversion");
});
