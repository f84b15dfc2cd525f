// The dialog that changes who is in each seat of a pad that has begun.

import { backend } from "../../backend/index.js";
import { update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { closeDialogs, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { complain } from "../shared/problems.js";
import { emptySeat, isStranger, knownPeople, memberSeats, named, seatRow, withList } from "./people.js";
import { changePad } from "./writing.js";

/** @import {PadSeat} from "../../protocol.js" */

/** @param {import("./writing.js").Open} state */
export function openNames(state) {
  const { group } = state.pad;
  const form = { seats: structuredClone(state.pad.seats), members: /** @type {PadSeat[]} */ ([]) };
  if (group) backend.group(group).then((found) => update(form, { members: memberSeats(found) }), complain);

  const set = (/** @type {PadSeat[]} */ seats) => update(form, { seats });
  const vacate = (/** @type {PadSeat} */ gone) =>
    set(form.seats.map((seat) => (seat === gone ? emptySeat(form.seats) : seat)));
  async function save() {
    expectNewScreen();
    if ((await changePad(state, { type: "reseat", seats: form.seats })) && isShown(state)) closeDialogs();
  }

  /** @param {PadSeat} seat @param {number} at */
  function row(seat, at) {
    const { seats, members } = form;
    const isGuest = members.length > 0 && seat.name.trim() && isStranger(members, seat);
    const tools = seat.member
      ? iconButton("close", t("pad.other_person", { name: seat.name }), () => [
          expectNewScreen(),
          vacate(seat),
        ])
      : isGuest && h("small.pad-guest", {}, t("pad.guest"));
    const spread = (/** @type {string} */ list) => set(withList(seats, at, list, members, seats.length));
    return seatRow(seat, at, () => {}, tools, spread, named(seats).length < seats.length);
  }
  openDialog(
    "pad.names",
    () => [
      h("ol.pad-seats", {}, form.seats.map(row)),
      knownPeople(form.members, form.seats, set, vacate),
      h("p.pad-hint", {}, t("pad.names.note"), group && ` ${t("pad.names.members")}`),
    ],
    () => button(t("action.save"), () => once("names", save), "primary"),
  );
}
