// Sitting down at someone's table, and asking for a seat back.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { guestFields } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";
import { carryOut, send } from "./commands.js";
import { myGroup, vacated } from "./facts.js";

/** @import {Command, MemberState, SeatState, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {State} state */
const freeFaces = ({ seats }) =>
  store.me.menu.avatars.filter((face) => seats.every((player) => player?.avatar !== face));

/** Someone about to sit down, with a face that nobody here has. @param {State} state @param {string} name */
export function newGuest(state, name, wished = store.me.settings.avatar) {
  const free = freeFaces(state);
  const spare = free[Math.floor(free.length / 2)]; // the first few belong to the usual computer players
  return { name, avatar: free.includes(wished) ? wished : (spare ?? wished) };
}

/** @param {Table} table */
export function openSameDevice(table) {
  update(table, { guest: newGuest(table.state, "") });
  const group = myGroup(table.state);
  const known = { members: /** @type {MemberState[]} */ ([]) };
  if (group) backend.group(group.id).then(({ members }) => update(known, { members }), complain);
  openDialog("lobby.same_device", () => [memberButtons(table, known.members), sitForm(table, true)]);
}

/** One tap for each of the group who is not seated yet. @param {Table} table @param {MemberState[]} members */
function memberButtons(table, members) {
  const offers = members
    .filter(({ id, removed }) => !removed && table.state.seats.every((seat) => seat?.member !== id))
    .map(({ id, name, avatar: face }) => {
      const onclick = () => send(table, { type: "sit", name, avatar: face, same_device: true });
      return h("button.plain.button", { type: "button", key: id, onclick }, avatar(face), h("bdi", {}, name));
    });
  return offers.length > 0 && [h("div.people.few-words", {}, offers), h("h3", {}, t("group.guest"))];
}

/** A name, a face and a button to sit. @param {Table} table @param {boolean} sameDevice */
export function sitForm(table, sameDevice) {
  const { guest } = table;
  async function sit() {
    try {
      const chosen = { ...guest };
      await carryOut(table, { type: "sit", ...chosen, same_device: sameDevice });
      if (!sameDevice) remember(chosen);
    } catch (error) {
      const { code, params } = asProblem(error);
      // The same name is most often the same person, in another browser.
      if (code === "name_taken" && !sameDevice) {
        confirmFirst("join.its_me", t("join.is_it_you", params), () =>
          askForSeat(table, { type: "ask", player: params.player }),
        );
      } else complain(error);
    }
  }
  return [
    guestFields(guest, (changes) => update(guest, changes), sit, freeFaces(table.state)),
    button(t("join.sit"), sit, "wide.primary"),
  ];
}

/** @param {Table} table @param {Command} request */
export async function askForSeat(table, request) {
  const sent = await send(table, request);
  if (sent && table.state.you.seats.length === 0) update(table, { waited: true, request });
  return sent;
}

/** @param {Table} table @param {SeatState} seat one that this device left */
const takeSeatBack = (table, { id }) =>
  send(table, { type: "ask", player: id, name: store.me.settings.name });

/** @param {Table} table @param {() => void} close */
export const returnButtons = (table, close) =>
  vacated(table.state).map((seat) => {
    const words = [
      t("join.return_as", { name: seat.was }),
      h("small", {}, t("join.kept_by", { name: seat.name })),
    ];
    return button(
      [icon("undo"), h("span.who", {}, words)],
      () => [close(), takeSeatBack(table, seat)],
      "item",
    );
  });

/** For someone who is watching. @param {Table} table @param {string} kind */
export function seatButton(table, kind) {
  const [seat, another] = vacated(table.state);
  if (table.tv || table.state.tournament || table.state.you.seats.length > 0) return null;
  if (!seat) return !store.app && button(t("join.take_seat"), () => openSeatAsk(table), kind);
  const choose = () => openDialog("join.return", (close) => h("div.menu", {}, returnButtons(table, close)));
  return button(
    t("join.return"),
    another ? choose : () => takeSeatBack(table, seat),
    kind.replace("plain", "primary"),
  );
}

/** @param {Table} table */
export function openSeatAsk(table) {
  const guest = newGuest(table.state, myGroup(table.state)?.my_name ?? store.me.settings.name);
  update(table, { guest });
  openDialog("join.take_seat", (close) => {
    const players = table.state.seats.filter((player) => player !== null);
    const bots = players.filter(({ level }) => level);
    /** @param {string} key @returns {(player: SeatState) => import("../../ui/dom.js").Sketch} */
    const offer =
      (key) =>
      ({ id, name, was, avatar: face }) =>
        button(
          [
            avatar(face),
            h("span.who", {}, t(key, { name }), was && h("small", {}, t("seat.was", { name: was }))),
          ],
          async () => (await askForSeat(table, { type: "ask", player: id, ...guest })) && close(),
          "item",
        );
    const people = players.filter(({ level }) => !level);
    return [
      people.length > 0 && h("h3", {}, t("join.returning")),
      people.length > 0 && h("div.menu", {}, people.map(offer("join.i_am"))),
      (bots.length > 0 || table.state.match) && h("h3", {}, t("join.new")),
      bots.length === 0 && table.state.match && h("p", {}, t("join.no_bots")),
      bots.length > 0 && [
        guestFields(guest, (changes) => update(guest, changes), undefined, freeFaces(table.state)),
        h("div.menu", {}, bots.map(offer("join.replace"))),
      ],
    ];
  });
}
