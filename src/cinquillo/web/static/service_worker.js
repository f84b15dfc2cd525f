// Keeps the app for playing offline. The build puts FILES before this: each file's path, and its hash.
// A new version is fetched whole beside the old one, and takes over once every page of the old has closed.

/** @type {any} */
const worker = self;
/** @type {Record<string, string>} */
const files = worker.FILES;
const site = new URL(".", location.href);
const opened = () => caches.open(`cinquillo ${site.pathname}`);

/** Versions share a cache, so a file that has not changed, or has half an update behind it, is not fetched again. @param {string} path */
const keyOf = (path) => new URL(`${path}?${files[path]}`, site).href;

/** The engine's parts, which its worker takes from the cache itself. @param {string} path */
const isPacked = (path) => path.endsWith(".pack");

async function fetchMissing() {
  const cache = await opened();
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(files).filter((path) => !kept.has(keyOf(path)));
  await Promise.all(
    missing.map(async (path) => {
      const integrity = `sha256-${files[path]}`;
      // By its plain address first, which the browser most likely has from showing the page.
      const response = await fetch(path === "index.html" ? site : path, { integrity }).catch(() =>
        fetch(keyOf(path), { integrity, cache: "reload" }),
      );
      // A host may have redirected, and a page cannot be shown from such an answer.
      const headers = { "content-type": response.headers.get("content-type") ?? "" };
      const body = isPacked(path)
        ? response.body?.pipeThrough(new DecompressionStream("gzip"))
        : response.body;
      await cache.put(keyOf(path), new Response(await new Response(body).blob(), { headers }));
    }),
  );
}

async function takeOver() {
  // While a still newer version is on its way, what looks unused is what it has fetched so far.
  if (!worker.registration.installing) {
    const [cache, wanted] = [await opened(), Object.keys(files).map(keyOf)];
    for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
  }
  await worker.clients.claim();
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fetchMissing());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = pathname.slice(site.pathname.length) || "index.html";
  if (origin !== site.origin || !pathname.startsWith(site.pathname) || !Object.hasOwn(files, path)) return;
  if (isPacked(path)) return;
  const kept = opened().then((cache) => cache.match(keyOf(path)));
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
};
