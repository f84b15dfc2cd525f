// The fields for choosing a pad's players: a line for each name, and a button for each person already known.

import { afterDraw, store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { find, h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { avatar } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { listOf, t } from "../../ui/words.js";
import { namesIn, onPastedList, spelling } from "../shared/name_lists.js";
import { isTooLong, tooLongNote } from "../shared/player_fields.js";

/** @import {PadSeat} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

export const MOST_SEATS = 8;
const FACES_SHOWN = 16;

/**
 * Strips accents and case from a name, so that a search finds it however it was typed.
 * @param {string} name
 */
const folded = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @param {PadSeat} seat @param {PadSeat} person */
const isSame = (seat, person) =>
  seat.member ? seat.member === person.member : spelling(seat.name) === spelling(person.name);

/** @param {PadSeat[]} known @param {PadSeat} seat */
export const isStranger = (known, seat) => !known.some((person) => isSame(seat, person));

/** @param {import("../../protocol.js").GroupState} group @returns {PadSeat[]} */
export const memberSeats = ({ members }) =>
  members.filter(({ removed }) => !removed).map(({ id, name, avatar }) => ({ name, avatar, member: id }));

/** @param {PadSeat[]} seats @returns {PadSeat} */
export function emptySeat(seats) {
  const free = store.me.menu.avatars.find((face) => seats.every((seat) => seat.avatar !== face));
  return { name: "", avatar: free ?? "", member: null };
}

/**
 * Draws one player's line. A member's name cannot be typed over, since that would turn them into a guest.
 * @param {PadSeat} seat @param {number} at @param {() => unknown} changed @param {Child} tools
 * @param {(list: string) => unknown} spread takes a list of names that was put on this line
 * @param {boolean} [hasRoom] whether there are other lines for such a list to fill
 */
export function seatRow(seat, at, changed, tools, spread, hasRoom = true) {
  const label = t("pad.player", { number: at + 1 });
  /** @param {Partial<PadSeat>} changes */
  const change = (changes) => [update(seat, changes), changed()];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => change({ name: target.value });
  const count = seat.member || !hasRoom ? 1 : namesIn(seat.name).names.length;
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
      readonly: Boolean(seat.member),
      oninput,
      onkeydown,
      ...(!seat.member && onPastedList(spread)),
    }),
    tools,
    count > 1
      ? button(t("pad.split", { count }), () => [expectNewScreen(), spread(seat.name)], "link")
      : isTooLong(seat.name) && tooLongNote(),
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
  while (lines.length < 2 || (lines.length < most && named(lines).length === lines.length))
    lines.push(emptySeat(lines));
  return lines;
}

/**
 * Seats a list of names from the line `at` on. It fills the empty lines, and adds lines up to `most`.
 * Tells the writer of names that were repeated or did not fit.
 * @param {PadSeat[]} seats @param {number} at @param {string} list @param {PadSeat[]} known @param {number} most
 */
export function withList(seats, at, list, known, most) {
  const { names, repeated } = namesIn(list);
  const lines = seats.map((seat, line) => (line === at ? { ...seat, name: "" } : seat));
  const left = [];
  for (const name of names) {
    const isTheirs = (/** @type {PadSeat} */ seat) => spelling(seat.name) === spelling(name);
    const free = lines.findIndex((seat, line) => line >= at && !seat.name.trim());
    const line = free < 0 ? lines.length : free;
    if (lines.some(isTheirs)) repeated.push(name);
    else if (line >= most) left.push(name);
    else lines[line] = { ...(known.find(isTheirs) ?? { ...emptySeat(named(lines)), name }) };
  }
  const notes = [
    repeated.length > 0 && t("import.names.repeated", { names: listOf([...new Set(repeated)]) }),
    left.length > 0 && t("pad.no_room", { limit: most, names: listOf(left) }),
  ].filter(Boolean);
  if (notes.length > 0) toast(notes.join(" "));
  return lines;
}

/** @param {PadSeat[]} seats @param {PadSeat[]} guests @param {PadSeat[]} known @param {(seats: PadSeat[]) => unknown} set */
export function seatList(seats, guests, known, set) {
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
    seats.map((seat, at) =>
      seatRow(
        seat,
        at,
        () => set(seats),
        tools(seat, at),
        (list) => set(withList(seats, at, list, known, MOST_SEATS)),
      ),
    ),
  );
}

/**
 * Draws a button for each known person. One tap seats the person and a second unseats them. A long list is
 * filtered by the name being typed.
 * @param {PadSeat[]} known @param {PadSeat[]} seats @param {(seats: PadSeat[]) => unknown} set
 * @param {(seat: PadSeat) => unknown} [unseat] by default, removes the person's line
 */
export function knownPeople(
  known,
  seats,
  set,
  unseat = (gone) => set(seats.filter((seat) => seat !== gone)),
) {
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
      if (seated) unseat(seated);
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
