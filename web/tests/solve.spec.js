import { boardOf, expect, expectBoard, HARD, open, openShuffled, press, saved, test } from "./fixtures.js";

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

test("Cancel keeps the best solution so far, all of which is played and saved", async ({ page }) => {
  await openShuffled(page, 10, { view: "solve", time_limit: "1m" });
  await press(page, "Solve");
  await expect(page.locator("#solve-figures")).toContainText(/Best so far\d.*At least\d/);
  await press(page, "Cancel");
  await expect(page.locator("#solve-note")).toContainText(
    "Cancelled. This is the best solution so far, not proven",
  );
  await expect(page.getByRole("button", { name: "Solve" })).toBeFocused();
  await press(page, "To the end");
  await expect.poll(() => boardOf(page)).toMatch(/^1 2 3 4 .* 98 99 0$/);
  await expect(page.locator("#playback li:last-child")).toHaveAttribute("aria-current", "step");
  const steps = Number(await page.getByRole("slider").inputValue());
  expect(steps).toBeGreaterThan(400);
  expect(await saved(page, "Save")).toMatch(new RegExp(`^[UDLR]{${steps}}\n$`));
});

test("a solution is copied in any notation", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, { view: "solve", board: "1 2 3/4 5 6/0 7 8", at: "0" });
  const boards = "1 2 3/4 5 6/0 7 8\n1 2 3/4 5 6/7 0 8\n1 2 3/4 5 6/7 8 0";
  for (const [notation, text] of Object.entries({
    tile: "LL",
    blank: "RR",
    compact: "L2",
    numbers: "7 8",
    boards,
  })) {
    await page.getByLabel("Written as").selectOption(notation);
    await page.locator("#solution-copy").click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }
});

test("a link to an unproven solution opens that solution", async ({ page }) => {
  await open(page, { view: "solve", board: HARD, effort: "fast" });
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toContainText("Not proven shortest");
  await page.getByRole("slider").fill("60");
  await expect(page).toHaveURL(/at=60/);
  const [moves, board] = [await saved(page, "Save"), await boardOf(page)];
  // A search of its own could not end under this aim.
  await open(page, new URL(page.url()).hash.slice(1).replace("effort=fast", "effort=optimal"));
  await expectBoard(page, board);
  expect(await saved(page, "Save")).toBe(moves);
});

test("a link's word is no proof", async ({ page }) => {
  await open(page, { view: "solve", board: "1 2 3/4 0 5/7 8 6", moves: "LDU2", proven: "1" });
  await expect(page.locator("#solve-note")).toContainText("Not proven shortest");
  await open(page, { view: "solve", board: "1 2 3/4 0 5/7 8 6", moves: "LU", proven: "1" });
  await expect(page.locator("#solve-note")).toContainText("Proven shortest");
});

test("an unsolvable board gets its reason", async ({ page }) => {
  await open(page, { view: "solve", board: "2 1 3/4 5 0" });
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toContainText("There is no solution. The board has 1 inversion");
});
