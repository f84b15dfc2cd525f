// This device's settings and tables. They live on the server, so they follow the cookie to any port.

import { request } from "./api.js";
import { redraw, toast } from "./page.js";
import { explain, language, useLanguage } from "./words.js";

/** @import {Explained, Game, Me, Settings} from "./types.js" */

/** @type {Me} */
export let me;
let saving = Promise.resolve();

export async function loadProfile() {
  const saved = saving;
  await saved;
  const fresh = await request("GET", "api/me");
  // A choice made while the answer was on its way is newer than the answer.
  me = saving === saved ? fresh : { ...fresh, settings: me.settings };
}

/** @param {string[]} offered @param {(string | null)[]} [chosen] */
export function bestLanguage(offered, chosen = []) {
  const wanted = [...chosen, ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())];
  return wanted.find((code) => code && offered.includes(code)) ?? "en";
}

/** @param {Partial<Settings>} changes */
export function remember(changes) {
  Object.assign(me.settings, changes);
  redraw();
  // One at a time, so that the last choice is the one kept.
  saving = saving.then(() => request("PATCH", "api/me", changes)).catch((error) => toast(explain(error)));
}

/** @param {string} lang */
export async function switchLanguage(lang) {
  try {
    await useLanguage(lang);
    remember({ lang });
  } catch (error) {
    toast(explain(error));
  }
}

/** The game with the house rules that fit it, their choices and its rules in words. @param {Game} chosen @returns {Promise<Explained>} */
export function askRules({ game, house }) {
  return request("POST", "api/rules", { game, house, lang: language() });
}

/** @type {Map<string, Explained | null>} */
const explanations = new Map();

/** As `askRules`, for drawing: null until the answer comes, and then the page is redrawn. @param {Game} chosen */
export function knownRules(chosen) {
  const key = JSON.stringify([chosen.game, chosen.house, language()]);
  if (!explanations.has(key)) {
    explanations.set(key, null);
    askRules(chosen).then(
      (answer) => [explanations.set(key, answer), redraw()],
      () => explanations.delete(key),
    );
  }
  return explanations.get(key) ?? null;
}

/** @param {{shared?: boolean, kind?: string, challenge?: string}} [wanted] @returns {Promise<boolean>} */
export async function openTable(wanted = {}) {
  const { game, house, level, pace, name, avatar } = me.settings;
  try {
    const state = await request("POST", "api/tables", { game, house, level, pace, name, avatar, ...wanted });
    // Going back to a challenge's link would open another table.
    location[wanted.challenge ? "replace" : "assign"](`#/t/${state.id}`);
    return true;
  } catch (error) {
    toast(explain(error));
    return false;
  }
}
