// Start-up, and which screen each address shows. Addresses are fragments, so no server or proxy logs them.

import { loadSprite } from "./art.js";
import { reviewScreen } from "./coach/review.js";
import { h } from "./dom.js";
import { redraw, show } from "./page.js";
import { bestLanguage, loadProfile, me, openTable } from "./profile.js";
import { helpScreen } from "./screens/help.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { tableScreen } from "./table/screen.js";
import { dropStrayTap } from "./taps.js";
import { explain, useLanguage } from "./words.js";

function route() {
  const [, place, id = "", mode, key] = location.hash.split("/");
  if (place === "t") show(tableScreen(id, mode === "tv", mode === "key" ? key : undefined));
  else if (place === "help") show(helpScreen(id));
  else if (place === "history") show(historyScreen());
  else if (place === "review") show(reviewScreen(id, mode ?? ""));
  else {
    show(homeScreen());
    if (place === "c") openTable({ kind: "challenge", challenge: id });
  }
}

async function start() {
  try {
    await Promise.all([loadProfile(), loadSprite("spanish"), loadSprite("avatars")]);
    await useLanguage(bestLanguage(Object.keys(me.menu.languages), [me.settings.lang, me.lang]));
  } catch (error) {
    setTimeout(start, 3000);
    await useLanguage(bestLanguage(["es", "en"])).then(
      () => show({ draw: () => h("main.notice", {}, h("h1", {}, "Cinquillo"), h("p", {}, explain(error))) }),
      () => {},
    );
    return;
  }
  addEventListener("hashchange", route);
  route();
}

addEventListener("resize", redraw);
addEventListener("click", dropStrayTap, true);
start();
