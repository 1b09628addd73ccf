// The library behind `slidewise serve`. Closing the connection stops its work.

/** @import { Backend } from "../types.js" */

/** @type {Backend} */
export async function askServer(route, body, signal, onProgress) {
  // As JSON Lines, a half-typed board is an error line, not a failed request that the browser would log.
  const headers = { "content-type": "application/json", accept: "application/x-ndjson" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal }).catch((cause) => {
    throw new Error("The server does not answer. Is `slidewise serve` still running?", { cause });
  });
  let answer;
  for await (const message of jsonLines(response)) {
    signal.throwIfAborted();
    if (message.progress) onProgress(message.progress);
    else answer = message;
  }
  if (!answer) throw new Error("The server stopped before it answered.");
  return answer;
}

/** @param {Response} response */
async function* jsonLines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
