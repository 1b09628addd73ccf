import { expect, expectBoard, open, press, saved, test, visit } from "./fixtures.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** Drags the mouse through the middles of cells, given as row and column, of a grid that fills `element`. */
async function drag(page, element, [rows, columns], ...cells) {
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.boundingBox();
  for (const [index, [row, column]] of cells.entries()) {
    await page.mouse.move(x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * height) / rows);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a goal with ? and tile costs are set, drawn and solved", async ({ page }) => {
  await open(page, { view: "setup", board: "1 2 3/4 5 6/0 7 8" });
  await page.locator("#goal-text").fill("? ? ?/? ? ?/7 ? ?");
  await expect(page.locator("#goal-board .any")).toHaveCount(8);
  await page.getByLabel("A tile costs").fill("square");
  await visit(page, "Solve");
  await expect(page.locator("#stage-detail")).toContainText("with tile costs");
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toHaveText("Proven shortest. No solution costs less than 49.");
});

test("all shortest solutions are counted and shown", async ({ page }) => {
  await open(page, { view: "solve", board: "0 3/2 1", effort: "all", at: "0" });
  await expect(page.locator("#solve-note")).toContainText("It has 2 shortest solutions.");
  const solutions = [];
  for (const label of ["1", "2"]) {
    await press(page, "To the end");
    await page.locator("#solutions").selectOption({ label });
    await expect(page.getByRole("slider")).toHaveValue("0");
    solutions.push(await saved(page, "Save"));
  }
  expect(solutions.sort()).toEqual(["LURDLU\n", "ULDRUL\n"]);
});

test("blocks are dragged round a corner, moved by keys, solved and played back", async ({ page }) => {
  await open(page);
  await press(page, "Klotski");
  await expectBoard(page, "HAAI/HAAI/JBBK/JNOK/P..Q");
  await drag(page, page.locator("#board .wells"), [5, 4], [3, 1], [4, 1], [4, 2]);
  await expectBoard(page, "HAAI/HAAI/JBBK/J.OK/P.NQ");
  await expect(page.locator("#play-figures dd")).toHaveText(["1", "1"]);
  await page.getByRole("button", { name: "piece P," }).press("Enter");
  await page.keyboard.press("ArrowRight");
  await expectBoard(page, "HAAI/HAAI/JBBK/J.OK/.PNQ");
  await press(page, "Restart");
  await expectBoard(page, "HAAI/HAAI/JBBK/JNOK/P..Q");
  await visit(page, "Solve");
  await press(page, "Solve");
  await expect(page.locator("#solve-note")).toContainText("less than 81");
  await press(page, "To the end");
  await expect(page).toHaveURL(/at=1\d\d/);
  await page.reload();
  await expect(page.locator("#board")).toHaveAttribute("aria-label", /^Goal: .{15}.AA.\/.AA.$/);
});

test("a tray is drawn, and its search is watched", async ({ page }) => {
  await open(page, { view: "setup" });
  const draw = (...cells) => drag(page, page.locator("#tray"), [5, 4], ...cells);
  await draw([0, 0], [0, 1], [1, 1]);
  await page.locator("#tray-tool").selectOption("wall");
  await draw([4, 0]);
  await page.locator("#tray-tool").selectOption("goal");
  await draw([1, 2]);
  await expectBoard(page, "AA../.A../..../..../#...");
  await visit(page, "Search");
  await press(page, "To the end");
  await expectBoard(page, "..../..AA/...A/..../#...");
});
