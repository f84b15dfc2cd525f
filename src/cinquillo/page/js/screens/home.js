// The home screen.

import { fan } from "../cards/faces.js";
import { pageFile } from "../files.js";
import { store, update } from "../store.js";
import { button, iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { avatar, icon } from "../ui/pictures.js";
import { language, t } from "../ui/words.js";
import { dailyNews, dailyPicture } from "./daily/tile.js";
import { knownRules, need, needRules } from "./shared/answers.js";
import { engineFailed, engineNews } from "./shared/engine.js";
import { appNews, needPast, storageOffer } from "./shared/keeping.js";
import { openLate, withStyles } from "./shared/late.js";
import { openTable } from "./shared/opening.js";
import { giveBackLink, needYou, passkeyOffer } from "./shared/person.js";
import { familyAddress, hasHouseRules, loadProfileQuietly, switchLanguage } from "./shared/profile.js";
import { chosenRivals } from "./shared/rivals.js";
import { openSettings } from "./shared/settings.js";
import { isWithChild, noteChild } from "./shared/with_child.js";
import { continueLink, latestMatch, seatNews, unfinishedCount } from "./unfinished.js";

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
    const refresh = () => document.hidden || loadProfileQuietly();
    // Another tab may have finished or removed a match.
    document.addEventListener("visibilitychange", refresh, { signal });
    if (!isFirst) refresh();
    signal.addEventListener("abort", () => noteChild(false));
  },
  prepare: (home) => [
    needNews(home),
    needPast(),
    needYou(),
    (store.dialogs.length > 0 || hasHouseRules()) && needRules(store.me.settings),
    hasHouseRules() && need("options", null, loadOptions),
  ],
  draw,
  alerts: seatNews,
});

/** A part that is awaited on its own fetches no words, so the dialog opens quickly. */
const loadOptions = async () => await import("./shared/options.js");

/** Only someone who plays with others can have news. Nobody else fetches its code, or keeps a connection. */
const mayHaveNews = () =>
  store.server && (store.me.groups.length > 0 || store.me.tables.some(({ shared, own }) => shared && !own));

/** @param {Home} home */
function needNews(home) {
  const { leaving, news } = home;
  if (news !== undefined || !leaving || !mayHaveNews()) return news?.prepare();
  home.news = null;
  const load = () =>
    withStyles(import("./news.js"), "news").then(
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
  const offered = !failed && (storageOffer() || passkeyOffer());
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
  const latest = latestMatch();
  return h(
    "div.home-actions",
    {},
    latest ? continueLink(latest) : button(t("home.play"), () => openTable(), "new-match.huge.primary"),
    h("div.home-ways", {}, nextMatch(), playOnline()),
    h("div.tiles", {}, tiles()),
    giveBackLink(),
  );
}

/** Draws the game that Play would deal. Beside Continue, it is also the way to a new match and to the others. */
function nextMatch() {
  const title = latestMatch() ? "home.other" : "home.options";
  const ended = store.me.tables.filter(({ over }) => over).length;
  const count = unfinishedCount() - ended - (latestMatch() ? 1 : 0);
  const onclick = () => openLate(loadOptions, (code) => code.openOptions(title));
  const [explained, code] = [knownRules(), store.answers.options?.value];
  const rules = explained && code?.houseRuleLabels(explained).join(" · ");
  return h(
    "button.home-choice",
    { type: "button", "aria-label": t(title), "aria-describedby": "chosen others", onclick },
    h(
      "span",
      { id: "chosen" },
      summary(),
      hasHouseRules() && h("span.house-rules", {}, h("strong", {}, t("home.house_rules")), " ", rules),
    ),
    h(
      "span",
      {},
      h("span.change", {}, t(title)),
      h("span", { id: "others" }, count > 0 && ` · ${t("home.others", { count })}`),
    ),
  );
}

/** A child who leaves their game is not offered strangers. */
function playOnline() {
  if (!store.me.features?.includes("room") || isWithChild()) return null;
  const onclick = () => update(store, { seatWanted: {} });
  return h("a.online.tile.button", { href: "#/room", onclick }, icon("people"), t("home.online"));
}

function summary() {
  const { game, house, level } = store.me.settings;
  const names = chosenRivals().map(({ name }) => name);
  const rivals = names.length > 3 ? t("level.mixed") : names.join(", ") || t(`level.${level}`);
  return [t(`game.${game}`), t("players", { count: house.players ?? 4 }), rivals].join(" · ");
}

function tiles() {
  /** @param {string} key @param {Child} picture @param {string | (() => unknown)} to @param {Child} [more] */
  function tile(key, picture, to, more) {
    const content = [
      h("span.tile-picture", { "aria-hidden": true }, picture),
      h("span.tile-words", {}, t(key), more),
    ];
    return typeof to === "string" ? h("a.tile.button", { href: to }, content) : button(content, to, "tile");
  }
  const { puzzles_due: count = 0 } = store.me;
  return [
    tile("home.family", ["owl", "bear"].map(avatar), familyAddress()),
    tile("kind.child", avatar("rabbit"), () => openTable({ kind: "child" })),
    tile("home.challenges", dailyPicture(), "#/challenges", [
      h("small", {}, t("kind.daily")),
      dailyNews() && h("span.unseen", {}, `. ${dailyNews()}`),
    ]),
    tile("home.learn", fan("spanish", ["4o", "5o", "6o"]), "#/learn", [
      h("small", {}, t("home.learn.line")),
      count > 0 && h("span.due", { role: "img", "aria-label": t("puzzles.due", { count }) }, count),
    ]),
  ];
}
