// The one way to the library, where all reading, rules and search happen. It runs in a server or in this browser.

import { askBrowser } from "./backends/browser.js";
import { askServer } from "./backends/server.js";
import { inPageWords } from "./words.js";

/** @import { Progress, Request, Routes } from "./types.js" */

// `scripts/build-page` sets this attribute.
const ask = document.documentElement.dataset.backend === "browser" ? askBrowser : askServer;

/**
 * Calls a route. Aborting `signal` stops the work at once.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Request} request Empty fields are left out.
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Routes[R]>}
 */
export async function call(route, request, signal = new AbortController().signal, onProgress = () => {}) {
  const body = JSON.stringify(request, (_, value) => (value === "" ? undefined : value));
  const answer = await ask(route, body, signal, onProgress);
  signal.throwIfAborted();
  if (answer.error) throw new Error(inPageWords(answer.error));
  return /** @type {Routes[R]} */ (answer);
}
