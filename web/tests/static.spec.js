import { expect, HARD, open, press, test } from "./fixtures.js";
import { startStaticHost } from "./hosts.js";

const KORF_12 = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";

/** When each stored table was built. */
const storedTables = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const store = (await result(indexedDB.open("slidewise"))).transaction("tables").objectStore("tables");
    return (await result(store.getAll())).map(({ name, built }) => `${name} ${built}`);
  });

test("tables are kept between visits", async ({ page }) => {
  const solve = async () => {
    await open(page, { view: "solve", board: KORF_12, goal: "blank-first", effort: "optimal", at: "0" });
    await expect(page.locator("#solve-note")).toHaveText("Proven shortest. No solution costs less than 45.");
    return storedTables(page);
  };
  const first = await solve();
  expect(first).not.toEqual([]);
  expect(await solve()).toEqual(expect.arrayContaining(first));
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the page cancels, solves and opens again once its host is gone", async ({ page }) => {
    const { address, stop } = await startStaticHost();
    await open(page, { view: "solve", board: HARD, effort: "optimal" }, address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    stop();
    await press(page, "Solve");
    await expect(page.locator("#solve-figures")).toContainText(/At least\d/);
    await press(page, "Cancel");
    await expect.poll(() => page.workers().length).toBe(1);
    await press(page, "Hop puzzle");
    await expect(page.locator("#solve")).toContainText("Old result");
    await press(page, "Solve");
    await expect(page.locator("#solve-note")).toContainText("Proven shortest");
    await open(page, { view: "solve", at: "0" }, address);
    await expect(page.locator("#solve-note")).toContainText("less than 14");
  });
});
