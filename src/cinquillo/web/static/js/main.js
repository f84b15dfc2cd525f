// Start-up, and which screen each address shows. Addresses are fragments, so no server or proxy logs them.

import { backend } from "./backend/index.js";
import { helpScreen } from "./screens/help.js";
import { historyScreen } from "./screens/history/screen.js";
import { homeScreen } from "./screens/home.js";
import { reviewScreen } from "./screens/review/screen.js";
import { afterEngine } from "./screens/shared/engine.js";
import { watchInstalling } from "./screens/shared/install.js";
import { openTable } from "./screens/shared/opening.js";
import { explain } from "./screens/shared/problems.js";
import { bestLanguage, loadProfile } from "./screens/shared/profile.js";
import { tableScreen } from "./screens/table/screen.js";
import { drawWith, store, update } from "./store.js";
import { h } from "./ui/dom.js";
import { drawPage, show } from "./ui/page.js";
import { useSprites } from "./ui/pictures.js";
import { allowSpeech } from "./ui/speech.js";
import { dropStrayTap } from "./ui/taps.js";
import { useLanguage } from "./ui/words.js";

const SPRITES = ["spanish", "french", "avatars"];
const RETRY_MS = 3000;

function route() {
  const [, place, id = "", mode, key] = location.hash.split("/");
  if (place === "t") show(tableScreen(id, mode, key));
  else if (place === "help") show(helpScreen(id));
  else if (place === "history") afterEngine(() => show(historyScreen()));
  else if (place === "review") afterEngine(() => show(reviewScreen(id, mode ?? "")));
  else {
    show(homeScreen());
    if (place === "c") openTable({ kind: "challenge", challenge: id });
  }
}

/** @param {string} lang */
const loadLanguage = async (lang) => useLanguage(lang, await backend.texts(lang));

async function start() {
  try {
    const [sprites] = await Promise.all([Promise.all(SPRITES.map(backend.sprite)), loadProfile()]);
    useSprites(sprites);
    const { menu, settings, lang } = store.me;
    await loadLanguage(bestLanguage(Object.keys(menu.languages), [settings.lang, lang]));
  } catch (error) {
    const draw = () => h("main.notice", {}, h("h1", {}, "Cinquillo"), h("p", {}, explain(error)));
    await loadLanguage(bestLanguage(["es", "en"])).then(
      () => show({ state: null, draw }),
      () => {},
    );
    setTimeout(start, RETRY_MS);
    return;
  }
  addEventListener("hashchange", route);
  route();
}

// old_browser.js has run by now, and has the page to itself if the browser is too old.
if (!document.documentElement.hasAttribute("data-too-old")) {
  drawWith(drawPage);
  addEventListener("resize", () => update(store));
  addEventListener("click", dropStrayTap, true);
  addEventListener("click", allowSpeech);
  if (backend.watchApp) watchInstalling();
  backend.watchApp?.((app) => {
    // Until now the profile was only the copy that was last saved.
    if (app.engine === "ready" && store.app?.engine !== "ready") loadProfile().catch(() => {});
    update(store, { app: { ...app } });
  });
  start();
}
