// Settings that have been chosen and are not in IndexedDB yet. They are noted at once, since the engine
// can take many seconds to start and the page may be closed first.

import { keep, recalled } from "./copies.js";
import { call } from "./engine.js";

/** @import {Settings} from "../../protocol.js" */

const NOTE = "unsaved settings";
/** After these failures the choice is still good, so the next launch tries again. */
const PASSING = /^(app|storage)_/;

/** This page's own, since it may have no localStorage. @type {Partial<Settings>} */
let unsaved = {};

export const unsavedSettings = () => unsaved;

/** Another value may have been chosen meanwhile, and that one stays. @param {object} noted @param {object} done */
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
    await call("changeSettings", changes);
  } catch (error) {
    if (!PASSING.test(/** @type {{code: string}} */ (error).code)) settle();
    throw error;
  }
  settle();
}

/** Saves what an earlier page left unsaved. */
export function resumeSaving() {
  const left = recalled(NOTE) ?? {};
  if (Object.keys(left).length > 0) saveSettings(left).catch(console.warn);
}
