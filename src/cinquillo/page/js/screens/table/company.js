// The phrases and reactions that players send at a shared table, and the toasts about what other people do
// there.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { avatar } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";
import { send } from "./commands.js";
import { isMine, myPlayers, playerById } from "./facts.js";
import { askWho } from "./my_seats.js";

/** @import {State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @type {Record<string, string>} */
const REACTIONS = { laugh: "😂", wow: "😮", cry: "😭", clap: "👏" };

/** @param {string} phrase */
function spoken(phrase) {
  const words = t(`phrase.${phrase}`);
  return phrase in REACTIONS
    ? h("span.reaction", { role: "img", "aria-label": words }, REACTIONS[phrase])
    : words;
}

/** Whether this player has chosen not to hear strangers. @param {State} state */
const isMuted = ({ traits }) => traits.strangers && Boolean(noted("muted"));

/** @param {Table} table */
export function openPhrases(table) {
  openDialog("talk", (close) => {
    const offer = (/** @type {string} */ phrase) =>
      button(spoken(phrase), () => {
        close();
        askWho("talk", myPlayers(table.state), ({ id }) => send(table, { type: "say", phrase, player: id }));
      });
    return [
      h("div.reactions", {}, store.me.menu.reactions.map(offer)),
      h("div.phrases", {}, store.me.menu.phrases.map(offer)),
      table.state.traits.strangers &&
        toggle(t("room.mute"), isMuted(table.state), (on) => note("muted", on ? "yes" : "")),
    ];
  });
}

/**
 * A sentence naming the house rules that are suspended because they do not fit the number of seats, or false
 * if there are none.
 * @param {State} state
 */
export const setAside = ({ set_aside, seats }) =>
  set_aside.length > 0 &&
  t("lobby.set_aside", {
    players: seats.length,
    rules: listOf(set_aside.map((rule) => `“${t(`house.${rule}`)}”`)),
  });

/** @param {Table} table @param {State} before */
export function tellNotices(table, before) {
  const { state } = table;
  const dropped = state.set_aside.some((rule) => !before.set_aside.includes(rule)) && setAside(state);
  if (dropped) toast(dropped);
  if (state.match && state.auto_play !== before.auto_play && state.auto_play !== "none")
    toast(t(`notice.auto_play.${state.auto_play}`));
  const host = playerById(state, state.host);
  const newHost =
    host && !state.tournament && state.host !== before.host && t("notice.host", { name: host.name });
  if (newHost) toast(newHost);
  const newest = Math.max(0, ...before.notices.map(({ id }) => id));
  for (const { kind, player, name, phrase } of state.notices.filter(({ id }) => id > newest)) {
    if (phrase && isMuted(state) && !isMine(state, player)) continue;
    const face = playerById(state, player)?.avatar;
    toast(() => [
      face && avatar(face),
      h(
        "p",
        {},
        phrase ? [h("bdi", {}, name), ": ", spoken(phrase)] : t(`notice.${kind}`, { name }),
        // A toast replaces the one before it, so when a host leaves, this toast must also name the new host.
        newHost && ` ${newHost}`,
      ),
    ]);
  }
}
