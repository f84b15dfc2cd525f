// The page's side of the service worker. It reports whether the app would open offline, and switches to a
// newer build when there is one.

import { whenFileFails } from "../../files.js";
import { claimStorage } from "../../storage_name.js";
import { report, status } from "./status.js";
import { within } from "./time_limit.js";

/** @typedef {{build: string, whole: boolean}} Copy a service worker's build, and whether it has every file */

const RETRY_MS = 10000;
const TIMEOUT_MS = 5000;
const NUDGE_MS = 600;

const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const site = new URL(".", location.href).href;

/** The build that this page came from. */
let build = "";
/** Whether the service worker now serves another build's files, which may not work with this page's code. */
let superseded = false;
let keeping = false;
let reviews = 0;
let retry = 0;

/**
 * Finds this app's service worker registration. The scope is checked, because the worker of another site on
 * this host may cover our address too.
 */
async function registered() {
  const registration = workers && (await within(TIMEOUT_MS, workers.getRegistration()));
  return registration?.scope === site ? registration : undefined;
}

/**
 * Asks a service worker for its build and whether it has every file; "fill" first fetches what is missing.
 * Resolves to undefined on a timeout, since release 1.1's service worker never answers.
 * @param {ServiceWorker | null | undefined} worker
 * @param {"check" | "fill"} question
 * @returns {Promise<Copy | undefined>}
 */
async function ask(worker, question) {
  if (!worker) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return within(TIMEOUT_MS, new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))));
}

/**
 * Activates a waiting service worker. Resolves to whether it became active in time.
 * @param {ServiceWorker} waiting
 */
async function takeOver(waiting) {
  waiting.postMessage("take over");
  // If a request reaches the old worker just as it stops, Chromium puts off the change until the next
  // navigation, which it may then never finish. So a hidden frame makes that navigation, and not this page.
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: "icon.svg" });
  const nudging = setInterval(() => waiting.state === "installed" && document.body.append(frame), NUDGE_MS);
  const isActive = () => waiting.state === "activated";
  await within(
    TIMEOUT_MS,
    new Promise((done) => waiting.addEventListener("statechange", () => isActive() && done(null))),
  );
  clearInterval(nudging);
  frame.remove();
  return isActive();
}

/**
 * Asks the service workers what they hold, and reports the app's offline and update status. A worker's
 * `state` cannot be trusted for this: its cache can be emptied, and WebKit leaves it at "activating" in a
 * page that loaded at that moment.
 */
async function review() {
  const [turn, registration] = [++reviews, await registered()];
  const { active, waiting, installing } = registration ?? {};
  if (registration) registration.onupdatefound = review;
  for (const worker of [active, waiting, installing]) if (worker) worker.onstatechange = review;
  const [now, next] = await Promise.all([ask(active, "check"), ask(waiting, "check")]);
  if (turn !== reviews || status.offline === "impossible") return;
  // A new worker normally waits, to protect a page that runs on the older files. It can take over at once if
  // this page is already of its build, or if the older files are incomplete.
  if (waiting && next?.whole && (next.build === build || !now?.whole)) takeOver(waiting);
  const newest = waiting ? next : now;
  const update = Boolean(newest?.whole && newest.build !== build && (waiting || !installing));
  superseded = update && !waiting;
  report({ offline: now?.whole && newest?.whole ? "ready" : "saving", update });
  clearTimeout(retry);
  if (keeping && status.offline === "saving") retry = setTimeout(keepOffline, RETRY_MS);
}

/** Has the service worker cache any file that it lacks, and download a newer build if there is one. */
export async function keepOffline() {
  if (!workers || status.offline === "impossible") return;
  keeping = true;
  const known = await registered();
  // A TypeError means that the download failed. Any other error means that the browser refuses service
  // workers.
  const registering = (known?.update() ?? workers.register("service_worker.js")).catch(
    (error) => known || error instanceof TypeError || report({ offline: "impossible" }),
  );
  // A long download outlasts the wait for this answer, in which case a later `review` finds the outcome.
  const filling = ask(known?.waiting ?? known?.active, "fill");
  await Promise.all([review(), registering.then(review), filling.then(review)]);
}

export async function applyUpdate() {
  const waiting = (await registered())?.waiting;
  if (waiting) await takeOver(waiting);
  location.reload();
}

/**
 * Says which build the host publishes, and downloads it if it is not this page's. `status.update` then tells
 * when it is whole.
 * @returns {Promise<"same" | "other" | "none">}
 */
export async function fetchNewer() {
  const response = await fetch("build.json", { cache: "no-store" });
  if (response.status === 404) return "none";
  /** @type {{build: string, files: Record<string, string>}} */
  const published = await response.json();
  if (published.build === build) return "same";
  if (await registered()) await keepOffline();
  else if (!status.update) {
    // Refetch the files first, because a reload alone would take the old scripts from the browser's HTTP cache.
    const renewed = Object.entries(published.files)
      .filter(([path]) => !path.endsWith(".pack"))
      .map(([path, hash]) => fetch(path, { cache: "no-cache", integrity: `sha256-${hash}` }));
    await Promise.all(renewed);
    report({ update: true });
  }
  return "other";
}

/**
 * Recovers from a failure to download the engine. If the site has been republished since this page was
 * fetched, the engine that the page asks for is gone for good, so the page reloads as the new build.
 */
export async function recoverFromFailedDownload() {
  await fetchNewer();
  // A match that a server is running needs no engine, and is not interrupted for one.
  const isPlaying = !status.local && location.hash.startsWith("#/t/");
  if (status.update && status.engine !== "ready" && !isPlaying) await applyUpdate();
}

/**
 * Goes to the same screen of the plain page, for a server that no longer offers the app. What the app has
 * stored stays, for the day that it is offered again.
 * @param {string} root the server's address
 */
export async function leaveApp(root) {
  await (await registered())?.unregister();
  history.replaceState(null, "", root + location.hash);
  location.reload();
}

/** A late screen's script is named by its contents, so after an update only the new build can open that screen. */
async function replaceIfUpdated() {
  await within(TIMEOUT_MS, fetchNewer());
  if (status.update) await new Promise(applyUpdate);
}

/**
 * Resolves once the page may be drawn. If an update is waiting, the page reloads into it instead.
 * @param {string} pageBuild
 */
export async function launch(pageBuild) {
  build = pageBuild;
  whenFileFails(replaceIfUpdated);
  await claimStorage();
  const waiting = (await registered())?.waiting;
  const next = await ask(waiting, "check");
  if (waiting && next?.whole && next.build !== build && (await takeOver(waiting)))
    await new Promise(() => location.reload());
  // Browsers check for updates on navigation, but an installed app can stay open for weeks without one.
  for (const back of ["visibilitychange", "online"])
    addEventListener(back, () => keeping && !document.hidden && keepOffline());
  // If another tab has updated the app, this tab reloads at its next change of screen, when nobody is making
  // a move.
  addEventListener("hashchange", () => superseded && location.reload());
  review();
}
