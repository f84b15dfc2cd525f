// The page's end of the worker. What is asked before the engine is ready waits for it.

import { Problem } from "../problem.js";
import { catchUp, keepOffline } from "./offline.js";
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

// WebKit freezes the worker of a page that has been left, and a write that it was making then blocks every
// later page. So it is ended, which drops only what was never shown, and a page that comes back starts afresh.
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

/** Tells each reply, until what it gives is called. @param {{name: string, args: unknown[], follow?: boolean}} asked @param {(reply: Reply) => void} tell */
export function listen(asked, tell) {
  const id = ++lastId;
  const error = failure();
  if (error) queueMicrotask(() => tell({ error }));
  listeners.set(id, tell);
  post({ id, ...asked });
  return () => [listeners.delete(id), asked.follow && post({ id, unfollow: true })];
}

/** @param {string} name @param {unknown[]} args @returns {Promise<any>} */
export const call = (name, ...args) =>
  new Promise((resolve, reject) => {
    const stop = listen({ name, args }, ({ value, error }) => {
      stop();
      if (error) reject(new Problem(error.code, error.params));
      else resolve(value);
    });
  });

/** @param {object} parts what the worker has to fetch */
export function startEngine(parts) {
  /** @param {Partial<typeof status>} changes */
  function note(changes) {
    if (changes.engine === "ready") for (const text of waiting.splice(0)) worker?.postMessage(text);
    report(changes.loaded ? { ...changes, engine: "loading" } : changes);
    if (changes.engine && changes.engine !== "ready") worker?.terminate();
    // A broken build looks for updates too, since the next one may mend it.
    if (changes.engine === "ready" || changes.engine === "broken") keepOffline();
    if (changes.engine === "unreachable") {
      // A module that failed to load stays failed for as long as its worker lives.
      setTimeout(startEngine, RETRY_MS, parts);
      catchUp().catch(() => {}); // It is tried again after the next failure.
    }
    const error = failure();
    if (error) for (const tell of listeners.values()) tell({ error });
  }

  // Only a new page gets WebKit's storage back. If a reload has just failed to help, the player decides.
  function recoverStorage() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (arrival?.type === "reload" && performance.now() < JUST_RELOADED_MS) note({ engine: "broken" });
    else location.reload();
  }

  // Every browser that old_browser.js lets in has workers that are modules, if it has DecompressionStream.
  if (!("WebAssembly" in self && "Worker" in self && "DecompressionStream" in self))
    return note({ engine: "unsupported" });
  checkStorage("persisted");
  worker = new Worker("js/backend/device/worker.js", { type: "module" });
  worker.onerror = (event) => note({ engine: event.message ? "broken" : "unreachable" });
  worker.onmessage = ({ data }) => {
    if (data.storageLost) return recoverStorage();
    if (typeof data !== "string") return data.stored ? noteWrite() : note(data.status);
    const reply = JSON.parse(data);
    return listeners.get(reply.id)?.(reply);
  };
  worker.postMessage({ site: new URL(".", location.href).href, parts });
}
