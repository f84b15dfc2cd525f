// The page's end of the connection to the app's worker. Calls made before the engine is ready are queued.

import { STORAGE } from "../../storage_name.js";
import { Problem } from "../problem.js";
import { keepOffline, recoverFromFailedDownload } from "./offline.js";
import { checkStorage, noteWrite, report, status } from "./status.js";

/** @typedef {{value?: any, error?: {code: string, params: object}}} Reply */

const RETRY_MS = 3000;
const JUST_RELOADED_MS = 60000;

/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
/** @type {string[]} */
const waiting = [];
/** @type {Worker | null} */
let worker = null;
let lastId = 0;

// WebKit freezes the worker of a page that has been left, and a write in progress at that moment blocks the
// database for every later page. So the worker is terminated when the page is hidden, which loses only
// changes that were never shown. A page that is shown again reloads.
addEventListener("pagehide", () => {
  worker?.terminate();
  for (const back of ["pageshow", "visibilitychange"])
    addEventListener(back, () => document.hidden || location.reload());
});

const failure = () =>
  ["unsupported", "broken"].includes(status.engine) && { code: `app_${status.engine}`, params: {} };

/** @param {object} message */
function post(message) {
  const text = JSON.stringify(message);
  if (status.engine === "ready") worker?.postMessage(text);
  else waiting.push(text);
}

/**
 * Sends a request to the worker and passes each reply to `tell`. Returns a function that stops listening.
 * @param {{name: string, args: unknown[], follow?: boolean}} asked @param {(reply: Reply) => void} tell
 */
export function listen(asked, tell) {
  const id = ++lastId;
  const error = failure();
  if (error) queueMicrotask(() => tell({ error }));
  listeners.set(id, tell);
  post({ id, ...asked });
  return () => [listeners.delete(id), asked.follow && post({ id, unfollow: true })];
}

/** @param {string} name @param {unknown[]} args @returns {Promise<any>} */
export const askEngine = (name, ...args) =>
  new Promise((resolve, reject) => {
    const stop = listen({ name, args }, ({ value, error }) => {
      stop();
      if (error) reject(new Problem(error.code, error.params));
      else resolve(value);
    });
  });

export const stopEngine = () => worker?.terminate();

/**
 * @param {object} parts the address and size of each file that the worker must fetch
 * @param {string} [syncUrl] where to synchronise, if there is a server
 */
export function startEngine(parts, syncUrl) {
  /** @param {Partial<typeof status>} changes */
  function note(changes) {
    if (changes.engine === "ready") for (const text of waiting.splice(0)) worker?.postMessage(text);
    report(changes.loaded ? { ...changes, engine: "loading" } : changes);
    if (changes.engine && changes.engine !== "ready") worker?.terminate();
    // A broken build checks for updates too, since the next build may fix it.
    if (changes.engine === "ready" || changes.engine === "broken") keepOffline();
    if (changes.engine === "unreachable") {
      // Retry in a new worker, because a module that failed to load stays failed for as long as its worker
      // lives.
      setTimeout(startEngine, RETRY_MS, parts, syncUrl);
      // An error here can be ignored, since this runs again after the next failed download.
      recoverFromFailedDownload().catch(() => {});
    }
    const error = failure();
    if (error) for (const tell of listeners.values()) tell({ error });
  }

  // WebKit restores lost storage only in a new page, so reload. If the page has only just been reloaded,
  // report the failure and leave it to the player, to avoid a loop.
  function recoverStorage() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (arrival?.type === "reload" && performance.now() < JUST_RELOADED_MS) note({ engine: "broken" });
    else location.reload();
  }

  // Module workers need no check of their own: every browser that passes old_browser.js and has
  // DecompressionStream supports them.
  if (!("WebAssembly" in self && "Worker" in self && "DecompressionStream" in self))
    return note({ engine: "unsupported" });
  checkStorage("persisted");
  worker = new Worker("js/backend/device/worker.js", { type: "module", name: STORAGE });
  worker.onerror = (event) => note({ engine: event.message ? "broken" : "unreachable" });
  worker.onmessage = ({ data }) => {
    if (data.storageLost) return recoverStorage();
    if (typeof data !== "string") return data.stored ? noteWrite() : note(data.status);
    const reply = JSON.parse(data);
    return reply.sync ? report({ sync: reply.sync }) : listeners.get(reply.id)?.(reply);
  };
  worker.postMessage({ site: new URL(".", location.href).href, parts, syncUrl });
}
