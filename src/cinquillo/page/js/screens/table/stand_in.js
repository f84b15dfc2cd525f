// The host's offer to let the computer play for someone who is holding up the table.

import { send } from "./commands.js";
import { isHost, isMine } from "./facts.js";

/** @import {Table} from "./state.js" */

/**
 * Returns the player to move and the action that lets the computer play for them. Returns null unless that
 * player is away or idle and this device is the host's. At leisure, everyone is expected to be away.
 * @param {Table} table
 */
export function standInOffer(table) {
  const { state } = table;
  const player = state.seats[state.match?.turn ?? -1];
  if (state.leisure || !player || player.covered || !(player.away || player.idle)) return null;
  if (table.tv || !isHost(state) || isMine(state, player.id)) return null;
  return { player, act: () => send(table, { type: "cover", player: player.id }) };
}
