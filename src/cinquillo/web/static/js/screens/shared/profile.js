// This device's settings and tables. The backend keeps them, so on a server they follow the cookie to any port.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { useLanguage } from "../../ui/words.js";
import { complain } from "./problems.js";

/** @import {Settings} from "../../protocol.js" */

/** @type {Promise<unknown>} */
let saving = Promise.resolve();

export async function loadProfile() {
  const saved = saving;
  await saved;
  const fresh = await backend.me();
  // A choice made while the answer was on its way is newer than the answer.
  update(store, { me: saving === saved ? fresh : { ...fresh, settings: store.me.settings } });
}

/** @param {string[]} offered @param {(string | null)[]} [chosen] */
export function bestLanguage(offered, chosen = []) {
  const wanted = [...chosen, ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())];
  return wanted.find((code) => code && offered.includes(code)) ?? "en";
}

/** @param {Partial<Settings>} changes */
export function remember(changes) {
  update(store.me.settings, changes);
  // One at a time, so that the last choice is the one kept.
  saving = saving.then(() => backend.changeSettings(changes)).catch(complain);
}

/** @param {string} lang */
export async function switchLanguage(lang) {
  try {
    useLanguage(lang, await backend.texts(lang));
    remember({ lang });
  } catch (error) {
    complain(error);
  }
}
