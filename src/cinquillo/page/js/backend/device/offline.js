// The page's side of the service worker: whether the app would open offline, and moving to a newer build.

import { report, status } from "./status.js";

/** @typedef {{build: string, whole: boolean}} Copy a service worker's build, and whether it has every file */

const RETRY_MS = 10000;
const PATIENCE_MS = 5000;

const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const site = new URL(".", location.href).href;

/** The build that this page came from. */
let build = "";
/** Whether the service worker now serves another build's files, which this page's code may not fit. */
let superseded = false;
let keeping = false;
let reviews = 0;
let retry = 0;

/** @template T @param {Promise<T>} promise @returns {Promise<T | undefined>} */
const inTime = (promise) =>
  Promise.race([promise, new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]).catch(() => undefined);

/** A service worker of another site on this host may cover our address too, so the scope is checked. */
async function registered() {
  const registration = workers && (await inTime(workers.getRegistration()));
  return registration?.scope === site ? registration : undefined;
}

/**
 * Release 1.1's service worker never answers.
 * @param {ServiceWorker | null | undefined} worker
 * @param {"check" | "fill"} question
 * @returns {Promise<Copy | undefined>}
 */
async function ask(worker, question) {
  if (!worker) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return inTime(new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))));
}

/** Puts a waiting service worker in charge. Gives whether that happened in time. @param {ServiceWorker} waiting */
async function takeOver(waiting) {
  waiting.postMessage("take over");
  const isActive = () => waiting.state === "activated";
  await inTime(
    new Promise((done) => waiting.addEventListener("statechange", () => isActive() && done(null))),
  );
  return isActive();
}

/**
 * Reports what the service workers hold now. A worker's `state` proves nothing: its cache can be emptied, and
 * WebKit leaves it at "activating" in a page that loaded at that moment.
 */
async function review() {
  const [turn, registration] = [++reviews, await registered()];
  const { active, waiting, installing } = registration ?? {};
  if (registration) registration.onupdatefound = review;
  for (const worker of [active, waiting, installing]) if (worker) worker.onstatechange = review;
  const [now, next] = await Promise.all([ask(active, "check"), ask(waiting, "check")]);
  if (turn !== reviews || status.offline === "impossible") return;
  // Waiting protects a page that runs on the older files. It is pointless if this one does not, or they are lost.
  if (waiting && next?.whole && (next.build === build || !now?.whole)) takeOver(waiting);
  const newest = waiting ? next : now;
  const update = Boolean(newest?.whole && newest.build !== build && (waiting || !installing));
  superseded = update && !waiting;
  report({ offline: now?.whole && newest?.whole ? "ready" : "saving", update });
  clearTimeout(retry);
  if (keeping && status.offline === "saving") retry = setTimeout(keepOffline, RETRY_MS);
}

/** Has a service worker fetch every file that is not yet kept, and a newer build if there is one. */
export async function keepOffline() {
  if (!workers || status.offline === "impossible") return;
  keeping = true;
  const known = await registered();
  // A TypeError is a failed download. Any other error is the browser's refusal.
  const registering = (known?.update() ?? workers.register("service_worker.js")).catch(
    (error) => known || error instanceof TypeError || report({ offline: "impossible" }),
  );
  // The answer to a long download comes too late, and a later review sees its outcome.
  const filling = ask(known?.waiting ?? known?.active, "fill");
  await Promise.all([review(), registering.then(review), filling.then(review)]);
}

export async function applyUpdate() {
  const waiting = (await registered())?.waiting;
  if (waiting) await takeOver(waiting);
  location.reload();
}

/**
 * Call when the engine cannot be fetched. If the site has been published again since this page was fetched,
 * the engine that the page asks for is gone for good, so the page is replaced.
 */
export async function catchUp() {
  /** @type {{build: string, files: Record<string, string>}} */
  const published = await (await fetch("build.json", { cache: "no-store" })).json();
  if (published.build === build) return;
  if (await registered()) {
    await keepOffline();
    if (status.update && status.engine !== "ready") await applyUpdate();
    return;
  }
  // A reload alone would take the old scripts from the browser's HTTP cache again.
  const renewed = Object.entries(published.files)
    .filter(([path]) => !path.endsWith(".pack"))
    .map(([path, hash]) => fetch(path, { cache: "no-cache", integrity: `sha256-${hash}` }));
  await Promise.all(renewed);
  if (status.engine !== "ready") location.reload();
}

/**
 * Resolves once the page may be drawn. If an update is waiting, the page reloads into it instead.
 * @param {string} pageBuild
 */
export async function launch(pageBuild) {
  build = pageBuild;
  const waiting = (await registered())?.waiting;
  const next = await ask(waiting, "check");
  if (waiting && next?.whole && next.build !== build && (await takeOver(waiting)))
    await new Promise(() => location.reload());
  // An installed app can stay open for weeks without a navigation, which is when browsers look for updates.
  for (const back of ["visibilitychange", "online"])
    addEventListener(back, () => keeping && !document.hidden && keepOffline());
  // Another tab has updated the app. This one follows between two screens, when nobody is making a move.
  addEventListener("hashchange", () => superseded && location.reload());
  review();
}
