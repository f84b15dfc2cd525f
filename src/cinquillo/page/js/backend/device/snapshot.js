// Python's memory just after our modules are imported. Restoring it is several times quicker than starting.
// Each device makes its own, since it holds what Python found the browser able to do, and is 5 MB to download.

/** @param {URL} site @param {string} version */
export function snapshotOf(site, version) {
  const name = `cinquillo ${site.pathname} snapshot`;
  const key = new URL(`snapshot?${new URLSearchParams({ version, browser: navigator.userAgent })}`, site);
  // It only saves time, so no failure to keep it matters.
  const forget = async () => self.caches?.delete(name).catch(() => {});
  return {
    forget,
    read: async () =>
      self.caches
        ?.match(key, { cacheName: name })
        .then((kept) => kept?.arrayBuffer())
        .catch(() => undefined),
    /** @param {Uint8Array<ArrayBuffer>} bytes */
    keep: (bytes) =>
      forget()
        .then(async () => (await caches.open(name)).put(key, new Response(bytes)))
        .catch(() => {}),
  };
}
