// The static page from a cold start, against its targets: BENCH=1 scripts/test-web static
// Each board gets a new browser profile, so it has no tables. A time runs from the click to the answer.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, open, test } from "./fixtures.js";
import { BINARY, SITE } from "./hosts.js";

const SEED = process.env.SEED ?? "1";

function command(...words) {
  const cache = mkdtempSync(join(tmpdir(), "slidewise-"));
  const printed = execFileSync(BINARY, words, {
    encoding: "utf8",
    env: { ...process.env, SLIDEWISE_CACHE: cache },
  });
  rmSync(cache, { recursive: true });
  return printed;
}

const randomBoards = (shape, count) =>
  command("generate", "--shape", shape, "--count", `${count}`, "--seed", SEED).trim().split("\n");

async function solveCold(browser, address, board) {
  const page = await browser.newPage();
  await open(page, { view: "solve", board }, address);
  const result = await page.evaluate(async () => {
    const [note, started] = [document.querySelector("#solve-note"), performance.now()];
    document.querySelector("#solve-form").requestSubmit();
    await new Promise((done) =>
      new MutationObserver(() => note.querySelector("strong") && done()).observe(note, { childList: true }),
    );
    const cost = Number(document.querySelector("#solve-figures dd").textContent.replace(",", ""));
    return {
      seconds: (performance.now() - started) / 1000,
      cost,
      proven: note.textContent.startsWith("Proven"),
    };
  });
  await page.close();
  return result;
}

test("download", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce(
    (sum, { parentPath, name }) => sum + gzipSync(readFileSync(join(parentPath, name))).length,
    0,
  );
  console.log(`${(bytes / 1e6).toFixed(2)} MB with gzip`);
  expect(bytes).toBeLessThan(1.5e6);
});

for (const [name, boards, measure, target] of [
  [
    "the exercises",
    () => ["EWBWBWB", "0 8 6/2 7 5/1 3 4", "2 1/6 3/4 11 5 7 0 8/10 12 13 14 15 9/16 17/18 19"],
    "longest",
    0.2,
  ],
  ["random 15-puzzles", () => randomBoards("4x4", 15), "median", 1],
  ["random cross boards", () => randomBoards("cross", 7), "median", 15],
]) {
  test(name, async ({ browser, address }) => {
    test.setTimeout(600_000);
    const times = [];
    for (const board of boards()) {
      const { seconds, proven } = await solveCold(browser, address, board);
      expect(proven).toBe(true);
      times.push(seconds);
    }
    times.sort((one, other) => one - other);
    console.log(`${name}, in seconds: ${times.map((seconds) => seconds.toFixed(3)).join(" ")}`);
    expect(times.at(measure === "median" ? times.length >> 1 : -1)).toBeLessThan(target);
  });
}

test("10×10 against the command on one thread", async ({ browser, address }) => {
  let [page, native] = [0, 0];
  for (const board of randomBoards("10x10", 3)) {
    page += (await solveCold(browser, address, board)).cost;
    native += JSON.parse(command("solve", board, "--threads", "1", "--json")).cost;
  }
  console.log(`10×10: ${page} moves against ${native}, ${(page / native).toFixed(3)} times as many`);
  expect(page / native).toBeLessThan(1.05);
});
