// Sitting down at someone's table, and asking for a seat back.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { withStyles } from "../shared/late.js";
import { guestFields } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";
import { carryOut, send } from "./commands.js";
import { inPlaceOf, isArranged, isOneDevice, myGroup, vacated } from "./facts.js";

/** @import {Command, MemberState, SeatState, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {State} state */
const freeFaces = ({ seats }) =>
  store.me.menu.avatars.filter((face) => seats.every((player) => player?.avatar !== face));

/**
 * The name and avatar for someone about to sit down. The avatar is changed if a seated player already has it.
 * @param {State} state @param {string} name
 */
export function newGuest(state, name, wished = store.me.settings.avatar) {
  const free = freeFaces(state);
  // Pick from the middle of the list, since the first few avatars belong to the usual computer players.
  const spare = free[Math.floor(free.length / 2)];
  return { name, avatar: free.includes(wished) ? wished : (spare ?? wished) };
}

/** @param {Table} table */
export async function openSameDevice(table) {
  const adding = await once("adding", () => withStyles(import("../shared/adding.js"), "adding")).catch(
    complain,
  );
  if (!adding || !isShown(table) || store.dialogs.some(({ title }) => title === "lobby.same_device")) return;
  const { fields, addButton } = adding.addingForm({
    add: (guest) => takeSeat(table, guest, true),
    taken: () => store.me.menu.avatars.filter((face) => !freeFaces(table.state).includes(face)),
    faces: () => freeFaces(table.state),
  });
  const group = myGroup(table.state);
  const known = { members: /** @type {MemberState[]} */ ([]) };
  if (group) backend.group(group.id).then(({ members }) => update(known, { members }), complain);
  openDialog("lobby.same_device", () => [memberButtons(table, known.members), fields()], addButton);
}

/**
 * Draws a button for each member of the group who is not seated yet, which seats them with one tap.
 * @param {Table} table @param {MemberState[]} members
 */
function memberButtons(table, members) {
  const offers = members
    .filter(({ id, removed }) => !removed && table.state.seats.every((seat) => seat?.member !== id))
    .map(({ id, name, avatar: face }) => {
      const onclick = () => sitDown(table, { name, avatar: face }, true);
      return h("button.plain.button", { type: "button", key: id, onclick }, avatar(face), h("bdi", {}, name));
    });
  return offers.length > 0 && [h("div.people.few-words", {}, offers), h("h3", {}, t("group.guest"))];
}

/**
 * Takes a seat. Someone whom the host has removed cannot simply sit, so a request goes to the host instead.
 * @param {Table} table @param {Table["guest"]} guest @param {boolean} same_device
 */
async function takeSeat(table, guest, same_device) {
  try {
    await carryOut(table, { type: "sit", ...guest, same_device });
    if (!same_device) remember(guest);
  } catch (error) {
    if (asProblem(error).code !== "removed") throw error;
    await askForSeat(table, { type: "ask", ...guest, same_device });
  }
}

/**
 * Takes a seat, and shows any refusal.
 * @param {Table} table @param {Table["guest"]} guest @param {boolean} same_device
 */
async function sitDown(table, guest, same_device) {
  try {
    await takeSeat(table, guest, same_device);
  } catch (error) {
    const { code, params } = asProblem(error);
    // A name that is taken usually means the same person in another browser, so offer to ask for that seat.
    if (code === "name_taken" && !same_device) {
      confirmFirst("join.its_me", t("join.is_it_you", params), () =>
        askForSeat(table, { type: "ask", player: params.player }),
      );
    } else complain(error);
  }
}

/**
 * Draws the fields for a name and an avatar, and the button to sit down.
 * @param {Table} table
 */
export function sitForm(table) {
  const { guest } = table;
  const sit = () => sitDown(table, { ...guest }, false);
  return [
    guestFields(guest, (changes) => update(guest, changes), sit, freeFaces(table.state)),
    button(t(table.state.you.removed ? "join.take_seat" : "join.sit"), sit, "wide.primary"),
  ];
}

/** @param {Table} table @param {Command} request */
export async function askForSeat(table, request) {
  const had = table.state.you.seats.length;
  const sent = await send(table, request);
  if (sent && table.state.you.seats.length === had) update(table, { waited: true, request });
  return sent;
}

/** @param {Table} table @param {SeatState} seat a seat that this device left */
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

/**
 * Draws the button with which a spectator asks for a seat, or takes back one that they left.
 * @param {Table} table @param {string} kind
 */
export function seatButton(table, kind) {
  const [seat, another] = vacated(table.state);
  if (table.tv || isArranged(table.state) || table.state.you.seats.length > 0) return null;
  // The button is omitted while the banner about a lost seat is shown, since the banner makes the same offer.
  if (!seat)
    return (
      !isOneDevice(table.state) &&
      table.state.you.unseated.length === 0 &&
      button(t("join.take_seat"), () => openSeatAsk(table), kind)
    );
  const choose = () => openDialog("join.return", (close) => h("div.menu", {}, returnButtons(table, close)));
  return button(
    t("join.return"),
    another ? choose : () => takeSeatBack(table, seat),
    kind.replace("plain", "primary"),
  );
}

/**
 * Opens the dialog for asking for a seat. On a device that already has one, the request is for an additional
 * person.
 * @param {Table} table
 * @param {string} [name]
 */
export function openSeatAsk(table, name = myGroup(table.state)?.my_name ?? store.me.settings.name) {
  const guest = newGuest(table.state, name);
  const same_device = table.state.you.seats.length > 0;
  update(table, { guest });
  openDialog(same_device ? "lobby.same_device" : "join.take_seat", (close) => {
    const { seats, match } = table.state;
    /** @param {SeatState} seat @param {string} words @param {string | false | null} detail @param {string} [asName] */
    const offer = ({ id, avatar: face }, words, detail, asName) =>
      button(
        [avatar(face), h("span.who", {}, words, detail && h("small", {}, detail))],
        async () =>
          (await askForSeat(table, {
            type: "ask",
            player: id,
            ...guest,
            name: asName ?? guest.name,
            same_device,
          })) && close(),
        "item",
      );
    const players = seats.filter((player) => player !== null);
    const returning = players.flatMap((seat) => {
      const owner = seat.kept ? seat.was : !seat.level && !same_device && seat.name;
      const detail = seat.kept && t("join.kept_by", { name: seat.name });
      return owner ? offer(seat, t("join.i_am", { name: owner }), detail, owner) : [];
    });
    const bots = players
      .filter(({ level }) => level)
      .sort((one, other) => Number(one.kept) - Number(other.kept))
      .map((seat) => offer(seat, t("join.replace", { name: seat.name }), inPlaceOf(seat)));
    return [
      returning.length > 0 && [h("h3", {}, t("join.returning")), h("div.menu", {}, returning)],
      (bots.length > 0 || match) && h("h3", {}, t("join.new")),
      bots.length === 0 && match && h("p", {}, t("join.no_bots")),
      bots.length > 0 && [
        guestFields(
          guest,
          (changes) => update(guest, changes),
          undefined,
          freeFaces(table.state),
          same_device,
        ),
        h("div.menu", {}, bots),
      ],
    ];
  });
}
