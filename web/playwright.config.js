import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  testMatch: process.env.BENCH ? "*.bench.js" : "*.spec.js",
  workers: process.env.BENCH ? 1 : 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // One page, two back ends. What the back end has no part in is tested once.
  projects: [
    { name: "server", testIgnore: "static.*" },
    { name: "static", testIgnore: ["looks.*", "tree.bench.js"] },
  ],
  use: {
    viewport: { width: 1366, height: 800 },
    launchOptions: {
      // Without a path, Playwright uses the Chromium that it has installed itself.
      executablePath: process.env.CHROMIUM || undefined,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
