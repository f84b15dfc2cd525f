// IndexedDB for cinquillo/device/storage.py, in the worker. Every question is one transaction.

/** @typedef {(string | number)[]} Key */
/** @typedef {{put: [Key, unknown][], delete: Key[], expect: [Key, number | null][]}} Edit */

const NAME = "cinquillo";
const FORMAT = 1;
const VALUES = "values";

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export function openStorage() {
  opened ??= (async () => {
    const request = indexedDB.open(NAME, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(VALUES);
    const database = await result(request);
    database.onversionchange = () => database.close(); // a newer version's tab must not wait for this one
    return database;
  })();
  return opened;
}

/** An array sorts after any text or number. @param {Key} prefix */
const under = (prefix) => IDBKeyRange.bound(prefix, [...prefix, []]);

/** @param {IDBDatabase} database @param {Key[]} prefixes */
function read(database, prefixes) {
  const values = database.transaction(VALUES).objectStore(VALUES);
  return Promise.all(prefixes.map((prefix) => result(values.getAll(under(prefix)))));
}

/** Resolves once it is on disk. @param {IDBDatabase} database @param {Edit} edit */
function write(database, edit) {
  const transaction = database.transaction(VALUES, "readwrite", { durability: "strict" });
  const values = transaction.objectStore(VALUES);
  return new Promise((resolve, reject) => {
    function apply() {
      try {
        for (const prefix of edit.delete) values.delete(under(prefix));
        for (const [key, value] of edit.put) values.put(value, key);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    }
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => reject(transaction.error);
    const found = edit.expect.map(([key]) => values.get(key));
    const asExpected = () =>
      edit.expect.every(([, version], n) => (found[n]?.result?.version ?? null) === version);
    const last = found.at(-1);
    if (!last) return apply();
    // Requests are answered in order.
    last.onsuccess = () => (asExpected() ? apply() : reject(new DOMException("", "conflict")));
  });
}

/** @type {Record<string, string>} */
const CODES = { conflict: "conflict", QuotaExceededError: "storage_full", VersionError: "database_newer" };

/** @param {unknown} error */
export const codeOf = (error) => CODES[/** @type {Error | null} */ (error)?.name ?? ""] ?? "storage_failed";

/** @param {Edit | {read: Key[]}} question @returns {Promise<{value: unknown} | {error: string}>} */
export async function askStorage(question) {
  try {
    const database = await openStorage();
    return { value: await ("read" in question ? read(database, question.read) : write(database, question)) };
  } catch (error) {
    // Safari drops the connection of a page that has been out of sight, so the next question opens another.
    if (codeOf(error) !== "conflict") opened = null;
    return { error: codeOf(error) };
  }
}
