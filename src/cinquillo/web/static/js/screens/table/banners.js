// News and questions that stay on show until they are dealt with.

import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { send } from "./commands.js";
import { isHost, isMine, playerById } from "./facts.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Table} from "./state.js" */

/** @param {Table} table */
export function banners(table) {
  const { state } = table;
  const trouble = table.problem?.code ?? state.trouble;
  /** @param {string} key @param {string} text @param {Child} [buttons] */
  const banner = (key, text, buttons) =>
    h(
      "div.banner",
      { key, role: "alert", ".warning": key === "trouble" },
      h("p", {}, text),
      buttons && h("div.button-row", {}, buttons),
    );
  /** @param {string} type */
  const settle = (type) => () => {
    update(table, { joined: null });
    send(table, { type });
  };

  function withdraw() {
    update(table, { withdrew: true });
    send(table, { type: "withdraw" });
  }

  const asks = state.asks.map(({ id, player, name }) => {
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
  return h(
    "div.banners",
    {},
    trouble && banner("trouble", t(`error.${trouble}`)),
    state.you.asking && banner("asking", t("join.asked"), button(t("action.cancel"), withdraw)),
    table.joined !== null &&
      banner("joined", t("ask.joined"), [
        button(t("ask.not_me"), settle("keep_seat")),
        button(t("join.its_me"), settle("back"), "primary"),
      ]),
    // The lobby says so in place of its form.
    state.match &&
      state.you.removed &&
      state.you.seats.length === 0 &&
      !state.you.asking &&
      !table.removalRead &&
      banner(
        "removed",
        t("error.removed"),
        button(t("action.close"), () => update(table, { removalRead: true })),
      ),
    asks,
  );
}
