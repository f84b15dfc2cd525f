// Downloads the engine's parts, in the worker. The build gzips them itself, since a static file host may not
// compress.

/** @typedef {{url: string, size: number}} Part */

const SILENCE_MS = 20000;

/** @param {BlobPart[]} chunks A gzip file. A truncated one is rejected, since gzip ends in a checksum. */
const unpacked = (chunks) =>
  new Response(new Blob(chunks).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {URL} url @param {(bytes: number) => void} onBytes */
async function fetchChunks(url, onBytes) {
  const abort = new AbortController();
  const chunks = [];
  let silence = setTimeout(() => abort.abort(), SILENCE_MS);
  // Bypass the HTTP cache. While a site is being published a part can be missing or truncated, and the cache
  // would keep that broken response.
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
 * Returns a part of the engine, from the service worker's cache if it is there. A downloaded part is stored
 * in that cache unpacked, so that nothing is fetched twice.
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
