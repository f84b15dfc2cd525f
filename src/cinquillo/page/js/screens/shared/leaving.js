// The warning before someone leaves a shared table, from its own menu or from the list of unfinished matches.

import { t } from "../../ui/words.js";

/** @import {SeatState, State} from "../../protocol.js" */

/**
 * Says what is lost if `player` leaves, or with no `player`, if everyone on this device does.
 * @param {State} state @param {SeatState | null} [player]
 */
export function costOfLeaving({ you, seats, group, match }, player) {
  const name = player?.name;
  const keepsSeat = [...you.elsewhere, ...you.guest].some((seat) => seats[seat]?.id === player?.id);
  if (keepsSeat) return t("menu.leave.elsewhere", { name });
  const words = t(you.shared && player ? "menu.leave.named" : "menu.leave.sure", { name });
  return group && match?.winners.length === 0 ? `${words} ${t("menu.leave.no_win")}` : words;
}
