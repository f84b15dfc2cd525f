// How the app stands: its engine, its storage, and its copy for playing offline.

/** @import {AppStatus} from "../interface.js" */

const RETRY_MS = 10000;

/** @type {AppStatus} */
export let status = {
  engine: "loading",
  loaded: navigator.serviceWorker?.controller ? 1 : 0,
  storage: "unknown",
  offline: !navigator.serviceWorker ? "impossible" : navigator.serviceWorker.controller ? "ready" : "saving",
};
/** @type {((status: AppStatus) => void)[]} */
const watchers = [];
let askedToPersist = false;

/** @param {Partial<AppStatus>} changes */
export function report(changes) {
  if (Object.entries(changes).every(([name, value]) => Reflect.get(status, name) === value)) return;
  status = { ...status, ...changes };
  for (const tell of watchers) tell(status);
}

/** @param {(status: AppStatus) => void} tell */
export function watchApp(tell) {
  watchers.push(tell);
  tell(status);
}

/** @param {"persisted" | "persist"} how */
export async function checkStorage(how) {
  const kept = await navigator.storage?.[how]?.().catch(() => false);
  if (status.storage !== "forbidden") report({ storage: kept ? "kept" : "at_risk" });
}

/** Firefox puts the question to the player, so it waits until there is something to keep. */
export function noteWrite() {
  if (!askedToPersist || status.storage === "full") checkStorage(askedToPersist ? "persisted" : "persist");
  askedToPersist = true;
}

/** Has the service worker fetch what the engine did not; or a newer version, if there is one. */
export async function keepOffline() {
  if (status.offline === "impossible") return;
  const again = () => status.offline === "saving" && setTimeout(keepOffline, RETRY_MS);
  navigator.serviceWorker.ready.then(() => report({ offline: "ready" }));
  try {
    const { installing } = await navigator.serviceWorker.register("service_worker.js");
    installing?.addEventListener("statechange", () => installing.state === "redundant" && again());
  } catch (error) {
    if (error instanceof TypeError) again();
    else if (status.offline === "saving") report({ offline: "impossible" });
  }
}
