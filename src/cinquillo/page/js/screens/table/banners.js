// The table's banners: notices and questions that stay on screen until they are dealt with.

import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { banner, retryBanner } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { engineNews, onDevice } from "../shared/engine.js";
import { turnBanner } from "../shared/notifying.js";
import { beBigScreen } from "./big_screen.js";
import { send } from "./commands.js";
import { isHost, isMine, playerById } from "./facts.js";
import { askForSeat, openSeatAsk } from "./joining.js";

/** @import {SeatState, State} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Table} from "./state.js" */

const large = matchMedia("(min-width: 900px) and (min-height: 500px)");

/** @param {Table} table @param {Child} [more] */
export function banners(table, more) {
  const trouble = table.problem?.code ?? table.state.trouble;
  const offline = (store.retrying && !onDevice(table.id)) || trouble === "offline";
  return h(
    "div.banners",
    {},
    engineNews(table.id) ?? (offline ? retryBanner() : trouble && banner("trouble", t(`error.${trouble}`))),
    more,
    tournamentNews(table),
    whyNoSeat(table),
    bigScreenOffer(table),
    otherBrowser(table),
    notifyOffer(table),
    asks(table),
  );
}

/** @param {{id: string}} tournament */
export const toTournament = ({ id }) =>
  h("a.primary.button", { href: `#/tournament/${id}` }, t("tournament.back"));

/** @param {Table} table */
function tournamentNews({ state: { tournament } }) {
  // The keys are written whole, or every word of the tournament's screens would come with the first load.
  const news = tournament?.overtaken ? "tournament.overtaken" : tournament?.left_out && "tournament.left_out";
  return news && tournament && banner(news, t(news), toTournament(tournament));
}

/**
 * Offers to become the table's big screen, on a large display that joined a match by its code: a TV cannot
 * follow a link. The lobby makes the same offer beside its form.
 * @param {Table} table
 */
function bigScreenOffer({ id, tv, state: { match, you } }) {
  if (store.foundByCode !== id || tv || !match || you.seats.length > 0 || you.asking || !large.matches)
    return null;
  return banner("tv", t("tv.offer"), [
    button(t("ask.refuse"), () => update(store, { foundByCode: null })),
    button(t("tv.use"), () => beBigScreen(id), "primary"),
  ]);
}

/** Offers notifications at leisure, while the player has nothing to choose. @param {Table} table */
function notifyOffer({ state: { leisure, match, you } }) {
  const isWaiting = match && !match.result && (you.legal_moves.length === 0 || you.forced);
  return leisure && you.seats.length > 0 && isWaiting && turnBanner();
}

/** @param {Table} table */
function whyNoSeat(table) {
  const { you } = table.state;
  async function withdraw() {
    update(table, { waited: false });
    if (!(await send(table, { type: "withdraw" }))) update(table, { waited: true });
  }
  if (you.asking) return banner("asking", t("join.asked"), button(t("action.cancel"), withdraw));
  if (!table.waited) return lostSeats(table);
  const request = you.answer ? null : table.request;
  const again = () => (request ? askForSeat(table, request) : openSeatAsk(table));
  return banner("answer", t(`join.${you.answer ?? "lapsed"}`), [
    button(t("action.close"), () => update(table, { waited: false })),
    you.answer !== "refused" && button(t(you.answer ? "join.another" : "join.again"), again, "primary"),
  ]);
}

/** @param {Table} table */
function lostSeats(table) {
  const { you, match } = table.state;
  const last = you.unseated.at(-1);
  // Before the deal, the lobby itself tells a removed player so, above its form.
  if (!last || (you.removed && !match)) return null;
  const { name, avatar, reason } = last;
  const same_device = you.seats.length > 0;
  const ask = () =>
    reason === "removed"
      ? askForSeat(table, { type: "ask", name, avatar, same_device })
      : openSeatAsk(table, name);
  return banner("unseated", you.unseated.map((each) => t(`unseated.${each.reason}`, each)).join(" "), [
    button(t("action.close"), () => send(table, { type: "noted" })),
    reason !== "left" && button(t("join.take_seat"), ask, "primary"),
  ]);
}

/** @param {Table} table */
function otherBrowser(table) {
  const { state } = table;
  const player = state.seats[state.you.warned[0] ?? -1];
  return (
    player &&
    banner("joined", t(state.you.shared ? "ask.joined.named" : "ask.joined", { name: player.name }), [
      button(t("ask.not_me"), () => send(table, { type: "keep_seat", player: player.id })),
      button(t("join.its_me"), () => send(table, { type: "its_me", player: player.id }), "primary"),
    ])
  );
}

/** @param {Table} table */
function asks(table) {
  const { state } = table;
  return state.asks.map(({ id, player, name }) => {
    const seat = playerById(state, player);
    const mayVouch = state.leisure ? isMine(state, player) : state.you.seats.length > 0;
    if (!(seat && !seat.level ? mayVouch : isHost(state))) return null;
    const answer = (/** @type {boolean} */ allow) => () => send(table, { type: "answer", ask: id, allow });
    return banner(`ask ${id}`, question(state, seat, name), [
      button(t("ask.refuse"), answer(false)),
      button(t("ask.allow"), answer(true), "primary"),
    ]);
  });
}

/** @param {State} state @param {SeatState | null} seat the seat being asked for, if any @param {string} name the name of the person asking */
function question(state, seat, name) {
  if (!seat) return t("ask.free_seat", { name });
  if (!seat.level) return t(isMine(state, seat.id) ? "ask.my_seat" : "ask.seat", { name: seat.name });
  if (!seat.kept) return t("ask.bot_seat", { name, seat: seat.name });
  return t(name === seat.was ? "ask.seat" : "ask.kept_seat", { name, owner: seat.was });
}
