// The two ways to serve the page. Each gives its address, and a function that stops it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const inTarget = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));

export const BINARY = process.env.SLIDEWISE ?? inTarget("debug/slidewise");
export const SITE = process.env.SLIDEWISE_SITE ?? inTarget("site");

export async function startServer() {
  const cache = await mkdtemp(join(tmpdir(), "slidewise-"));
  const env = { ...process.env, SLIDEWISE_CACHE: cache };
  const server = spawn(BINARY, ["serve", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(server.stdout, "data");
  const stop = async () => {
    server.kill();
    await once(server, "exit");
    await rm(cache, { recursive: true });
  };
  return { address: String(address).trim(), stop };
}

const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** The least that a static host does: a sub-path, no caching, and no media type for WebAssembly. */
export async function startStaticHost() {
  const host = createServer(async ({ url }, response) => {
    const name = url.slice(FOLDER.length) || "index.html";
    const file = url.startsWith(FOLDER) && (await readFile(join(SITE, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response
      .writeHead(file ? 200 : 404, { "content-type": type, "cache-control": "no-store" })
      .end(file || "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const stop = () => host.close().closeAllConnections();
  return { address: `http://127.0.0.1:${host.address().port}${FOLDER}`, stop };
}
