// Runs the WebAssembly library for browser.js. It starts from a Blob, so it imports nothing.
// The functions that it lends are declared in src/platform/browser/ and web/wasm/src/lib.rs.

/** @import { FromWorker, Library, ToWorker } from "../types.js" */

/** @type {Library} */
let library;
/** @type {Map<string, Blob>} */
let tables;
/** The pieces of each table that is being saved. @type {Uint8Array<ArrayBuffer>[][]} */
const drafts = [];
let panic = "";

const post = (/** @type {FromWorker} */ message) => postMessage(message);
/** Addresses and lengths arrive as signed numbers. @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} */
const bytesAt = (start, length) => new Uint8Array(library.memory.buffer, start >>> 0, length >>> 0);
/** @type {(start: number, length: number) => string} */
const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));

/** @type {Record<string, (...numbers: number[]) => number | boolean | void>} */
const host = {
  milliseconds: () => performance.now(),
  post_line: (line, length) => post({ line: textAt(line, length) }),
  report_panic: (text, length) => void (panic = textAt(text, length)),
  file_length: (name, length) => tables.get(textAt(name, length))?.size ?? -1,
  read_file(name, length, offset, target, count) {
    try {
      const piece = tables.get(textAt(name, length))?.slice(offset, offset + count) ?? new Blob();
      bytesAt(target, count).set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(piece)));
      return true;
    } catch {
      // The browser has taken the table back, and the library builds it again.
      return false;
    }
  },
  start_draft: () => drafts.push([]) - 1,
  write_draft: (draft, bytes, length) => void drafts[draft].push(bytesAt(bytes, length).slice()),
  end_draft(draft, name, length) {
    const pieces = drafts[draft].splice(0);
    if (length === 0) return;
    const table = new Blob(pieces);
    tables.set(textAt(name, length), table);
    post({ name: textAt(name, length), table });
  },
};

/** Copies text into the library, which then owns it. @param {string} text */
function give(text) {
  const bytes = new TextEncoder().encode(text);
  const start = library.allocate(bytes.length);
  bytesAt(start, bytes.length).set(bytes);
  return [start, bytes.length];
}

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    tables = data.tables;
    library ??= /** @type {Library} */ ((await WebAssembly.instantiate(data.module, { host })).exports);
    library.answer(...give(data.route), ...give(data.body));
  } catch (error) {
    post({ fault: panic || `${error}. It may have run out of memory.` });
  }
};
