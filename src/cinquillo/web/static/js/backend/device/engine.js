// The page's end of the worker. What is asked before the engine is ready waits for it.

import { Problem } from "../problem.js";
import { checkStorage, keepOffline, noteWrite, report, status } from "./status.js";

/** @typedef {{value?: any, error?: {code: string, params: object}}} Reply */

const RETRY_MS = 3000;

/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
/** @type {string[]} */
const waiting = [];
/** @type {Worker | null} */
let worker = null;
let asked = 0;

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

/** Tells each reply, until what it gives is called. @param {string} name @param {unknown[]} args @param {(reply: Reply) => void} tell */
export function listen(name, args, tell) {
  const id = ++asked;
  const error = failure();
  if (error) queueMicrotask(() => tell({ error }));
  listeners.set(id, tell);
  post({ id, name, args });
  return () => [listeners.delete(id), name === "follow" && post({ id, name: "unfollow" })];
}

/** @param {string} name @param {unknown[]} args @returns {Promise<any>} */
export const call = (name, ...args) =>
  new Promise((resolve, reject) => {
    const stop = listen(name, args, ({ value, error }) => {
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
    if (changes.engine === "ready") keepOffline();
    else if (changes.engine) worker?.terminate();
    // A module that failed to load stays failed for as long as its worker lives.
    if (changes.engine === "unreachable") setTimeout(startEngine, RETRY_MS, parts);
    const error = failure();
    if (error) for (const tell of listeners.values()) tell({ error });
  }

  // Whatever has DecompressionStream has workers that are modules, except Firefox 113.
  if (!("WebAssembly" in self && "Worker" in self && "DecompressionStream" in self))
    return note({ engine: "unsupported" });
  checkStorage("persisted");
  worker = new Worker("js/backend/device/worker.js", { type: "module" });
  worker.onerror = (event) => note({ engine: event.message ? "broken" : "unreachable" });
  worker.onmessage = ({ data }) => {
    if (typeof data !== "string") return data.stored ? noteWrite() : note(data.status);
    const reply = JSON.parse(data);
    return listeners.get(reply.id)?.(reply);
  };
  worker.postMessage({ site: new URL(".", location.href).href, parts });
}
