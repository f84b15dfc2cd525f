// Fetching the engine's parts, in the worker. They are packed by the build, since a file host may not compress.

/** @typedef {{url: string, size: number}} Part */

const SILENCE_MS = 20000;

/** @param {BlobPart[]} chunks It throws unless they are whole, since gzip ends in a checksum. */
const unpacked = (chunks) =>
  new Response(new Blob(chunks).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {URL} url @param {(bytes: number) => void} onBytes */
async function fetchChunks(url, onBytes) {
  const abort = new AbortController();
  const chunks = [];
  let silence = setTimeout(() => abort.abort(), SILENCE_MS);
  // While a site is being published a part can be missing or cut short, and the HTTP cache would keep it so.
  const reader = (await fetch(url, { signal: abort.signal, cache: "no-cache" })).body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    clearTimeout(silence);
    silence = setTimeout(() => abort.abort(), SILENCE_MS);
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  clearTimeout(silence);
  return chunks;
}

/**
 * What it fetches goes unpacked into the service worker's cache, so that nothing is fetched twice.
 * @param {URL} site @param {Part} part @param {(bytes: number, wasKept?: boolean) => void} onBytes
 */
export async function download(site, part, onBytes) {
  const url = new URL(part.url, site);
  const cache = await self.caches?.open(`cinquillo ${site.pathname}`).catch(() => null);
  const kept = await cache?.match(url).catch(() => null);
  if (kept) {
    onBytes(part.size, true);
    return kept.arrayBuffer();
  }
  const bytes = await unpacked(await fetchChunks(url, onBytes));
  await cache?.put(url, new Response(bytes)).catch(() => {});
  return bytes;
}
