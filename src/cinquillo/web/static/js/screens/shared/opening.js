// Going to a table. Every way of opening or finding one comes through here, so a double tap opens one.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { once } from "../../ui/taps.js";
import { complain } from "./problems.js";

/** @import {NewTable} from "../../protocol.js" */

/** @param {() => Promise<{id: string}>} find @param {"assign" | "replace"} [how] */
export function goToTable(find, how = "assign") {
  return once("table", async () => {
    const { screen } = store;
    const { id } = await find();
    if (store.screen !== screen) return; // they have gone elsewhere meanwhile
    location[how](`#/t/${id}`);
    await new Promise((arrived) => addEventListener("hashchange", arrived, { once: true }));
  }).catch(complain);
}

/** @param {NewTable} [wanted] */
export function openTable(wanted = {}) {
  const { game, house, level, pace, name, avatar } = store.me.settings;
  const open = () => backend.openTable({ game, house, level, pace, name, avatar, ...wanted });
  // Going back to a challenge's link would open another table.
  return goToTable(open, wanted.challenge ? "replace" : "assign");
}
