// News and questions that stay on show until they are dealt with.

import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { banner, retryBanner } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { engineNews } from "../shared/engine.js";
import { beBigScreen } from "./big_screen.js";
import { send } from "./commands.js";
import { isHost, isMine, myPlayers, playerById } from "./facts.js";
import { askForSeat, openSeatAsk } from "./joining.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Table} from "./state.js" */

const large = matchMedia("(min-width: 900px) and (min-height: 500px)");

/** @param {Table} table @param {Child} [more] */
export function banners(table, more) {
  const trouble = table.problem?.code ?? table.state.trouble;
  const offline = store.retrying || trouble === "offline";
  return h(
    "div.banners",
    {},
    engineNews() ?? (offline ? retryBanner() : trouble && banner("trouble", t(`error.${trouble}`))),
    more,
    tournamentNews(table),
    whyNoSeat(table),
    bigScreenOffer(table),
    otherBrowser(table),
    asks(table),
  );
}

/** @param {{id: string}} tournament */
export const toTournament = ({ id }) =>
  h("a.primary.button", { href: `#/tournament/${id}` }, t("tournament.back"));

/** @param {Table} table */
function tournamentNews({ state: { tournament } }) {
  const news = tournament?.overtaken ? "overtaken" : tournament?.left_out && "left_out";
  return news && tournament && banner(news, t(`tournament.${news}`), toTournament(tournament));
}

/** A TV can follow no link, so it comes by the code. The lobby has this offer beside its form. @param {Table} table */
function bigScreenOffer({ id, tv, state: { match, you } }) {
  if (store.foundByCode !== id || tv || !match || you.seats.length > 0 || you.asking || !large.matches)
    return null;
  return banner("tv", t("tv.offer"), [
    button(t("ask.refuse"), () => update(store, { foundByCode: null })),
    button(t("tv.use"), () => beBigScreen(id), "primary"),
  ]);
}

/** @param {Table} table */
function whyNoSeat(table) {
  const { you, match } = table.state;
  async function withdraw() {
    update(table, { waited: false });
    if (!(await send(table, { type: "withdraw" }))) update(table, { waited: true });
  }
  if (you.asking) return banner("asking", t("join.asked"), button(t("action.cancel"), withdraw));
  if (you.seats.length > 0) return null;
  const close = button(t("action.close"), () => update(table, { waited: false, removalRead: true }));
  if (table.waited) {
    const request = you.answer ? null : table.request;
    const again = () => (request ? askForSeat(table, request) : openSeatAsk(table));
    const offer =
      you.answer !== "refused" && button(t(you.answer ? "join.another" : "join.again"), again, "primary");
    return banner("answer", t(`join.${you.answer ?? "lapsed"}`), [close, offer]);
  }
  // The lobby says so in place of its form.
  return match && you.removed && !table.removalRead && banner("removed", t("error.removed"), close);
}

/** @param {Table} table */
function otherBrowser(table) {
  const { state, joined } = table;
  const player = myPlayers(state).find(({ id }) => id === joined);
  /** @param {"keep_seat" | "back"} type */
  const settle = (type) => async () =>
    (await send(table, { type, player: joined })) && update(table, { joined: null });
  return (
    player &&
    banner("joined", t(state.you.shared ? "ask.joined.named" : "ask.joined", { name: player.name }), [
      button(t("ask.not_me"), settle("keep_seat")),
      button(t("join.its_me"), settle("back"), "primary"),
    ])
  );
}

/** @param {Table} table */
function asks(table) {
  const { state } = table;
  return state.asks.map(({ id, player, name }) => {
    const seat = playerById(state, player);
    if (!seat || !(seat.level ? isHost(state) : state.you.seats.length > 0)) return null;
    const answer = (/** @type {boolean} */ allow) => () => send(table, { type: "answer", ask: id, allow });
    const text = seat.level
      ? t("ask.bot_seat", { name, seat: seat.name })
      : t(isMine(state, player) ? "ask.my_seat" : "ask.seat", { name: seat.name });
    return banner(`ask ${id}`, text, [
      button(t("ask.refuse"), answer(false)),
      button(t("ask.allow"), answer(true), "primary"),
    ]);
  });
}
