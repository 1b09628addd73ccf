// The tables that searches have built, kept between visits in IndexedDB. A Blob stays on disk until it is read.

const STORE = "tables";
/** Past this, the tables that were built first make room. */
const MOST_BYTES = 512 * 2 ** 20;

/** @type {IDBDatabase | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The tables by name, oldest first. A browser that keeps no site data starts with none. */
export async function loadTables() {
  try {
    const opening = indexedDB.open("slidewise");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    database = await resultOf(opening);
    /** @type {{ name: string, table: Blob, built: number }[]} */
    const kept = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
    return new Map(
      kept.sort((one, other) => one.built - other.built).map(({ name, table }) => [name, table]),
    );
  } catch {
    return /** @type {Map<string, Blob>} */ (new Map());
  }
}

/**
 * Adds a table. If the disk refuses it, it lasts for this visit.
 * @param {Map<string, Blob>} tables
 * @param {string} name
 * @param {Blob} table
 */
export function keepTable(tables, name, table) {
  const store = database?.transaction(STORE, "readwrite").objectStore(STORE);
  tables.set(name, table);
  store?.put({ name, table, built: Date.now() });
  let bytes = [...tables.values()].reduce((sum, { size }) => sum + size, 0);
  for (const [oldest, { size }] of tables) {
    if (bytes <= MOST_BYTES) break;
    tables.delete(oldest);
    store?.delete(oldest);
    bytes -= size;
  }
}
