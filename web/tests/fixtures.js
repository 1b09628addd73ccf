// A real server for the tests, and a page that fails its test on any error in the console.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

/** @import { Page } from "@playwright/test" */

export { expect };

const BINARY =
  process.env.SLIDEWISE ?? fileURLToPath(new URL("../../target/debug/slidewise", import.meta.url));

export const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{}, { server: string }, import("@playwright/test").PlaywrightTestArgs & import("@playwright/test").PlaywrightTestOptions>} */ ({
    server: [
      // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const cache = await mkdtemp(join(tmpdir(), "slidewise-"));
        const env = { ...process.env, SLIDEWISE_CACHE: cache };
        const server = spawn(BINARY, ["serve", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
        const [address] = await once(server.stdout, "data");
        await use(String(address).trim());
        server.kill();
        await once(server, "exit");
        await rm(cache, { recursive: true });
      },
      { scope: "worker" },
    ],
    baseURL: ({ server }, use) => use(server),
    page: async ({ page, server }, use) => {
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => {
        if (message.type() === "error") faults.push(message.text());
      });
      page.on("request", (request) => {
        if (!request.url().replace("blob:", "").startsWith(server)) faults.push(`loaded ${request.url()}`);
      });
      await use(page);
      expect(faults).toEqual([]);
    },
  }),
);

/**
 * Opens the page with these settings in its address.
 * @param {Page} page
 * @param {Record<string, string>} settings
 */
export async function open(page, settings = {}) {
  await page.goto("about:blank");
  await page.goto(`/#${new URLSearchParams(settings)}`);
  await expect(page.locator("#verdict")).not.toBeEmpty();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * @param {Page} page
 * @param {string} plain
 */
export const expectBoard = (page, plain) =>
  expect
    .poll(async () => (await page.locator("#board").getAttribute("aria-label"))?.split(": ")[1])
    .toBe(plain);

/** @param {Page} page */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)).toEqual([]);
}
