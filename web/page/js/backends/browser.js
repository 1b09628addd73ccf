// The library as WebAssembly, in workers that take one request at a time.
//
// A worker that is searching hears no message, and memory shared with it needs headers that a static host does not
// send. So a search is cancelled by ending its worker, and all that should outlive it has been posted here before.

import { keepTable, loadTables } from "./tables.js";

/** @import { Backend, FromWorker } from "../types.js" */

/** These end at once, so they share one worker that is never ended, and play goes on beside a search. */
const LOOKUPS = ["puzzle", "path"];

/** @type {ReturnType<typeof load> | undefined} */
let loaded;
/** The worker that each kind of request used last. It may still hold tables. @type {Map<boolean, Worker>} */
const idle = new Map();
/** @type {Promise<unknown>} */
let lastLookup = Promise.resolve();

/** Fetches all that a worker needs, so that a new one starts without the network. */
async function load() {
  const download = async (/** @type {string} */ path) => {
    const response = await fetch(new URL(path, import.meta.url));
    if (!response.ok) throw new Error(`${response.url} could not be loaded (${response.status}).`);
    return response.arrayBuffer();
  };
  const [module, script, tables] = await Promise.all([
    // Not every host gives the media type that compiling from the stream insists on.
    download("../../slidewise.wasm").then((bytes) => WebAssembly.compile(bytes)),
    download("worker.js").then((bytes) =>
      URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })),
    ),
    loadTables(),
  ]);
  // Where this is refused, the page is only not there to be opened again offline.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  return { module, script, tables };
}

/** @type {Backend} */
export function askBrowser(route, body, signal, onProgress) {
  if (!LOOKUPS.includes(route)) return run(route, body, signal, onProgress);
  const answer = lastLookup.then(() => run(route, body, new AbortController().signal, onProgress));
  lastLookup = answer.catch(() => {});
  return answer;
}

/** @type {Backend} */
async function run(route, body, signal, onProgress) {
  const { module, script, tables } = await (loaded ??= load());
  signal.throwIfAborted();
  const isLookup = LOOKUPS.includes(route);
  const worker = idle.get(isLookup) ?? new Worker(script);
  idle.delete(isLookup);
  return new Promise((resolve, reject) => {
    const fail = (/** @type {unknown} */ error) => {
      worker.onmessage = null;
      worker.terminate();
      reject(error);
    };
    const cancel = () => fail(signal.reason);
    signal.addEventListener("abort", cancel);
    worker.onerror = () => fail(new Error("The browser could not run the solver."));
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if ("table" in data) return keepTable(tables, data.name, data.table);
      if ("fault" in data) return fail(new Error(`The solver failed: ${data.fault}`));
      const message = JSON.parse(data.line);
      if (message.progress) return onProgress(message.progress);
      signal.removeEventListener("abort", cancel);
      idle.get(isLookup)?.terminate();
      idle.set(isLookup, worker);
      resolve(message);
    };
    worker.postMessage({ module, tables, route, body });
  });
}
