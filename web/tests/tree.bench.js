// Frame rates of a full tree: BENCH=1 scripts/test-web

import { expect, open, press, test } from "./fixtures.js";

const FRAMES = 120;

for (const view of ["Follow", "Fit"]) {
  test(`stepping through 5,000 nodes in the ${view} view`, async ({ page }) => {
    await open(page, { view: "search", board: "0 8 6/2 7 5/1 3 4", algorithm: "bfs", at: "2650" });
    await press(page, view);
    const milliseconds = await page
      .getByRole("button", { name: "Step forward" })
      .evaluate(async (step, frames) => {
        const started = performance.now();
        for (let frame = 0; frame < frames; frame++) {
          step.dispatchEvent(new Event("click"));
          await new Promise(requestAnimationFrame);
        }
        return performance.now() - started;
      }, FRAMES);
    await expect(page.getByRole("slider")).toHaveValue(String(2650 + FRAMES));
    console.log(
      `${view}: ${Math.round((1000 * FRAMES) / milliseconds)} frames a second, with a step in each`,
    );
  });
}
