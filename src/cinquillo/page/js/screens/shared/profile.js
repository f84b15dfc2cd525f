// Loads and saves this person's settings and list of tables. The backend stores them, so on a server they
// follow the cookie, even to another port.

import { backend } from "../../backend/index.js";
import { retrying, retryingLatest, watchRetries } from "../../backend/retrying.js";
import { store, update } from "../../store.js";
import { languageOf, useLanguage } from "../../ui/words.js";
import { isTooLong } from "./player_fields.js";
import { complain } from "./problems.js";

/** @import {SavedRules, Settings} from "../../protocol.js" */

/** @type {Promise<unknown>} */
let saving = Promise.resolve();
/** @type {Partial<Settings> | null} */
let unsaved = null;

// Saves that are still queued would be lost when the page closes, so they are sent together then.
addEventListener("pagehide", () => unsaved && backend.changeSettings(unsaved).catch(() => {}));

watchRetries((any) => update(store, { retrying: any }));

// Each change is broadcast to the other tabs, so that none of them later saves a choice based on outdated
// settings.
const tabs = new BroadcastChannel(`settings ${location.pathname}`);
tabs.onmessage = ({ data }) => {
  if (!store.me.settings) return;
  update(store.me.settings, data);
  if (data.lang) loadLanguage(data.lang).catch(complain);
};

export async function loadProfile() {
  const saved = saving;
  await saved;
  // The first load is not retried here, because the launch shows its own failure notice.
  const fresh = await (store.me.settings ? retrying(backend.me) : backend.me());
  // If a setting was changed while the profile was being fetched, the local settings are the newer ones.
  update(store, { me: saving === saved ? fresh : { ...fresh, settings: store.me.settings } });
}

/** Loads the profile where a failure needs no message, since the one in hand will do. */
export const loadProfileQuietly = () => loadProfile().catch(() => {});

/** The address of the family's screen, which is their group's page if they have just one. */
export const familyAddress = ({ groups } = store.me) =>
  groups.length === 1 ? `#/g/${groups[0]?.id}` : "#/g";

/** Loads the profile, and follows a change of language that was made on another device. */
export async function reloadProfile() {
  const before = store.me.settings.lang;
  await loadProfile();
  const { settings, menu } = store.me;
  if (settings.lang && settings.lang !== before && settings.lang in menu.languages)
    await loadLanguage(settings.lang);
}

/** The browser's preferred languages, most preferred first, with English last. */
export const browserLanguages = () => [...navigator.languages.flatMap((tag) => languageOf(tag) ?? []), "en"];

/** @param {string[]} offered @param {(string | null)[]} chosen */
export const bestLanguage = (offered, chosen) =>
  [...chosen, ...browserLanguages()].find((code) => code && offered.includes(code)) ?? "en";

/** @param {Partial<Settings>} changes */
export function remember(changes) {
  update(store.me.settings, changes);
  tabs.postMessage(changes);
  // A name is saved as it is typed. Once it is too long, its beginning must not stay saved in its place.
  const saved = isTooLong(changes.name ?? "") ? { ...changes, name: "" } : changes;
  const soFar = { ...unsaved, ...saved };
  unsaved = soFar;
  // Saves run one after another, so that the last choice is the one stored.
  saving = saving
    .then(() => backend.changeSettings(saved))
    .catch(complain)
    .then(() => {
      if (unsaved === soFar) unsaved = null;
    });
}

/**
 * Changes the saved sets of rules and resolves to true. On a refusal, shows the error and resolves to false.
 * @param {() => Promise<SavedRules[]>} change
 */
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

/**
 * Saves a set of rules, replacing any set with the same name.
 * @param {SavedRules} rules
 */
export const saveRules = ({ name, game, house }) =>
  changeRules(() => backend.saveRules({ name, game, house }));

/** @param {string} name */
export const forgetRules = (name) => changeRules(() => backend.forgetRules({ name }));

/**
 * Abandons a solo match, or leaves all of this device's seats at a shared table. Resolves to false if that is
 * refused.
 * @param {string} id
 */
export async function dismissTable(id) {
  try {
    await backend.dismissTable(id);
  } catch (error) {
    complain(error);
    return false;
  }
  update(store.me, { tables: store.me.tables.filter((table) => table.id !== id) });
  await loadProfileQuietly();
  return true;
}

/** @param {string} lang */
const loadLanguage = async (lang) =>
  useLanguage(lang, await retryingLatest("language", () => backend.texts(lang)));

/** @param {string} lang */
export async function switchLanguage(lang) {
  try {
    await loadLanguage(lang);
    remember({ lang });
  } catch (error) {
    complain(error);
  }
}

/** Whether the game that Play would deal has any house rule besides the number of players. */
export const hasHouseRules = () =>
  Object.entries(store.me.settings.house).some(([rule, value]) => rule !== "players" && value !== null);
