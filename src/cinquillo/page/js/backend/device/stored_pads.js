// What the engine has stored of the server's groups, read without waiting for it to start. The keys are those
// of cinquillo/service/pads/documents.py.

import { STORAGE_PATIENCE_MS } from "./holdings.js";
import { status } from "./status.js";
import { read } from "./storage.js";
import { within } from "./time_limit.js";

/** @import {PadSummary} from "../../protocol.js" */
/** @typedef {{id: string, keys: string[], text: string, listing: [number, string] | null}} Stored */

/** A borrowed browser's storage is the lender's, so it seems empty. @param {string[]} key @returns {Promise<Stored[]>} */
async function documents(...key) {
  if (!status.usable) return [];
  const [found = []] = await within(STORAGE_PATIENCE_MS, read([["document", ...key]]), []);
  return found;
}

/** @param {string} group */
export const hasMirror = async (group) => (await documents("mirror", group)).length > 0;

/** @param {Stored} pad */
const copyOf = ({ id, keys, listing }) => ({
  id,
  unsaved: keys.includes("unsaved"),
  /** Null if the pad is deleted. @type {PadSummary | null} */
  summary: listing && JSON.parse(listing[1]),
});

/** The device's copies of the server's pads, or of one. @param {string[]} id */
export const padCopies = async (...id) =>
  (await documents("pad", ...id)).filter(({ keys }) => keys.includes("mirrored")).map(copyOf);

/** The id that a group's pad gets if it becomes the person's own. @param {string} id */
export const ownId = (id) => `${id.slice(0, 30)}-0`;

/** The pads that became the person's own, each with its former group's name. */
export const leftPads = async () =>
  (await documents("pad"))
    .filter(({ id, listing }) => listing && id.endsWith("-0"))
    .map(({ id, text }) => ({ id, name: JSON.parse(text).left_group }))
    .filter(({ name }) => name);
