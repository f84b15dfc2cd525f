// What people say and ask at a shared table, and the banners that cannot wait.

import { avatar } from "../art.js";
import { h } from "../dom.js";
import { button, openDialog, toast } from "../page.js";
import { me } from "../profile.js";
import { t } from "../words.js";
import { isHost, isMine, playerById } from "./facts.js";

/** @import {State} from "../types.js" */
/** @import {Table} from "./screen.js" */

/** @type {Record<string, string>} */
const REACTIONS = { laugh: "😂", wow: "😮", cry: "😭", clap: "👏" };

/** Set when another browser joins my seat, until I say whether it was me. @type {string | null} */
let joinedAt = null;
/** So that my own change of mind is not reported as the table's refusal. */
let withdrew = false;

/** @param {string} phrase */
function spoken(phrase) {
  const words = t(`phrase.${phrase}`);
  return phrase in REACTIONS
    ? h("span.reaction", { role: "img", "aria-label": words }, REACTIONS[phrase])
    : words;
}

/** @param {Table} table */
export function openPhrases(table) {
  openDialog("talk", (close) => {
    const offer = (/** @type {string} */ phrase) =>
      button(spoken(phrase), () => [close(), table.send({ type: "say", phrase })]);
    return [
      h("div.reactions", {}, me.menu.reactions.map(offer)),
      h("div.phrases", {}, me.menu.phrases.map(offer)),
    ];
  });
}

/** @param {State} before @param {State} state */
export function tellNotices(before, state) {
  const host = playerById(state, state.host);
  const newHost = host && state.host !== before.host && t("notice.host", { name: host.name });
  if (newHost) toast(newHost);
  if (before.you.asking && !state.you.asking) {
    if (state.you.seats.length === 0 && !withdrew) toast(t("join.refused"));
    withdrew = false;
  }
  const newest = Math.max(0, ...before.notices.map(({ id }) => id));
  for (const { kind, player, name, phrase } of state.notices.filter(({ id }) => id > newest)) {
    const face = playerById(state, player)?.avatar;
    toast([
      face && avatar(face),
      h(
        "p",
        {},
        phrase ? [h("bdi", {}, name), ": ", spoken(phrase)] : t(`notice.${kind}`, { name }),
        // One toast replaces another, and a host who leaves is two pieces of news.
        newHost && ` ${newHost}`,
      ),
    ]);
    if (kind === "rejoined" && isMine(before, player)) joinedAt = state.id;
  }
}

/** @param {Table} table @param {string | null} problem */
export function banners(table, problem) {
  const { state } = table;
  const trouble = problem ?? state.trouble;
  /** @param {string} key @param {string} text @param {import("../dom.js").Child} [buttons] */
  const banner = (key, text, buttons) =>
    h(
      "div.banner",
      { key, role: "alert", ".warning": key === "trouble" },
      h("p", {}, text),
      buttons && h("div.button-row", {}, buttons),
    );
  /** @param {string} type */
  const settle = (type) => () => {
    joinedAt = null;
    table.send({ type });
  };

  function withdraw() {
    withdrew = true;
    table.send({ type: "withdraw" });
  }

  const asks = state.asks.map(({ id, player, name }) => {
    const seat = playerById(state, player);
    if (!seat || !(seat.level ? isHost(state) : state.you.seats.length > 0)) return null;
    const answer = (/** @type {boolean} */ allow) => () => table.send({ type: "answer", ask: id, allow });
    const text = seat.level
      ? t("ask.bot_seat", { name, seat: seat.name })
      : t(isMine(state, player) ? "ask.my_seat" : "ask.seat", { name: seat.name });
    return banner(`ask ${id}`, text, [
      button(t("ask.refuse"), answer(false)),
      button(t("ask.allow"), answer(true), "primary"),
    ]);
  });
  return h(
    "div.banners",
    {},
    trouble && banner("trouble", t(`error.${trouble}`)),
    state.you.asking && banner("asking", t("join.asked"), button(t("action.cancel"), withdraw)),
    joinedAt === state.id &&
      banner("joined", t("ask.joined"), [
        button(t("ask.not_me"), settle("keep_seat")),
        button(t("join.its_me"), settle("back"), "primary"),
      ]),
    asks,
  );
}
