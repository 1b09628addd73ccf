// The server's routes. All reading, rules and search happen there.

/** @import { Progress, Request, Routes } from "./types.js" */

/**
 * Calls a route. Aborting `signal` closes the connection, which stops the server's work.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Request} request Empty fields are left out.
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Routes[R]>}
 */
export async function call(route, request, signal, onProgress) {
  const body = JSON.stringify(request, (_, value) => (value === "" ? undefined : value));
  // As JSON Lines, a half-typed board is an error line, not a failed request that the browser would log.
  const headers = { "content-type": "application/json", accept: "application/x-ndjson" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal }).catch((cause) => {
    throw new Error("The server does not answer. Is `slidewise serve` still running?", { cause });
  });
  let result;
  for await (const message of messages(response)) {
    signal?.throwIfAborted();
    if (message.error) throw new Error(message.error);
    if (message.progress) onProgress?.(message.progress);
    else result = message;
  }
  signal?.throwIfAborted();
  if (!result) throw new Error("The server stopped before it answered.");
  return result;
}

/** @param {Response} response */
async function* messages(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
