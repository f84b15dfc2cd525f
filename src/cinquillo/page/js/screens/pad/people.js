// The fields for choosing a pad's players: a line for each name, and a button for each person already known.

import { afterDraw, store, update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { find, h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { onName } from "../shared/player_fields.js";

/** @import {PadSeat} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

const FACES_SHOWN = 16;

/**
 * Strips accents and case from a name, so that a search finds it however it was typed.
 * @param {string} name
 */
const folded = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @param {PadSeat} seat */
const spelling = ({ name }) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** @param {PadSeat} seat @param {PadSeat} person */
const isSame = (seat, person) =>
  seat.member ? seat.member === person.member : spelling(seat) === spelling(person);

/** @param {PadSeat[]} known @param {PadSeat} seat */
export const isStranger = (known, seat) => !known.some((person) => isSame(seat, person));

/** @param {PadSeat} seat @param {number} at @param {() => unknown} changed @param {Child} [tools] */
export function seatRow(seat, at, changed, tools) {
  const label = t("pad.player", { number: at + 1 });
  /** @param {Partial<PadSeat>} changes */
  const change = (changes) => [update(seat, changes), changed()];
  const oninput = onName((name) => change({ name, member: null }));
  function onkeydown(/** @type {KeyboardEvent} */ { key, isComposing }) {
    if (key === "Enter" && !isComposing) find(`.pad-seats li:nth-child(${at + 2}) input`)?.focus();
  }
  const pickFace = () => [expectNewScreen(), openFaces((face) => change({ avatar: face }))];
  return h(
    "li",
    { key: at },
    h(
      "button.pad-face",
      {
        type: "button",
        disabled: Boolean(seat.member),
        "aria-label": t("pad.picture", { name: seat.name || label }),
        onclick: pickFace,
      },
      avatar(seat.avatar),
    ),
    h("input", {
      value: seat.name,
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      autocapitalize: "words",
      enterkeyhint: "next",
      oninput,
      onkeydown,
    }),
    tools,
  );
}

/** @param {(face: string) => unknown} choose */
const openFaces = (choose) =>
  openDialog("pad.pictures", (close) =>
    h(
      "div.pad-faces",
      {},
      store.me.menu.avatars.map((face) =>
        h(
          "button.pad-face",
          {
            type: "button",
            "aria-label": t(`avatar.${face}`),
            onclick: () => [expectNewScreen(), choose(face), close()],
          },
          avatar(face),
        ),
      ),
    ),
  );

/** @param {PadSeat[]} seats */
export const named = (seats) => seats.filter(({ name }) => name.trim());

/**
 * Appends empty lines until there are at least two lines and one is free (up to `most`), so that no "add
 * player" button is needed.
 * @param {PadSeat[]} seats @param {number} most
 */
export function withRoom(seats, most) {
  const lines = [...seats];
  while (lines.length < 2 || (lines.length < most && named(lines).length === lines.length)) {
    const { avatars } = store.me.menu;
    const free = avatars.find((face) => lines.every((seat) => seat.avatar !== face));
    lines.push({ name: "", avatar: free ?? "", member: null });
  }
  return lines;
}

/** @param {PadSeat[]} seats @param {PadSeat[]} guests @param {(seats: PadSeat[]) => unknown} set */
export function seatList(seats, guests, set) {
  /** @param {PadSeat} seat @param {number} at */
  function tools(seat, at) {
    const { name } = seat;
    const others = seats.filter((other) => other !== seat);
    function raise() {
      set([...others.slice(0, at - 1), seat, ...others.slice(at - 1)]);
      afterDraw(() => find(`.pad-seats li:nth-child(${at}) .raise:enabled`)?.focus());
    }
    return (
      name.trim() && [
        guests.includes(seat) && h("small.pad-guest", {}, t("pad.guest")),
        iconButton("down", t("pad.earlier", { name }), raise, { ".raise": true, disabled: at === 0 }),
        iconButton("close", t("pad.without", { name }), () => [expectNewScreen(), set(others)]),
      ]
    );
  }
  return h(
    "ol.pad-seats",
    {},
    seats.map((seat, at) => seatRow(seat, at, () => set(seats), tools(seat, at))),
  );
}

/**
 * Draws a button for each known person. One tap seats the person and a second unseats them. A long list is
 * filtered by the name being typed.
 * @param {PadSeat[]} known @param {PadSeat[]} seats @param {(seats: PadSeat[]) => unknown} set
 */
export function knownPeople(known, seats, set) {
  const strangers = named(seats).filter((seat) => isStranger(known, seat));
  const begun = known.length > FACES_SHOWN && strangers.find((seat) => seat === named(seats).at(-1));
  const found = begun ? known.filter(({ name }) => folded(name).includes(folded(begun.name))) : [];
  /** @param {PadSeat} person */
  function chip(person) {
    const seated = seats.find((seat) => isSame(seat, person));
    const misspelt = strangers.find(({ name }) => folded(name) === folded(person.name));
    const line = found.length > 0 ? begun : (misspelt ?? seats.find(({ name }) => !name.trim()));
    function onclick() {
      expectNewScreen();
      if (seated) set(seats.filter((seat) => seat !== seated));
      else set(seats.map((seat) => (seat === line ? { ...person } : seat)));
    }
    return h(
      "button.plain.button",
      {
        type: "button",
        key: person.name,
        "aria-pressed": Boolean(seated),
        disabled: !seated && !line,
        onclick,
      },
      avatar(person.avatar),
      h("bdi.name", {}, person.name),
    );
  }
  const shown = (found.length > 0 ? found : known).slice(0, FACES_SHOWN);
  return [
    shown.length > 0 && h("div.pad-known", {}, shown.map(chip)),
    known.length > FACES_SHOWN && h("p.pad-hint", {}, t("pad.find")),
  ];
}
