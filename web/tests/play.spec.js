import { expect, expectBoard, open, openShuffled, press, test } from "./fixtures.js";

test("the exercises, the 15-puzzle and the hexagon are one click away and solvable", async ({ page }) => {
  await open(page);
  for (const [name, shape] of [
    ["Hop puzzle", "A hop row of 3 black and 3 white"],
    ["Cross", "The cross"],
    ["15-puzzle", "4 rows × 4 columns"],
    ["Hexagon", "The hexagon"],
    ["8-puzzle", "3 rows × 3 columns"],
  ]) {
    await press(page, name);
    await expect(page.locator("#stage-detail")).toHaveText(shape);
    await expect(page.locator("#verdict strong")).toHaveText("Solvable");
  }
});

test("tiles move by mouse and keys, and moves are undone", async ({ page }) => {
  await open(page, { board: "1 2 3/4 0 5/7 8 6" });
  await press(page, "tile 5, row 2, column 3");
  await expectBoard(page, "1 2 3/4 5 0/7 8 6");
  await page.keyboard.press("ArrowUp");
  await expect(page.locator("#play-note")).toContainText("Solved! You reached the goal at a cost of 2");
  await page.keyboard.press("u");
  await expectBoard(page, "1 2 3/4 5 0/7 8 6");
  await press(page, "Restart");
  await expectBoard(page, "1 2 3/4 0 5/7 8 6");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await expectBoard(page, "4 1 3/2 0 5/7 8 6");
});

test("a hop is made from the keyboard and costs the tiles hopped", async ({ page }) => {
  await open(page, { board: "EWBWBWB" });
  await page.getByRole("button", { name: "white tile, cell 2" }).focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expectBoard(page, "WWBEBWB");
  await expect(page.locator("#play-figures dd")).toHaveText(["1", "2"]);
});

test("a slide of several tiles is one move", async ({ page }) => {
  await open(page, { board: "1 2 3/4 5 6/0 7 8", metric: "slide" });
  await press(page, "tile 8, row 3, column 3");
  await expect(page.locator("#play-note")).toContainText("at a cost of 1");
});

test("following the hints solves a board shuffled to a distance", async ({ page }) => {
  await open(page);
  await page.getByLabel("Distance from the goal").fill("3");
  await press(page, "Shuffle");
  await expect(page).not.toHaveURL(/8\+1\+3\/4\+0\+2\/7\+6\+5/);
  for (const left of [3, 2, 1]) {
    await press(page, "Hint");
    await expect(page.locator("#play-note")).toContainText(`shortest solution from here costs ${left}`);
    const tile = await page.locator("#board .marked").textContent();
    await page.getByRole("button", { name: `tile ${tile},` }).click();
    await expect(page.locator("#board .marked")).toHaveCount(0);
  }
  await expect(page.locator("#play-note")).toContainText("Solved!");
});

test("the hints on 8×8 follow one solution to the goal", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openShuffled(page, 8, {}, 4);
  await press(page, "Hint");
  const note = page.locator("#play-note");
  await expect(note).toContainText("The best solution found from here costs");
  const promised = Number((await note.textContent()).match(/costs (\d+)/)[1]);
  // So many moves are quicker from inside the page.
  await note.evaluate(async (note) => {
    const keys = { "←": "ArrowLeft", "→": "ArrowRight", "↑": "ArrowUp", "↓": "ArrowDown" };
    const until = async (isSo) => {
      while (!isSo()) await new Promise((done) => setTimeout(done));
    };
    const arrow = () => note.textContent.match(/[←→↑↓]/)?.[0];
    const hit = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (!note.textContent.startsWith("Solved")) {
      hit("h");
      await until(arrow);
      hit(keys[arrow()]);
      await until(() => !arrow());
    }
  });
  await expect(note).toContainText(`at a cost of ${promised}.`);
});

test("a 100×100 is shuffled, and a hopeless shuffle is cancelled", async ({ page }) => {
  await open(page, { view: "setup" });
  for (const side of ["Rows", "Columns"]) await page.getByLabel(side, { exact: true }).fill("100");
  await press(page, "Make rectangle");
  await expect(page.locator("#stage-detail")).toContainText("100 rows");
  await page.getByRole("tab", { name: "Play" }).click();
  await expect(page.locator("#play-note")).toContainText("This board is the goal");
  await press(page, "Shuffle");
  await expect(page.locator("#board .plain")).toHaveCount(4);

  await press(page, "15-puzzle");
  await expect(page.locator("#stage-detail")).toContainText("4 rows");
  await page.getByLabel("Distance from the goal").fill("81");
  await press(page, "Shuffle");
  await press(page, "Cancel");
  await expect(page.locator("#play-note")).toContainText("Cancelled");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("tiles move by tap and by swipe", async ({ page, context }) => {
    await open(page, { board: "1 2 3/4 0 5/7 8 6" });
    await page.getByRole("button", { name: "tile 5," }).tap();
    await expectBoard(page, "1 2 3/4 5 0/7 8 6");
    const box = await page.getByRole("button", { name: "tile 6," }).boundingBox();
    const [x, y] = [(box?.x ?? 0) + 30, (box?.y ?? 0) + 30];
    const screen = await context.newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - 70 }] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectBoard(page, "1 2 3/4 5 6/7 8 0");
  });
});
