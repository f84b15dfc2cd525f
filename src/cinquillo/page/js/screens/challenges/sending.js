// The dialogs that make the link of a challenge or an answer. They ask for a name first, if there is none.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { closeDialogs, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { openLinkDialog } from "../shared/links.js";
import { guestFields, isTooLong } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";
import { scoreboard } from "./tally.js";

/** @import {Guest, Sent} from "../../protocol.js" */
/** @typedef {(sender: Guest) => Promise<Sent>} Send */

/** The most tallies that a link's dialog shows, since a whole chat may have played the same cards. */
const TALLIES_SHOWN = 2;

/** @param {string} name */
const isUsable = (name) => /[\p{L}\p{N}\p{P}\p{S}]/u.test(name) && !isTooLong(name);

/** @param {string} table */
export const sendRound = (table) => sendAsMe((sender) => backend.challenge(table, sender));

/** @param {string} duel */
export const sendDuel = (duel) => sendAsMe((sender) => backend.sendDuel(duel, sender));

/** @param {Send} send */
const sendAsMe = (send) => (isUsable(store.me.settings.name) ? showLink(send) : askName(send));

/** @param {Send} send */
function askName(send) {
  const ready = () => isUsable(store.me.settings.name);
  const done = () => ready() && showLink(send);
  openDialog(
    "duel.who",
    () => [h("p", {}, t("duel.who.why")), guestFields(store.me.settings, remember, done)],
    () =>
      h("button.primary.button", { type: "button", disabled: !ready(), onclick: done }, t("duel.make_link")),
  );
}

/** @param {Send} send */
function showLink(send) {
  return once("challenge", async () => {
    const [{ screen }, { name, avatar }] = [store, store.me.settings];
    const { id, duel, earlier } = await send({ name, avatar });
    if (store.screen !== screen) return;
    closeDialogs();
    const head = () =>
      h(
        "div.sending",
        {},
        duel.rivals.slice(0, TALLIES_SHOWN).map(({ tally }) => scoreboard(tally)),
        earlier && h("p.lesson", {}, t("duel.earlier")),
        h(
          "p.sender",
          {},
          t("duel.from", { name }),
          button(t("duel.change"), () => [closeDialogs(), askName(send)], "link"),
        ),
      );
    const text = t(duel.rivals.length > 0 ? "duel.answer.text" : "challenge.text");
    await openLinkDialog("kind.challenge", text, async () => `c/${id}`, head);
  }).catch(complain);
}
