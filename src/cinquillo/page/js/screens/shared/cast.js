// The dialogs that show the cast, each with their portrait, strength and habit.

import { store } from "../../store.js";
import { doneButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { avatar, icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { remember } from "./profile.js";
import { chosenRivals, rivalSeats } from "./rivals.js";

/** @import {CastMember, State} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

const RANKED = ["easy", "normal", "hard", "expert"];

/** A character's portrait, name, strength and habit. @param {CastMember} character @param {Child} [more] */
const castCard = ({ id, name, level }, more) => [
  avatar(id),
  h(
    "span.about",
    {},
    h(
      "span.heading",
      {},
      h("strong", {}, name),
      h(
        "span.strength",
        {},
        RANKED.map((_, step) => h("i", { ".reached": step <= RANKED.indexOf(level) })),
        t(`level.${level}`),
      ),
    ),
    h("span", {}, t(`cast.habit.${id}`)),
    more,
  ),
];

/** @param {CastMember[]} characters @param {(character: CastMember) => Child} draw */
const list = (characters, draw) =>
  h(
    "ul.cast",
    {},
    characters.map((each) => h("li", { key: each.id }, draw(each))),
  );

/** Lets the player choose who sits at their own table. */
export function chooseRivals() {
  const chosen = () => chosenRivals().map(({ id }) => id);
  // When every seat is taken, a new choice takes the place of the oldest.
  const flip = (/** @type {string} */ id, ids = chosen()) =>
    remember({
      rivals: ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id].slice(-rivalSeats()),
    });
  const hasPartner = () => store.me.settings.game === "parejas";
  openDialog(
    "rivals",
    () => [
      h("p", {}, t("cast.choose", { count: rivalSeats() })),
      list(store.me.menu.cast, (each) => {
        const place = chosen().indexOf(each.id);
        return h(
          "button.character",
          { type: "button", "aria-pressed": String(place >= 0), onclick: () => flip(each.id) },
          castCard(each, hasPartner() && place % 2 === 1 && h("b", {}, t("seat.partner"))),
          h("span.tick", {}, icon("check")),
        );
      }),
      h("small", {}, t("cast.fair")),
    ],
    (close) => [
      h(
        "span.cast-seats",
        {
          role: "img",
          "aria-label":
            chosenRivals()
              .map(({ name }) => name)
              .join(", ") || t("rivals.any"),
        },
        Array.from({ length: rivalSeats() }, (_, seat, id = chosen()[seat]) =>
          id ? avatar(id) : h("span.free", {}, icon("robot")),
        ),
      ),
      doneButton(close),
    ],
  );
}

/** @param {State} state @param {string} id */
const isSeated = (state, id) => state.seats.some((player) => player?.character === id);

/** Offers the host those of the cast who have no seat. @param {{state: State}} table @param {(id: string) => unknown} seat */
export function chooseForSeat(table, seat) {
  openDialog("cast.title", (close) =>
    list(
      store.me.menu.cast.filter(({ id }) => !isSeated(table.state, id)),
      (each) =>
        h("button.character", { type: "button", onclick: () => [close(), seat(each.id)] }, castCard(each)),
    ),
  );
}

/** Describes the cast who are at a table, with how to use each one's habit. @param {{state: State}} table */
export function openSeated(table) {
  openDialog("rivals.habits", () => [
    list(
      table.state.seats.flatMap((player) =>
        store.me.menu.cast.flatMap((each) =>
          each.id === player?.character ? { ...each, name: player.name } : [],
        ),
      ),
      (each) => h("div.character", {}, castCard(each, h("em", {}, t(`cast.tip.${each.id}`)))),
    ),
    h("small", {}, t("cast.fair")),
    toggle(t("setting.remarks"), store.me.settings.remarks, (remarks) => remember({ remarks })),
  ]);
}
