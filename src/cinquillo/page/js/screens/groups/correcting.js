// The dialog in which a keeper (an administrator of the group) corrects or voids a result.

import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dropdown, stepper, toggle } from "../../ui/fields.js";
import { t } from "../../ui/words.js";
import { finishers } from "./finishers.js";
import { byName } from "./people.js";
import { memberOf, send } from "./visit.js";

/** @import {Finisher, GroupResult} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

/**
 * Places the sides by their points. With the points back as they were, so are the places, which may have
 * gone by something else, such as who was put out first.
 * @param {Finisher[]} seats @param {Finisher[]} before @param {boolean} lowestWins
 */
function followPoints(seats, before, lowestWins) {
  /** @param {number} side */
  const merit = (side) =>
    seats.reduce((sum, seat) => sum + (seat.side === side ? seat.total : 0), 0) * (lowestWins ? -1 : 1);
  const merits = [...new Set(seats.map(({ side }) => side))].map(merit);
  const unchanged = seats.every(({ total }, index) => total === before[index]?.total);
  seats.forEach((seat, index) => {
    const byPoints = 1 + merits.filter((other) => other > merit(seat.side)).length;
    update(seat, { place: unchanged ? (before[index] ?? seat).place : byPoints });
  });
}

/** @param {Open} visit @param {GroupResult} result @param {boolean} lowestWins */
export function openCorrection(visit, result, lowestWins) {
  const { group } = visit;
  const asItStands = () => result.seats.map((seat) => ({ ...seat }));
  const draft = { void: result.void, seats: asItStands() };
  /** @param {Finisher} seat @param {number} index */
  function fields(seat, index) {
    const was = result.seats[index] ?? seat;
    const had = memberOf(group, was.member);
    const people = [...byName(group), ...(had?.removed ? [had] : []), undefined];
    const partners = draft.seats.filter(({ side }) => side === seat.side);
    const sharePoints = result.seats.every(({ side, total }) => side !== was.side || total === was.total);
    function oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
      if (!target.validity.valid) return;
      for (const each of sharePoints ? partners : [seat]) each.total = target.valueAsNumber;
      followPoints(draft.seats, result.seats, lowestWins);
    }
    return h(
      "div.corrected-seat",
      {},
      dropdown(
        t("group.seat", { number: index + 1 }),
        people,
        memberOf(group, seat.member),
        (member) => member?.name ?? (had ? t("group.guest") : was.name),
        (member) =>
          update(seat, {
            member: member?.id ?? null,
            name: (member ?? was).name,
            left: was.left && member === had,
          }),
      ),
      h(
        "label.row-field",
        {},
        h("span", {}, t("group.total")),
        h("input", { type: "number", required: true, value: seat.total, min: -1e7, max: 1e7, oninput }),
      ),
      stepper(t("group.place"), seat.place, { low: 1, high: draft.seats.length }, (place) =>
        partners.map((each) => update(each, { place })),
      ),
    );
  }
  /** @param {() => void} close */
  async function save(close) {
    const typed = [...(store.dialogs.at(-1)?.element.querySelectorAll("input") ?? [])];
    if (!typed.every((input) => input.reportValidity())) return;
    const changes = { void: draft.void, seats: draft.void ? null : draft.seats, placed: true };
    if (await send(visit, { type: "correct_result", result: result.id, ...changes })) close();
  }
  openDialog(
    "group.correct",
    () => [
      toggle(t("group.void.it"), draft.void, (on) => update(draft, { void: on, seats: asItStands() })),
      !draft.void && [h("p.correcting-hint", {}, t("group.correct.follow")), draft.seats.map(fields)],
    ],
    // The outcome is drawn beside the button, so that it stays in sight while the fields scroll.
    (close) =>
      h(
        "div.corrected-result",
        {},
        finishers(group, draft.seats, draft.void),
        button(t("group.save"), () => save(close), "primary"),
      ),
  );
}
