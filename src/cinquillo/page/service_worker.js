// Keeps the app for playing offline. The build puts BUILD before this: its id, and each file's path and hash.
// A new build is fetched whole beside the old one. It takes over when a page asks it to
// (js/backend/device/offline.js), or once every page of the old one has closed.

/** @type {any} */
const worker = self;
/** @type {{build: string, files: Record<string, string>}} */
const { build, files } = worker.BUILD;
const site = new URL(".", location.href);
const opened = () => caches.open(`cinquillo ${site.pathname}`);

/** Versions share a cache, so a file that has not changed, or has half an update behind it, is not fetched again. @param {string} path */
const keyOf = (path) => new URL(`${path}?${files[path]}`, site).href;

/** The engine's parts, which its worker takes from the cache itself. @param {string} path */
const isPacked = (path) => path.endsWith(".pack");

async function missing() {
  const kept = new Set((await (await opened()).keys()).map(({ url }) => url));
  return Object.keys(files).filter((path) => !kept.has(keyOf(path)));
}

/** @param {string} path */
async function fetchAndKeep(path) {
  const integrity = `sha256-${files[path]}`;
  // By its plain address first, which the browser most likely has from showing the page.
  const response = await fetch(path === "index.html" ? site : path, { integrity }).catch(() =>
    fetch(keyOf(path), { integrity, cache: "reload" }),
  );
  // A host may have redirected, and a page cannot be shown from such an answer.
  const headers = { "content-type": response.headers.get("content-type") ?? "" };
  const body = isPacked(path) ? response.body?.pipeThrough(new DecompressionStream("gzip")) : response.body;
  const whole = new Response(await new Response(body).blob(), { headers });
  await (await opened()).put(keyOf(path), whole);
}

/** @type {Promise<unknown> | null} */
let filling = null;

/** Fetches what is missing, once for all who ask meanwhile. Gives whether nothing is missing any more. */
async function fill() {
  filling ??= missing()
    .then((paths) => Promise.allSettled(paths.map(fetchAndKeep)))
    .finally(() => (filling = null));
  await filling;
  return isWhole();
}

const isWhole = async () => (await missing()).length === 0;

async function install() {
  if (!(await fill())) throw new Error("Some of the app's files did not come, or were another build's.");
}

async function activate() {
  await worker.clients.claim();
  // While a still newer build is on its way, what looks unused is what it has fetched so far.
  if (!worker.registration.installing && !worker.registration.waiting) {
    const [cache, wanted] = [await opened(), Object.keys(files).map(keyOf)];
    for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
  }
}

/** @param {MessageEvent<"check" | "fill" | "take over">} event */
async function answer({ data, ports: [port] }) {
  if (data === "take over") worker.skipWaiting();
  else port?.postMessage({ build, whole: await (data === "fill" ? fill() : isWhole()) });
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(answer(event));
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = pathname.slice(site.pathname.length) || "index.html";
  if (origin !== site.origin || !pathname.startsWith(site.pathname) || !Object.hasOwn(files, path)) return;
  if (isPacked(path)) return;
  const kept = opened().then((cache) => cache.match(keyOf(path)));
  event.respondWith(kept.catch(() => null).then((response) => response ?? fetch(event.request)));
};
