// The first screen.

import { fan } from "../cards/faces.js";
import { store } from "../store.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { avatar, icon } from "../ui/pictures.js";
import { listOf, t, when } from "../ui/words.js";
import { openFamily } from "./family.js";
import { needRules } from "./shared/answers.js";
import { engineFailed, engineNews } from "./shared/engine.js";
import { needPast, offer, offlineNews } from "./shared/keeping.js";
import { openTable } from "./shared/opening.js";
import { openOptions } from "./shared/options.js";
import { loadProfile } from "./shared/profile.js";
import { languageField, openSettings } from "./shared/settings.js";

/** @import {Unfinished} from "../protocol.js" */
/** @import {Screen} from "../store.js" */

/** @returns {Screen<null>} */
export const homeScreen = () => ({
  state: null,
  enter: () => loadProfile().catch(() => {}),
  prepare: () => [needPast(), store.dialogs.length > 0 && needRules(store.me.settings)],
  draw,
});

function draw() {
  const failed = engineFailed();
  const offered = !failed && offer();
  return h(
    "main.home",
    {},
    h(
      "div.home-title",
      { ".in-app": store.app !== null, ".offering": Boolean(offered) },
      fan("spanish", ["12c", "1e", "5o", "11b", "10o"]),
      h("h1", { tabindex: -1 }, "Cinquillo"),
      h("p", {}, t("home.tagline")),
      store.app && !failed && h("div.app-news", {}, engineNews() ?? offlineNews()),
      offered,
    ),
    failed ? engineNews() : actions(),
  );
}

function actions() {
  const { app_url } = store.me;
  return h(
    "div.home-actions",
    {},
    button(t("home.play"), () => openTable(), "huge.primary"),
    h("p.home-choice", {}, summary()),
    store.me.tables.length > 0 && h("ul.resume", {}, store.me.tables.map(resumeLink)),
    button([icon("people"), t("home.family")], openFamily, "family.ghost"),
    h(
      "div.home-links",
      {},
      button([avatar("rabbit"), t("kind.child")], () => openTable({ kind: "child" }), "tile"),
      button([icon("cap"), t("kind.tutorial")], () => openTable({ kind: "tutorial" }), "tile"),
      button([icon("calendar"), t("kind.daily")], () => openTable({ kind: "daily" }), "tile"),
    ),
    h(
      "div.home-links.minor",
      {},
      button([icon("cards"), t("home.options")], openOptions, "tile"),
      h("a.tile.button", { href: "#/help" }, icon("rules"), t("home.help")),
      h("a.tile.button", { href: "#/history" }, icon("chart"), t("history")),
      button([icon("sliders"), t("settings")], () => openSettings(), "tile"),
    ),
    app_url && h("a.take-away.link.button", { href: app_url }, icon("phone"), t("home.take_away")),
    languageField("languages"),
  );
}

function summary() {
  const { game, house, level } = store.me.settings;
  return [t(`game.${game}`), t("players", { count: house.players ?? 4 }), t(`level.${level}`)].join(" · ");
}

/** @param {Unfinished} table */
function resumeLink({ id, shared, kind, game, names, touched_ms }) {
  // A plain match has no label of its own, and goes by its game.
  const what = shared ? listOf(names) : (store.texts[`kind.${kind}`] ?? t(`game.${game}`));
  return h(
    "li",
    { key: id },
    h(
      "a.plain.button",
      { href: `#/t/${id}` },
      t("home.continue"),
      h("small", {}, `${what} · ${when(touched_ms)}`),
    ),
  );
}
