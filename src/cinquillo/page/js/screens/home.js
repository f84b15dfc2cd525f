// The home screen.

import { fan, suitSign } from "../cards/faces.js";
import { pageFile } from "../files.js";
import { store, update } from "../store.js";
import { button, iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { avatar } from "../ui/pictures.js";
import { language, t } from "../ui/words.js";
import { dailyTile } from "./daily/tile.js";
import { knownRules, needRules } from "./shared/answers.js";
import { engineFailed, engineNews } from "./shared/engine.js";
import { appNews, needPast, offer } from "./shared/keeping.js";
import { dressed } from "./shared/late.js";
import { openTable } from "./shared/opening.js";
import { houseRuleLabels, openOptions } from "./shared/options.js";
import { needYou, passkeyOffer, personLink } from "./shared/person.js";
import { loadProfile, remember, switchLanguage } from "./shared/profile.js";
import { chosenRivals } from "./shared/rivals.js";
import { openSettings } from "./shared/settings.js";
import { continueLink, latestMatch, openUnfinished, seatNews, tournamentLinks } from "./unfinished.js";

/** @import {Screen} from "../store.js" */
/** @import {Child} from "../ui/dom.js" */

/**
 * @typedef {object} Home
 * @property {AbortSignal} [leaving]
 * @property {ReturnType<typeof import("./news.js").followNews> | null} [news] null while its code is on the way
 */

/** @param {boolean} [isFirst] whether the launch has just loaded the profile @returns {Screen<Home>} */
export const homeScreen = (isFirst = !store.screen) => ({
  state: {},
  enter(home, signal) {
    home.leaving = signal;
    const refresh = () => document.hidden || loadProfile().catch(() => {});
    // Another tab may have finished or removed a match.
    document.addEventListener("visibilitychange", refresh, { signal });
    if (!isFirst) refresh();
  },
  prepare: (home) => [
    needNews(home),
    needPast(),
    needYou(),
    (store.dialogs.length > 0 || hasHouseRules()) && needRules(store.me.settings),
  ],
  draw,
  alerts: seatNews,
});

const hasHouseRules = () =>
  Object.entries(store.me.settings.house).some(([rule, value]) => rule !== "players" && value !== null);

/** Only someone who plays with others can have news. Nobody else fetches its code, or keeps a connection. */
const mayHaveNews = () =>
  store.server && (store.me.groups.length > 0 || store.me.tables.some(({ shared, own }) => shared && !own));

/** @param {Home} home */
function needNews(home) {
  const { leaving, news } = home;
  if (news !== undefined || !leaving || !mayHaveNews()) return news?.prepare();
  home.news = null;
  const load = () =>
    dressed(import("./news.js"), "news").then(
      ({ followNews }) => update(home, { news: followNews(leaving) }),
      () => addEventListener("online", load, { once: true, signal: leaving }),
    );
  return load();
}

/** Draws what is under the title. The news has its place from the first drawing. @param {Home} home */
function subtitle({ news }) {
  const tagline = h("p", {}, t("home.tagline"));
  const usual = store.app ? h("div.app-news", {}, appNews() ?? tagline) : tagline;
  if (news === undefined) return usual;
  return h("div.home-news", { "aria-live": "polite" }, news?.draw(Boolean(store.app?.update)) ?? usual);
}

/** @param {Home} home */
function draw(home) {
  const failed = engineFailed();
  const offered = !failed && (offer() || passkeyOffer());
  return h(
    "main.home",
    { ".resuming": Boolean(latestMatch()) },
    h(
      "div.home-title",
      { ".offering": Boolean(offered) },
      fan("spanish", ["12c", "1e", "5o", "11b", "10o"]),
      h(
        "h1",
        { tabindex: -1 },
        h("img", { src: pageFile("decks/wordmark.svg"), alt: "Cinquillo", width: 576, height: 180 }),
      ),
      failed ? h("p", {}, t("home.tagline")) : subtitle(home),
      offered,
    ),
    failed ? engineNews() : actions(),
    !failed &&
      h(
        "div.home-corners",
        {},
        languageList(),
        iconButton("sliders", t("settings"), () => openSettings()),
      ),
  );
}

/**
 * The language menu is on the home screen too, because someone who cannot read the current language could not
 * find it in the settings.
 */
function languageList() {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => switchLanguage(target.value);
  return h(
    "select.language",
    { "aria-label": t("field.language"), onchange },
    Object.entries(store.me.menu.languages).map(([code, name]) =>
      h("option", { value: code, lang: code, selected: code === language() }, name),
    ),
  );
}

function actions() {
  const { tables } = store.me;
  const latest = latestMatch();
  return h(
    "div.home-actions",
    {},
    latest ? continueLink(latest) : button(t("home.play"), () => openTable(), "new-match.huge.primary"),
    h(
      "div.next-match",
      {},
      h(
        "button.home-choice",
        {
          type: "button",
          "aria-label": t("home.options"),
          "aria-describedby": "chosen",
          onclick: openOptions,
        },
        h("span", { id: "chosen" }, summary()),
        h("span.change", {}, t("home.options")),
      ),
      latest && button(t("home.new_match"), () => openTable(), "new-match.ghost"),
      hasHouseRules() && houseRules(),
    ),
    h("div.tiles", {}, tiles()),
    h(
      "div.home-foot",
      {},
      h("a.link.button", { href: "#/help" }, t("home.help")),
      tables.length > 0 && button(t("home.unfinished", { count: tables.length }), openUnfinished, "link"),
      tournamentLinks(),
      personLink(),
    ),
  );
}

function summary() {
  const { game, house, level } = store.me.settings;
  const names = chosenRivals().map(({ name }) => name);
  const rivals = names.length > 3 ? t("level.mixed") : names.join(", ") || t(`level.${level}`);
  return [t(`game.${game}`), t("players", { count: house.players ?? 4 }), rivals].join(" · ");
}

function houseRules() {
  const explained = knownRules();
  const { game, house } = store.me.settings;
  const reset = () => remember({ game, house: house.players ? { players: house.players } : {} });
  return h(
    "div.house-rules",
    {},
    h(
      "p",
      {},
      h("strong", {}, t("home.house_rules")),
      " ",
      explained && houseRuleLabels(explained).join(" · "),
    ),
    button(t("home.reset"), reset, "link"),
  );
}

/** @param {number} count @param {string} key */
function dueMark(count, key) {
  return count > 0 && h("span.due", { role: "img", "aria-label": t(key, { count }) }, count);
}

function tiles() {
  /** @param {string} key @param {Child} picture @param {string | (() => unknown)} to @param {Child} [mark] */
  function tile(key, picture, to, mark) {
    const content = [h("span.tile-picture", { "aria-hidden": true }, picture), t(key), mark];
    return typeof to === "string" ? h("a.tile.button", { href: to }, content) : button(content, to, "tile");
  }
  const { groups } = store.me;
  return [
    tile(
      "home.family",
      ["owl", "bear", "cat"].map(avatar),
      groups.length === 1 ? `#/g/${groups[0]?.id}` : "#/g",
    ),
    tile("kind.child", avatar("rabbit"), () => openTable({ kind: "child" })),
    tile("kind.daily", ...dailyTile()),
    tile("puzzles", h("span.riddle"), "#/puzzles", dueMark(store.me.puzzles_due ?? 0, "puzzles.due")),
    tile("kind.tutorial", fan("spanish", ["4o", "5o", "6o"]), () => openTable({ kind: "tutorial" })),
    tile("history", suitSign("spanish", "c"), "#/history"),
  ];
}
