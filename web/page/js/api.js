// The server's routes. All reading, rules and search happen there.

/** @import { Progress, Request, Routes } from "./types.js" */

/**
 * Calls a route. Aborting `signal` closes the connection, which stops the server's work.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Request} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[R]>}
 */
export async function call(route, request, signal) {
  return (await post(route, request, "application/json", signal)).json();
}

/**
 * Calls a route that answers with a file.
 * @param {keyof Routes} route
 * @param {Request} request
 * @param {AbortSignal} signal
 */
export async function download(route, request, signal) {
  return (await post(route, request, "*/*", signal)).blob();
}

/**
 * Calls a route and follows its progress.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Routes[R]>}
 */
export async function follow(route, request, signal, onProgress) {
  const response = await post(route, request, "application/x-ndjson", signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  let result;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (message.progress) onProgress(message.progress);
      else result = message;
    }
  }
  if (!result) throw new Error("The server stopped before it answered.");
  return result;
}

/**
 * @param {string} route
 * @param {Request} request
 * @param {string} accept
 * @param {AbortSignal} [signal]
 */
async function post(route, request, accept, signal) {
  const body = JSON.stringify(request, (_, value) => (value === "" ? undefined : value));
  const headers = { "content-type": "application/json", accept };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal }).catch((cause) => {
    throw new Error("The server does not answer. Is `slidewise serve` still running?", { cause });
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
