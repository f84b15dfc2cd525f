// Chooses which seats at a table get a child's help, and how much.

import { chooseStep } from "../shared/child_steps.js";
import { remember } from "../shared/profile.js";
import { send } from "./commands.js";
import { isHost, isMine } from "./facts.js";
import { askWho } from "./my_seats.js";

/** @import {State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/**
 * The players for whom this device may set a child's help.
 * @param {State} state
 */
export const helpable = (state) =>
  (state.traits.whole_match && !state.traits.strangers) || state.traits.for_children
    ? state.seats.flatMap((player) =>
        player && !player.level && ((isHost(state) && !state.tournament) || isMine(state, player.id))
          ? player
          : [],
      )
    : [];

/**
 * Opens the dialog for a player's step of help. In the children's game, the choice is also saved for next
 * time.
 * @param {Table} table
 */
export function openChildHelp(table) {
  const { for_children } = table.state.traits;
  askWho("child.help", helpable(table.state), ({ id, name, child_help: step }) => {
    const save = (/** @type {string | null} */ child_help) => [
      for_children && child_help && remember({ child_help }),
      send(table, { type: "set_child_help", player: id, child_help }),
    ];
    chooseStep(step, save, for_children ? undefined : name);
  });
}
