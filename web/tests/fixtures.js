// The project's back end, and a page that fails its test on any error in the console.

import { readFile } from "node:fs/promises";

import { test as base, expect } from "@playwright/test";

import { startServer, startStaticHost } from "./hosts.js";

export { expect };

/** A 24-puzzle far too hard to prove while a test waits. */
export const HARD = "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1";

export const test = base.extend({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, { project }) => {
      const { address, stop } = await (project.name === "server" ? startServer() : startStaticHost());
      await use(address);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ address }, use) => use(address),
  // Only one test is about being offline, and the others need not wait for every file to be stored.
  serviceWorkers: "block",
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(`loaded ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Opens the page afresh, with these settings in its address. */
export async function open(page, settings = {}, address = "./") {
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await page.goto(`${address}#${new URLSearchParams(settings)}`);
  await expect(page.locator("#verdict")).not.toBeEmpty();
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const visit = (page, name) => page.getByRole("tab", { name }).click();

export const boardOf = async (page) =>
  (await page.locator("#board").getAttribute("aria-label"))?.split(": ")[1];

export const expectBoard = (page, plain) => expect.poll(() => boardOf(page)).toBe(plain);

/** The text of the file that a button saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path(), "utf8");
}

/** Opens a view on a square, after an even number of random swaps that leave the blank alone. */
export async function openShuffled(page, side, settings = {}, wanted = 2 * side * side) {
  let seed = side;
  const tiles = Array.from({ length: side * side }, (_, cell) => (cell + 1) % (side * side));
  for (let swaps = 0; swaps < wanted;) {
    const [one, other] = [0, 0].map(() => (seed = (seed * 48271) % 2147483647) % (tiles.length - 1));
    if (one === other) continue;
    [tiles[one], tiles[other]] = [tiles[other], tiles[one]];
    swaps++;
  }
  await open(page, { board: tiles.join(" "), ...settings });
}
