// Tracks settings that have been chosen but are not in IndexedDB yet. They are noted in localStorage at once,
// since the engine can take many seconds to start and the page may be closed first.

import { keep, recalled } from "./copies.js";
import { askEngine } from "./engine.js";

/** @import {Settings} from "../../protocol.js" */

const NOTE = "unsaved settings";
/** Errors with these codes are no fault of the setting, so it stays noted and the next launch tries again. */
const TEMPORARY_CODES = /^(app|storage)_/;

/**
 * The unsaved settings are also held in memory, since localStorage may be unavailable.
 * @type {Partial<Settings>}
 */
let unsaved = {};

export const unsavedSettings = () => unsaved;

/**
 * Removes the settings in `done` from `noted`. A setting that has since been given another value stays.
 * @param {object} noted @param {object} done
 */
const without = (noted, done) =>
  Object.fromEntries(
    Object.entries(noted).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(done, name)),
    ),
  );

/** @param {Partial<Settings>} changes */
export async function saveSettings(changes) {
  function settle() {
    unsaved = without(unsaved, changes);
    keep(NOTE, without(recalled(NOTE) ?? {}, changes));
  }
  unsaved = { ...unsaved, ...changes };
  keep(NOTE, { ...recalled(NOTE), ...changes });
  try {
    await askEngine("changeSettings", changes);
  } catch (error) {
    if (!TEMPORARY_CODES.test(/** @type {{code: string}} */ (error).code)) settle();
    throw error;
  }
  settle();
}

/** Saves what an earlier page left unsaved. */
export function resumeSaving() {
  const left = recalled(NOTE) ?? {};
  if (Object.keys(left).length > 0) saveSettings(left).catch(console.warn);
}
