// Actions on this device's own seats, such as leaving or coming back. A device with several seats is asked
// which player is meant.

import { replacePlace } from "../../ui/back.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { costOfLeaving } from "../shared/leaving.js";
import { send } from "./commands.js";
import { isShared, myPlayers, playerAt } from "./facts.js";

/** @import {SeatState} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/**
 * Asks which of `players` is meant, and passes that player to `act`. With only one player, nothing is asked.
 * @param {string} title @param {SeatState[]} players @param {(player: SeatState) => unknown} act
 */
export function askWho(title, players, act) {
  const [first, second] = players;
  if (!second) return first && act(first);
  return openDialog(title, (close) => [
    h("p", {}, t(`${title}.who`)),
    h(
      "div.people",
      {},
      players.map((player) =>
        button([avatar(player.avatar), h("bdi", {}, player.name)], () => [close(), act(player)]),
      ),
    ),
  ]);
}

/** @param {Table} table */
export function comeBack(table) {
  const covered = myPlayers(table.state).filter(({ covered }) => covered);
  return askWho("action.back", covered, ({ id }) => send(table, { type: "back", player: id }));
}

/**
 * Tells the table that a player marked as idle is present after all. Called on any touch or key press.
 * @param {Table} table
 */
export function wake(table) {
  const { you } = table.state;
  // On a shared device the touch may be anyone's, so it does not bring back a player whom the computer is
  // playing for.
  const here = myPlayers(table.state).find(({ covered }) => !covered || !you.shared);
  if (here && you.idle && !you.legal_moves.length) send(table, { type: "back", player: here.id });
}

/** @param {Table} table */
export const shutOutOthers = (table) =>
  askWho(
    "menu.shut_out",
    table.state.you.joined.map((seat) => playerAt(table.state, seat)),
    ({ id, name }) =>
      confirmFirst("menu.shut_out", t("menu.shut_out.sure", { name }), () =>
        send(table, { type: "keep_seat", player: id }),
      ),
  );

/** @param {Table} table */
export function leave(table) {
  askWho("menu.leave", myPlayers(table.state), (player) => {
    const { daily, traits, match } = table.state;
    const shared = isShared(table.state);
    const counts = daily?.first_try && !match?.result;
    const cost = traits.strangers ? "room.leave.sure" : counts && "daily.give_up";
    const words = shared && !cost ? costOfLeaving(table.state, player) : t(cost || "menu.abandon.sure");
    confirmFirst(shared ? "menu.leave" : "menu.abandon", words, () => depart(table, player.id));
  });
}

/**
 * Gives up a player's seat. With no `player`, gives up the right to return to the seats that this device has
 * already left.
 * @param {Table} table @param {number} [player]
 */
export async function depart(table, player) {
  const staying = table.state.you.seats.length > 1;
  const left = await send(table, { type: "leave", player });
  // Replace the address, so that Back does not lead to a table that is gone.
  if (left && !staying && isShown(table)) replacePlace("#/");
}
