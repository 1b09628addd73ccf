import { expect, expectBoard, open, press, saved, test } from "./fixtures.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("the head of the frontier is always the next node expanded", async ({ page }) => {
  await open(page, { view: "search", board: "4 1 3/7 2 6/0 5 8" });
  for (const algorithm of [
    "A*",
    "Weighted A*",
    "Greedy best-first",
    "Uniform cost",
    "Breadth-first",
    "Depth-first",
    "Iterative deepening",
    "IDA*",
    "Beam",
  ]) {
    await page.getByRole("combobox", { name: "Algorithm" }).selectOption({ label: algorithm });
    await expect(page.locator("#search-note")).toContainText("Step forward");
    for (let turn = 1; turn <= 3; turn++) {
      const next = await page.locator("#frontier button").first().getAttribute("aria-label");
      await press(page, "Step forward");
      await expect(page.locator("#board")).toHaveAttribute(
        "aria-label",
        `Expansion ${turn}: ${next?.slice(5)}`,
      );
    }
  }
});

test("every algorithm steps to its end", async ({ page }) => {
  await open(page);
  for (const algorithm of [
    "astar",
    "greedy",
    "ucs",
    "bfs",
    "dfs",
    "ids",
    "idastar",
    "bidirectional",
    "beam(width=9)",
  ]) {
    await page.goto(`./#view=search&board=EWBWBWB&algorithm=${algorithm}`);
    await expect(page.locator("#search-note")).toContainText("Step forward");
    await press(page, "To the end");
    await expect(page.locator("#search-note")).toContainText("Solved.");
    await press(page, "Step back");
    await expect(page.locator("#search-note")).toContainText("Expanded g =");
  }
});

test("the frontier shows g, h and f", async ({ page }) => {
  await open(page, { view: "search", board: "1 2 3/4 0 5/7 8 6", at: "1" });
  await expect(page.locator("#frontier tbody tr")).toHaveCount(4);
  await expect(page.locator("#frontier tr.next td")).toHaveText(["1", "", "1", "1", "2"]);
});

test("depth-first searches show their stack, and say when they back up or start again", async ({ page }) => {
  const stack = () =>
    page.locator("#frontier button").evaluateAll((all) => all.map((one) => one.ariaLabel.slice(5)));
  const note = page.locator("#search-note");
  await open(page, { view: "search", board: "0 1 2/4 5 3/7 8 6", algorithm: "dfs", at: "2" });
  await expect(note).toHaveText("Expanded g = 1. The search goes down to a successor.");
  expect(await stack()).toEqual(["4 1 2/7 5 3/0 8 6", "4 1 2/0 5 3/7 8 6", "0 1 2/4 5 3/7 8 6"]);

  await open(page, { view: "search", board: "0 1 2/4 5 3/7 8 6", algorithm: "ids", at: "3" });
  await expect(note).toContainText(
    "(limit 2). 2 nodes are cut off by the limit. A dead end: the search backs up 1 level",
  );
  expect(await stack()).toEqual(["1 0 2/4 5 3/7 8 6", "0 1 2/4 5 3/7 8 6"]);
  await press(page, "Step forward");
  await expect(note).toContainText("starts again with a limit of 3");

  await open(page, { view: "search", board: "0 1 2/4 5 3/7 8 6", algorithm: "idastar", at: "1" });
  await expect(note).toContainText(
    "f = 4. Round 1 (limit 4). 1 node is cut off by the limit. The search goes down",
  );
});

test("greedy search is shown by h alone", async ({ page }) => {
  await open(page, { view: "search", algorithm: "greedy" });
  await expect(page.locator("#search-note")).toContainText("h alone decides");
  await expect(page.locator("#frontier th")).toHaveText(["#", "Board", "g", "h"]);
  expect(await saved(page, "Save SVG")).toContain(">h = 10<");
});

test("a course's rules change the search, and its trace is saved", async ({ page }) => {
  await open(page, {
    view: "search",
    board: "1 2 3/4 0 5/7 8 6",
    algorithm: "dfs",
    duplicates: "generated",
    at: "1",
  });
  await expect(page.locator("#search-note")).toContainText("4 successors join the stack");
  await expect(page.locator("#frontier-title")).toHaveText("Stack, top first: 4");
  expect(await saved(page, "Save trace")).toMatch(/open[^]*closed/i);
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("bfs");
  await page.getByLabel("Goal test").selectOption("generated");
  await expect(page.getByRole("slider")).toHaveAttribute("max", "6");
});

test("a tree is saved as far as it has grown, in the screen's colours", async ({ page }) => {
  await open(page, { view: "search", board: "1 2 3/4 0 5/7 8 6", at: "1" });
  const picture = await saved(page, "Save SVG");
  expect(picture).toContain("The tree so far, after 1 expansion.");
  for (const [role, count] of [
    ["current", 1],
    ["waiting", 4],
  ]) {
    const fills = [
      ...picture.matchAll(new RegExp(`class="${role}"[^>]*><rect[^>]* fill="([^"]*)"`, "g")),
    ].map(([, fill]) => fill);
    const key = await page
      .locator(`.legend .${role}`)
      .evaluate((item) => getComputedStyle(item, "::before").backgroundColor);
    expect(fills).toEqual(Array(count).fill(key));
  }
  await press(page, "To the end");
  expect(await saved(page, "Save SVG")).toContain("a path of cost 2, proven shortest");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("nodes are inspected by keys and by touch", async ({ page }) => {
    await open(page, { view: "search", board: "1 2 3/4 0 5/7 8 6", at: "1" });
    const [tree, note] = [page.locator("#tree"), page.locator("#node-note")];
    await expect(page.locator("#stage-title")).toHaveText("Expansion 1");
    await tree.press("ArrowDown");
    await tree.press("ArrowRight");
    await expectBoard(page, "1 2 3/4 8 5/7 0 6");
    await expect(note).toContainText("g = 1, h = 3, f = 4; waiting");
    const { width, height } = await tree.boundingBox();
    await tree.tap({ position: { x: width / 2, y: height / 2 - 90 } });
    await expect(note).toHaveText("The start: g = 0, h = 2, f = 2; expanded in turn 1.");
  });
});
