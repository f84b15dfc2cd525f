// The home screen's news of other people. It has one place of a fixed size, so nothing moves when news comes.

import { backend } from "../backend/index.js";
import { store, update } from "../store.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { avatar } from "../ui/pictures.js";
import { joinDetails, listOf, t } from "../ui/words.js";
import { sitAt } from "./groups/sitting.js";
import { streakOn, today } from "./shared/days.js";
import { openDaily } from "./shared/opening.js";
import { loadProfileQuietly } from "./shared/profile.js";

/** @import {GroupNews, HomeNews, OpenedTable, NameAndFace} from "../protocol.js" */

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {NameAndFace[]} people
 * @property {string} text
 * @property {string} detail
 * @property {string} action
 * @property {() => unknown} act
 * @property {boolean} [quiet] whether it can wait
 */

/** A tap that comes this soon after one item took another's place was aimed at the other. */
const AIMING_MS = 700;
const NAMES_SHOWN = 2;

/** @param {string} table */
const isListed = (table) => store.me.tables.some(({ id }) => id === table);

/**
 * Follows the news for as long as the home screen is shown, and the page is on screen.
 * @param {AbortSignal} leaving
 */
export function followNews(leaving) {
  const desk = { news: /** @type {HomeNews | null} */ (null), day: "", top: "", replacedAt: -AIMING_MS };
  let stop = () => {};

  /** @param {HomeNews | null} news */
  function take(news) {
    const top = itemsOf(news)[0]?.key ?? "";
    if (desk.top && top !== desk.top) desk.replacedAt = performance.now();
    update(desk, { news, top });
    // Continue names a table's players and their scores, which have changed if the table has become news.
    if (news?.turns.some(({ table }) => isListed(table))) loadProfileQuietly();
    // The profile says whose tables count for a group, and must not lag behind someone being let in.
    const ids = (/** @type {{id: string}[]} */ groups) => `${groups.map(({ id }) => id).sort()}`;
    if (news && ids(news.groups) !== ids(store.me.groups)) loadProfileQuietly();
  }

  function listen() {
    stop();
    desk.day = today();
    // News that cannot be kept up to date is taken down, since it may no longer be so.
    if (document.hidden || leaving.aborted) take(null);
    else
      stop = backend.follow("news", "", { today: desk.day }, (it) => take("state" in it ? it.state : null));
  }

  document.addEventListener("visibilitychange", listen, { signal: leaving });
  leaving.addEventListener("abort", () => stop());
  listen();
  return {
    prepare: () => desk.day === today() || listen(),
    /** @param {boolean} urgentOnly whether something else wants the place */
    draw(urgentOnly) {
      const [first, ...rest] = itemsOf(desk.news);
      if (!first || (urgentOnly && first.quiet)) return null;
      const act = () => performance.now() - desk.replacedAt > AIMING_MS && first.act();
      const more = { type: "button", "aria-label": t("news.more", { count: rest.length }) };
      return h(
        "div.news",
        {},
        card({ ...first, act }),
        rest.length > 0 &&
          h("button.news-more", { ...more, onclick: () => openAll(() => desk.news) }, `+${rest.length}`),
      );
    },
  };
}

/**
 * Lists all the news as it is now. No row comes or goes while the list is open, since the others would move.
 * @param {() => HomeNews | null} news
 */
function openAll(news) {
  const listed = itemsOf(news());
  const isOver = (/** @type {Item} */ { key }) => itemsOf(news()).every((item) => item.key !== key);
  const rows = () => listed.map((item) => card(item, isOver(item)));
  openDialog("news", () => h("div.all-news", {}, rows()));
}

/** @param {Item} item */
function card({ key, people, text, detail, action, act, quiet }, isOver = false) {
  const faces = people.slice(0, 3).map((person) => avatar(person.avatar));
  return h(
    "button.news-item",
    { type: "button", key, ".quiet": Boolean(quiet), disabled: isOver, onclick: act },
    h("span.news-faces", { "aria-hidden": true }, faces),
    h("span.news-words", {}, h("strong", {}, text), " ", detail && h("small", {}, detail)),
    " ",
    h("span.news-action", {}, action),
  );
}

/** @param {string} place */
const goTo = (place) => () => location.assign(`#/${place}`);

/** @param {NameAndFace[]} people */
function namesOf(people) {
  const names = people.map(({ name }) => name);
  if (names.length <= NAMES_SHOWN + 1) return listOf(names);
  return listOf([...names.slice(0, NAMES_SHOWN), t("news.others", { count: names.length - NAMES_SHOWN })]);
}

/** The news, with whatever keeps someone waiting first. @param {HomeNews | null} news @returns {Item[]} */
function itemsOf(news) {
  if (!news) return [];
  const { turns, groups } = news;
  /** @param {(group: GroupNews, label: string) => Item[]} items */
  const ofGroups = (items) => groups.flatMap((group) => items(group, groups.length > 1 ? group.name : ""));
  return [
    ...turns.map(({ table, others, over, to_deal }) => ({
      key: `turn ${table}`,
      people: others,
      text: t(over ? "news.ended" : to_deal ? "news.to_deal" : "turn.yours"),
      detail: t("news.with", { names: namesOf(others) }),
      action: t(over ? "news.see" : "news.play"),
      act: goTo(`t/${table}`),
    })),
    ...ofGroups((group, label) => group.tables.map((table) => tableItem(table, group, label))),
    ...ofGroups(doorItems),
    ...ofGroups(playedItems),
  ];
}

/** @param {OpenedTable} opened @param {GroupNews} group @param {string} label @returns {Item} */
function tableItem({ table, game, by, called, leisure }, { me }, label) {
  return {
    key: `table ${table}`,
    people: [by],
    text: t(called ? "news.called" : "news.opened", by),
    detail: joinDetails([leisure && t("leisure.chosen"), game !== "classic" && t(`game.${game}`), label]),
    action: t("join.sit"),
    act: () => sitAt(table, me),
  };
}

/** @param {GroupNews} group @param {string} detail @returns {Item[]} */
function doorItems({ id, name, me, at_door, newcomers, added_by }, detail) {
  const see = { detail, action: t("news.see"), act: goTo(`g/${id}`) };
  const knocking = t("news.at_door", { count: at_door.length, name: at_door[0]?.name });
  return [
    ...(newcomers > 0 ? [{ ...see, key: `newcomer ${id}`, people: [me], text: t("group.newcomers") }] : []),
    ...(at_door.length > 0 ? [{ ...see, key: `door ${id}`, people: at_door, text: knocking }] : []),
    ...(added_by
      ? [{ ...see, key: `added ${id}`, people: [added_by], text: t("group.keep.done", { name }) }]
      : []),
  ];
}

/** Leads to the day's deal, and once that is played, to the group's table of the day. @param {GroupNews} group @param {string} label @returns {Item[]} */
function playedItems({ id, played }, label) {
  if (played.length === 0) return [];
  const isDone = streakOn(today()) > 0;
  const text = t("news.played", { count: played.length, names: namesOf(played) });
  const detail = joinDetails([t("kind.daily"), label]);
  const next = isDone
    ? { action: t("news.see"), act: goTo(`g/${id}/league`) }
    : { action: t("news.play"), act: () => openDaily() };
  return [{ key: `played ${id}`, people: played, text, detail, quiet: true, ...next }];
}
