// Sitting down at someone's table, and asking for a seat back.

import { asProblem } from "../api.js";
import { avatar } from "../art.js";
import { h } from "../dom.js";
import { guestFields } from "../fields.js";
import { button, confirmFirst, openDialog, redraw, toast } from "../page.js";
import { me, remember } from "../profile.js";
import { explain, t } from "../words.js";

/** @import {Guest, Player} from "../types.js" */
/** @import {Table} from "./screen.js" */

/** @param {Table} table */
function freeAvatar({ state }) {
  const taken = state.seats.map((player) => player?.avatar);
  return [me.settings.avatar, ...me.menu.avatars].find((name) => !taken.includes(name)) ?? me.settings.avatar;
}

/**
 * A name, a face and a button to sit. Gives the function that draws them.
 * @param {Table} table
 * @param {boolean} sameDevice
 */
export function sitForm(table, sameDevice) {
  const guest = { name: sameDevice ? "" : me.settings.name, avatar: freeAvatar(table) };
  const change = (/** @type {Partial<Guest>} */ changes) => [Object.assign(guest, changes), redraw()];

  async function sit() {
    try {
      await table.command({ type: "sit", ...guest, same_device: sameDevice });
      if (!sameDevice) remember(guest);
    } catch (error) {
      const { code, params } = asProblem(error);
      // The same name is most often the same person, in another browser.
      if (code === "name_taken" && !sameDevice) {
        confirmFirst("join.its_me", t("join.is_it_you", params), () =>
          table.send({ type: "ask", player: params.player }),
        );
      } else toast(explain(error));
    }
  }
  return () => [guestFields(guest, change, sit), button(t("join.sit"), sit, "wide.primary")];
}

/** @param {Table} table */
export function openSeatAsk(table) {
  const guest = { name: me.settings.name, avatar: freeAvatar(table) };
  openDialog("join.take_seat", (close) => {
    const players = table.state.seats.filter((player) => player !== null);
    const bots = players.filter(({ level }) => level);
    /** @param {string} key @returns {(player: Player) => Element} */
    const offer =
      (key) =>
      ({ id, name, avatar: face }) =>
        button(
          [avatar(face), t(key, { name })],
          async () => (await table.send({ type: "ask", player: id, ...guest })) && close(),
          "item",
        );
    return [
      h("h3", {}, t("join.returning")),
      h("div.menu", {}, players.filter(({ level }) => !level).map(offer("join.i_am"))),
      (bots.length > 0 || table.state.match) && h("h3", {}, t("join.new")),
      bots.length === 0 && table.state.match && h("p", {}, t("join.no_bots")),
      bots.length > 0 && [
        guestFields(guest, (changes) => [Object.assign(guest, changes), redraw()]),
        h("div.menu", {}, bots.map(offer("join.replace"))),
      ],
    ];
  });
}
