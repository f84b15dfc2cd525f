// This device's settings and tables. The backend keeps them, so on a server they follow the cookie to any port.

import { backend } from "../../backend/index.js";
import { retrying, retryingLatest, watchRetries } from "../../backend/retrying.js";
import { store, update } from "../../store.js";
import { languageOf, useLanguage } from "../../ui/words.js";
import { complain } from "./problems.js";

/** @import {SavedRules, Settings} from "../../protocol.js" */

/** @type {Promise<unknown>} */
let saving = Promise.resolve();

watchRetries((any) => update(store, { retrying: any }));

// Other tabs hear of each change, so that none goes on to save a choice made from an old picture.
const tabs = new BroadcastChannel(`settings ${location.pathname}`);
tabs.onmessage = ({ data }) => {
  if (!store.me.settings) return;
  update(store.me.settings, data);
  if (data.lang) speak(data.lang).catch(complain);
};

export async function loadProfile() {
  const saved = saving;
  await saved;
  const fresh = await (store.me.settings ? retrying(backend.me) : backend.me()); // the launch has its own notice
  // A choice made while the answer was on its way is newer than the answer.
  update(store, { me: saving === saved ? fresh : { ...fresh, settings: store.me.settings } });
}

/** Best first. */
export const browserLanguages = () => [...navigator.languages.flatMap((tag) => languageOf(tag) ?? []), "en"];

/** @param {string[]} offered @param {(string | null)[]} chosen */
export const bestLanguage = (offered, chosen) =>
  [...chosen, ...browserLanguages()].find((code) => code && offered.includes(code)) ?? "en";

/** @param {Partial<Settings>} changes */
export function remember(changes) {
  update(store.me.settings, changes);
  tabs.postMessage(changes);
  // One at a time, so that the last choice is the one kept.
  saving = saving.then(() => backend.changeSettings(changes)).catch(complain);
}

/** Says why if refused, and gives false. @param {() => Promise<SavedRules[]>} change */
function changeRules(change) {
  const changed = saving.then(change).then(
    (saved_rules) => {
      update(store.me.settings, { saved_rules });
      tabs.postMessage({ saved_rules });
      return true;
    },
    (error) => {
      complain(error);
      return false;
    },
  );
  saving = changed;
  return changed;
}

/** In place of any set with that name. @param {SavedRules} rules */
export const saveRules = ({ name, game, house }) =>
  changeRules(() => backend.saveRules({ name, game, house }));

/** @param {string} name */
export const forgetRules = (name) => changeRules(() => backend.forgetRules({ name }));

/** Gives up a match alone, or every seat of this device at a shared table. False if refused. @param {string} id */
export async function dismissTable(id) {
  try {
    await backend.dismissTable(id);
  } catch (error) {
    complain(error);
    return false;
  }
  update(store.me, { tables: store.me.tables.filter((table) => table.id !== id) });
  await loadProfile().catch(() => {});
  return true;
}

/** @param {string} lang */
const speak = async (lang) => useLanguage(lang, await retryingLatest("language", () => backend.texts(lang)));

/** @param {string} lang */
export async function switchLanguage(lang) {
  try {
    await speak(lang);
    remember({ lang });
  } catch (error) {
    complain(error);
  }
}
