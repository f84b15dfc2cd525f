// A group's Results tab, and the dialog in which a keeper (an administrator of the group) corrects a result.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dropdown, stepper, toggle } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { signed, t, when } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { explain } from "../shared/problems.js";
import { byName } from "./people.js";
import { meIn, memberOf, send } from "./visit.js";

/** @import {Finisher, GroupResult, GroupState, Results} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

const PAGE_SIZE = 20;

/** @param {Open} visit */
export const needResults = (visit) =>
  need("results", [visit.group.edition, visit.page], async (wanted) => {
    const results = await backend.groupResults(visit.id, {
      skip: (visit.page - 1) * PAGE_SIZE,
      limit: PAGE_SIZE,
    });
    if (wanted()) update(visit.kept, { results });
  });

/** @param {Open} visit */
export function resultsTab(visit) {
  /** @type {Results | undefined} */
  const shown = visit.kept.results;
  const error = store.answers.results?.error;
  if (error || !shown) return h("p.paper", { role: "status" }, error ? explain(error) : t("late.loading"));
  const high = Math.ceil(shown.count / PAGE_SIZE);
  return h(
    "section.paper",
    {},
    h("h2", {}, t("history.matches", { count: shown.count })),
    shown.count === 0 && h("p", {}, t("group.no_standings")),
    high > 1 &&
      stepper(
        t("history.page", { page: visit.page, count: high }),
        visit.page,
        { low: 1, high, by: 1, key: "page" },
        (page) => update(visit, { page }),
      ),
    h(
      "ul.results",
      {},
      shown.results.map((result) => row(visit, result)),
    ),
  );
}

/** @param {Open} visit @param {GroupResult} result */
function row(visit, result) {
  const marks = /** @type {const} */ (["void", "friendly", "corrected"]);
  const mark = marks.find((each) => result[each]);
  const about = [
    when(result.played_ms, "numeric"),
    t(`group.source.${result.source}`),
    mark && t(`group.${mark}`),
  ];
  return h(
    "li",
    { key: result.id, ".void": result.void },
    h("span.who", {}, t(`game.${result.game}`), h("small", {}, about.filter(Boolean).join(" · "))),
    meIn(visit.group).keeper && button(t("group.correct"), () => openCorrection(visit, result), "small.link"),
    h(
      "ol.finishers",
      {},
      [...result.seats].sort((a, b) => a.place - b.place).map((seat) => finisher(visit.group, seat, result)),
    ),
  );
}

/** @param {GroupState} group @param {Finisher} seat @param {GroupResult} result */
function finisher(group, seat, { seats }) {
  const member = memberOf(group, seat.member);
  return h(
    "li",
    { ".first": seat.place === 1 },
    member ? avatar(member.avatar) : icon(seat.computer ? "robot" : "people"),
    h("bdi", {}, (member ?? seat).name),
    seats.some(({ total }) => total) && h("b", {}, signed(seat.total)),
    seat.place === 1 && [icon("crown"), h("span.unseen", {}, t("history.won"))],
  );
}

/** @param {Open} visit @param {GroupResult} result */
function openCorrection(visit, result) {
  const { group } = visit;
  const draft = { void: result.void, seats: result.seats.map((seat) => ({ ...seat })) };
  /** @param {Finisher} seat @param {number} index */
  function fields(seat, index) {
    const was = result.seats[index] ?? seat;
    const had = memberOf(group, was.member);
    const people = [...byName(group), ...(had?.removed ? [had] : []), undefined];
    const partners = draft.seats.filter(({ side }) => side === seat.side);
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      Object.assign(seat, { total: target.valueAsNumber });
    return h(
      "div.corrected-seat",
      {},
      dropdown(
        t("group.seat", { number: index + 1 }),
        people,
        memberOf(group, seat.member),
        (member) => member?.name ?? (had ? t("group.guest") : was.name),
        (member) => update(seat, { member: member?.id ?? null, name: (member ?? was).name }),
      ),
      stepper(t("group.place"), seat.place, { low: 1, high: draft.seats.length }, (place) =>
        partners.map((each) => update(each, { place })),
      ),
      h(
        "label.row-field",
        {},
        h("span", {}, t("group.total")),
        h("input", { type: "number", required: true, value: was.total, min: -1e7, max: 1e7, oninput }),
      ),
    );
  }
  /** @param {() => void} close */
  async function save(close) {
    const typed = [...(store.dialogs.at(-1)?.element.querySelectorAll("input") ?? [])];
    if (!typed.every((input) => input.reportValidity())) return;
    const seats = draft.void ? null : draft.seats;
    if (await send(visit, { type: "correct_result", result: result.id, void: draft.void, seats })) close();
  }
  openDialog(
    "group.correct",
    () => [
      toggle(t("group.void.it"), draft.void, (on) =>
        update(draft, { void: on, seats: result.seats.map((seat) => ({ ...seat })) }),
      ),
      !draft.void && draft.seats.map(fields),
    ],
    (close) => button(t("group.save"), () => save(close), "primary"),
  );
}
