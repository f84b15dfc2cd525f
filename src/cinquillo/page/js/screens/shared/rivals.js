// The cast whom a player has chosen to play against. Whatever describes them loads late, in cast.js.

import { store } from "../../store.js";

/** @import {Settings} from "../../protocol.js" */

/** @param {Settings["house"]} house */
export const rivalSeats = (house = store.me.settings.house) => Number(house.players ?? 4) - 1;

/** Those of the chosen who fit at the table, in the order in which they sit. @param {Settings["house"]} [house] */
export const chosenRivals = (house) =>
  [...new Set(store.me.settings.rivals)]
    .flatMap((id) => store.me.menu.cast.filter((each) => each.id === id))
    .slice(0, rivalSeats(house));
