// Stores a snapshot of Python's memory just after our modules are imported. Restoring it is several times
// quicker than starting Python. Each device makes its own, because the snapshot records which browser
// features Python found, and would be a 5 MB download.

/** @param {URL} site @param {string} version */
export function snapshotOf(site, version) {
  const name = `cinquillo ${site.pathname} snapshot`;
  const key = new URL(`snapshot?${new URLSearchParams({ version, browser: navigator.userAgent })}`, site);
  // The snapshot only saves time, so every storage error here is ignored.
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
