// Start-up, and which screen each address shows. Addresses are fragments, so no server or proxy logs them.

import { backend } from "./backend/index.js";
import { homeScreen } from "./screens/home.js";
import { watchDay } from "./screens/shared/days.js";
import { afterEngine } from "./screens/shared/engine.js";
import { watchInstalling } from "./screens/shared/install.js";
import { dressed, loadHouse, needPrizes, needSprites, showLate } from "./screens/shared/late.js";
import { watchNotifications } from "./screens/shared/notifying.js";
import { dropLastPersonsNotes } from "./screens/shared/person.js";
import { explain } from "./screens/shared/problems.js";
import { bestLanguage, browserLanguages, loadProfile, reloadProfile } from "./screens/shared/profile.js";
import { watchSharing } from "./screens/shared/sharing.js";
import { tableScreen } from "./screens/table/screen.js";
import { afterDraw, drawWith, store, update } from "./store.js";
import { h } from "./ui/dom.js";
import { drawPage, show } from "./ui/page.js";
import { addSprite } from "./ui/pictures.js";
import { allowSpeech } from "./ui/speech.js";
import { watchTaps } from "./ui/taps.js";
import { useLanguage } from "./ui/words.js";

/** @import {AppStatus} from "./backend/interface.js" */
/** @import {Screen} from "./store.js" */

const SPRITES = ["spanish", "avatars"];
const RETRY_MS = 3000;

// These screens load together. A record opened from a file in the history would be lost if loading the
// review's code later forced a reload.
const pastScreens = () =>
  Promise.all([
    import("./screens/history/screen.js"),
    import("./screens/review/screen.js"),
    import("./screens/history/skill.js"),
    import("./screens/table/nearby.js"),
  ]);

/** @param {(modules: Awaited<ReturnType<typeof pastScreens>>) => Screen<any>} screen */
const lookBack = (screen) => late(["history", "difference", "review"], pastScreens, screen);

/**
 * @template Code
 * @param {string[]} styles
 * @param {() => Promise<Code>} load
 * @param {(code: Code) => Screen<any>} screen
 */
function late(styles, load, screen) {
  const [, place, id] = address();
  // With a server, these are not the device's to answer, and a link to one must not wait for the engine.
  const isShared = ["g", "tournament", "you"].includes(place ?? "") || (place === "pad" && id);
  const open = () => showLate(() => dressed(load(), ...styles), screen);
  // The ways to play are drawn without the engine, since one of them leads to the family's own address.
  return (backend.server && isShared) || (place === "g" && !id) ? open() : afterEngine(open);
}

/**
 * Splits the address into its parts. Trailing characters are dropped, since a link taken from a message often
 * ends in a full stop, a bracket or a quotation mark.
 */
function address() {
  const [link] =
    location.hash.match(
      /^#\/(t\/[\da-f]+(\/tv|\/seat|\/key\/[\w-]{1,32})?|c\/([\da-f]{16}|[\w-]+)|g\/[\da-f]+(\/[\w-]{1,32}){0,2}|tournament\/[\da-f]{16}(\/tv)?|challenges|tallies|daily|room)/,
    ) ?? [];
  // Any other address is left whole. That includes a link to rules, which the service parses itself.
  return (link ?? location.hash).split("/");
}

function route() {
  const [, place, id = "", mode, key] = address();
  if (place === "t") show(tableScreen(id, mode, key));
  else if (place === "help")
    showLate(
      () => dressed(Promise.all([import("./screens/help/screen.js"), import("./screens/table/nearby.js")])),
      ([{ helpScreen }, { nearTable }]) => {
        const help = helpScreen(id);
        // In a lobby, the host may change the rules while someone reads them.
        return nearTable(id, help, (table) => update(help.state, { table }));
      },
    );
  else if (place === "history") lookBack(([{ historyScreen }]) => historyScreen(id));
  else if (place === "skill") lookBack(([, , { skillScreen }]) => skillScreen());
  else if (place === "review")
    lookBack(([, { reviewScreen }, , { nearTable }]) =>
      nearTable(id === "t" && (mode ?? ""), reviewScreen(id, mode ?? "", key)),
    );
  else if (place === "puzzles")
    late(
      ["puzzles", "difference"],
      () => import("./screens/puzzles/screen.js"),
      (code) => code.puzzlesScreen(id),
    );
  else if (place === "pad")
    late(
      ["pad"],
      () => import("./screens/pad/index.js"),
      (code) => code.screenAt(id, mode),
    );
  else if (place === "daily")
    late(
      ["daily", "tries", "league"],
      () => import("./screens/daily/screen.js"),
      (code) => code.dailyScreen(),
    );
  else if (place === "journey" || place === "achievements")
    late(
      ["journey", "prizes"],
      () => import("./screens/journey/index.js"),
      (code) => code[`${place}Screen`](),
    );
  else if (place === "g")
    late(
      ["groups", "tries", "league", "adding"],
      () => import("./screens/groups/index.js"),
      (code) => code.screenAt(id, mode, key),
    );
  else if (place === "tournament")
    late(
      ["tournament", "adding"],
      () => import("./screens/tournament/index.js"),
      (code) => code.screenAt(id, mode),
    );
  else if (place === "you")
    late(
      ["you"],
      () => import("./screens/you/index.js"),
      (code) => code.screenAt(id),
    );
  else if (place === "privacy")
    showLate(
      () => dressed(import("./screens/privacy.js"), "you"),
      (code) => code.privacyScreen(),
    );
  else if (place === "room" && store.me.features?.includes("room"))
    showLate(
      () => dressed(import("./screens/room/screen.js"), "room"),
      (code) => code.roomScreen(),
    );
  else if (place === "r") late([], loadHouse, (code) => code.receivedScreen(id));
  else if (place === "learn" || place === "challenges")
    showLate(
      () => dressed(import("./screens/hubs.js"), "hubs"),
      (code) => code[`${place}Screen`](),
    );
  else if (place === "c" || place === "tallies")
    late(
      ["challenges"],
      () => import("./screens/challenges/index.js"),
      (code) => (place === "c" ? code.receivedScreen(id) : code.rivalsScreen()),
    );
  else show(homeScreen());
}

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
    const draw = () => h("main.notice", {}, h("h1", {}, "Cinquillo"), h("p", {}, explain(error)));
    if (await loadAnyLanguage()) show({ state: null, draw });
    setTimeout(start, RETRY_MS);
    return;
  }
  dropLastPersonsNotes();
  addEventListener("hashchange", route);
  route();
  watchSharing();
  watchNotifications();
  watchDay(() => [update(store), loadProfile().catch(() => {})]);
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
