// Starts the page.

import { backend } from "./backend/index.js";
import { route } from "./routes.js";
import { watchDay } from "./screens/shared/days.js";
import { watchInstalling } from "./screens/shared/install.js";
import { needPrizes, needSprites } from "./screens/shared/late.js";
import { watchNotifications } from "./screens/shared/notifying.js";
import { dropLastPersonsNotes } from "./screens/shared/person.js";
import { explain } from "./screens/shared/problems.js";
import {
  bestLanguage,
  browserLanguages,
  loadProfile,
  loadProfileQuietly,
  reloadProfile,
} from "./screens/shared/profile.js";
import { watchSharing } from "./screens/shared/sharing.js";
import { afterDraw, drawWith, store, update } from "./store.js";
import { h } from "./ui/dom.js";
import { drawPage, noticeScreen, show } from "./ui/page.js";
import { addSprite } from "./ui/pictures.js";
import { allowSpeech } from "./ui/speech.js";
import { watchTaps } from "./ui/taps.js";
import { useLanguage } from "./ui/words.js";

/** @import {AppStatus} from "./backend/interface.js" */

const SPRITES = ["spanish", "avatars"];
const RETRY_MS = 3000;

/** @param {string} lang */
async function loadLanguage(lang) {
  useLanguage(lang, await (backend.firstTexts ?? backend.texts)(lang), !backend.firstTexts);
}

async function loadMyLanguage() {
  await loadProfile();
  const { menu, settings, lang } = store.me;
  await loadLanguage(bestLanguage(Object.keys(menu.languages), [settings.lang, lang]));
}

/**
 * Loads the first of the browser's languages that has a catalogue. Used when the profile, which lists the
 * languages on offer, could not be fetched.
 */
async function loadAnyLanguage() {
  for (const lang of new Set(browserLanguages())) {
    try {
      await loadLanguage(lang);
      return true;
    } catch {
      // This language has no catalogue, or there is no connection, so try the next.
    }
  }
  return false;
}

async function start() {
  try {
    const [sprites] = await Promise.all([Promise.all(SPRITES.map(backend.sprite)), loadMyLanguage()]);
    sprites.forEach(addSprite);
  } catch (error) {
    const draw = () => noticeScreen(h("p", {}, explain(error)));
    if (await loadAnyLanguage()) show({ state: null, draw });
    setTimeout(start, RETRY_MS);
    return;
  }
  dropLastPersonsNotes();
  addEventListener("hashchange", route);
  route();
  watchSharing();
  watchNotifications();
  watchDay(() => [update(store), loadProfileQuietly()]);
  // Start the app's engine only after the first screen is drawn, so that the two do not compete for the
  // network and the processor.
  afterDraw(() => backend.start?.());
}

/** @param {AppStatus} app */
function followApp(app) {
  const before = store.app;
  update(store, { app });
  if (!store.me.settings) return;
  const hasNews = app.news !== before?.news;
  // Until the engine is ready, the device's profile is only a stored copy.
  if (hasNews || (app.local && app.engine === "ready" && before?.engine !== "ready"))
    reloadProfile().catch(() => {});
  if (hasNews) store.screen?.refresh?.(store.screen.state);
}

// old_browser.js has already run. If it found the browser too old, leave its notice on the page and start
// nothing.
if (!document.documentElement.hasAttribute("data-too-old")) {
  drawWith(() => {
    drawPage();
    needSprites();
    needPrizes();
  });
  addEventListener("resize", () => update(store));
  watchTaps();
  addEventListener("click", allowSpeech);
  if (backend.watchApp) watchInstalling();
  update(store, { server: backend.server });
  backend.watchApp?.(followApp);
  start();
}
