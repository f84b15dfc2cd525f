// What this browser has stored, as far as the page can tell without the engine.

import { hasKeys } from "./storage.js";
import { within } from "./time_limit.js";

/** Safari sometimes never answers the first request for a database, and an invitation must not wait for it. */
export const STORAGE_PATIENCE_MS = 3000;

/** @param {Parameters<typeof hasKeys>[0]} prefixes @returns {Promise<boolean | null>} null if storage cannot be read */
const look = (prefixes) => within(STORAGE_PATIENCE_MS, hasKeys(prefixes), null);

/**
 * Whether the device has the table, pad, group or tournament with this id. cinquillo/device/store has the keys.
 * @param {string} id
 */
export const holds = async (id) =>
  Boolean(
    await look([["table", id], ...["pad", "group", "tournament"].map((kind) => ["document", kind, id])]),
  );

/** Whether every part of the engine is in the cache. @param {import("../interface.js").App["parts"]} parts */
export async function hasEngine(parts) {
  const site = new URL(".", location.href);
  // Only the keys are read, since WebKit loads the whole of each response that it matches.
  const listing = self.caches?.open(`cinquillo ${site.pathname}`).then((cache) => cache.keys());
  const kept = ((await listing?.catch(() => null)) ?? []).map(({ url }) => url);
  return Object.values(parts).every(({ url }) => kept.includes(new URL(url, site).href));
}

/**
 * Whether an app that has a server should download its engine. It should if it can keep the engine and the
 * matches, or if it already has matches, which only the engine can read.
 */
export async function isWorthStarting() {
  const hasData = await look([[]]);
  return hasData !== null && (hasData || Boolean(self.caches && navigator.serviceWorker));
}
