// Starting a score pad, and the list of those that this device has started.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { replacePlace } from "../../ui/back.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { find, h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { note } from "../../ui/notes.js";
import { isShown, pageHead } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { joinDetails, language, listOf, signed, t, when } from "../../ui/words.js";
import { knownRules, needRules } from "../shared/answers.js";
import { connectionNote, onDevice } from "../shared/engine.js";
import { houseRuleLabels } from "../shared/options.js";
import { gameLabel, gamePicker } from "../shared/picker.js";
import { complain, explain } from "../shared/problems.js";
import { familyAddress } from "../shared/profile.js";
import { newOnce } from "../shared/request_names.js";
import { isStranger, knownPeople, MOST_SEATS, memberSeats, named, seatList, withRoom } from "./people.js";
import { recall } from "./writing.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {Explained, PadSeat, PadSummary} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {Game & {seats: PadSeat[], enrol: boolean, once: string}} Form */
/**
 * @typedef {object} Starting
 * @property {string | null} group
 * @property {string} title
 * @property {Form | null} form
 * @property {PadSeat[]} known
 * @property {PadSummary[]} pads
 * @property {number} listed
 * @property {Explained | null} explained the rules as last explained, which stay on show while newer ones are fetched
 * @property {unknown} error
 */

const USUAL_SEATS = 4;
const ON_TOP = 2;
const LISTED = 10;

/** @param {string | null} group @returns {Screen<Starting>} */
export const startScreen = (group) => ({
  state: { group, title: "", form: null, known: [], pads: [], listed: LISTED, explained: null, error: null },
  enter: (state) => load(state).catch((error) => update(state, { error })),
  refresh: (state) => state.group || backend.pads().then(({ pads }) => update(state, { pads }), complain),
  prepare(state) {
    if (state.form) needRules(chosen(state.form));
    state.explained = knownRules() ?? state.explained;
  },
  draw,
});

/** @param {Starting} state */
const noteName = ({ group }) => `pad.new.${group ?? ""}`;

/** @param {Starting} state */
async function load(state) {
  const { game, house, ...found } = await (state.group ? fromGroup(state.group) : fromDevice());
  /** @type {Form} */
  const form = { game, house, seats: [], enrol: false, once: newOnce(), ...recall(noteName(state)) };
  // Someone who was picked on an earlier visit may have left the group or been renamed since.
  const seats = form.seats.map((seat) => ({
    ...seat,
    member: null,
    ...found.known.find(({ member }) => member && member === seat.member),
  }));
  update(state, { ...found, form: { ...form, seats: withRoom(seats, MOST_SEATS) } });
}

/** @param {string} id */
async function fromGroup(id) {
  const group = await backend.group(id);
  return { title: group.name, game: group.game, house: group.house, known: memberSeats(group) };
}

async function fromDevice() {
  const { pads } = await backend.pads();
  const { game, house, name, avatar } = store.me.settings;
  const people = pads.flatMap(({ names, avatars }) =>
    names.map((name, at) => ({ name, avatar: avatars[at] ?? "" })),
  );
  /** @type {Map<string, PadSeat>} */
  const known = new Map();
  for (const person of [...people, { name: name.trim(), avatar }])
    if (person.name && !known.has(person.name)) known.set(person.name, { ...person, member: null });
  return { game, house, pads, known: [...known.values()] };
}

/**
 * The game and house rules for the form's players. Until two players are named, a table of four is assumed.
 * @param {Form} form @returns {Game}
 */
function chosen({ game, house, seats }) {
  const { length } = named(seats);
  return { game, house: { ...house, players: length < 2 ? USUAL_SEATS : length } };
}

/** @param {Starting} state @param {Form} form @param {Partial<Form>} changes */
function fill(state, form, changes) {
  update(form, { ...changes, once: newOnce() });
  note(noteName(state), JSON.stringify(form));
}

/** @param {PadSummary} pad */
const isUnfinished = (pad) => pad.winners.length === 0 && !pad.void;

/** @param {Starting} state */
function draw(state) {
  const { group, form, pads, error } = state;
  const onTop = pads.filter(isUnfinished).slice(0, ON_TOP);
  const others = pads.filter((pad) => !onTop.includes(pad));
  const more = () => update(state, { listed: state.listed + LISTED });
  return h(
    "main.help.pad-start",
    { ".with-pads": pads.length > 0 },
    group
      ? pageHead(t("pad"), `#/g/${group}`, state.title || t("pad.back"))
      : pageHead(t("pad"), familyAddress(), t("pad.back")),
    error ? h("p.paper", { role: "alert" }, explain(error)) : null,
    onTop.length > 0 && padList("pad.unfinished", onTop),
    form && newPad(state, form),
    group && h("a.ghost.button", { href: "#/pad" }, t("pad.mine")),
    others.length > 0 &&
      padList(
        "pad.others",
        others.slice(0, state.listed),
        others.length > state.listed
          ? button(t("pad.more"), more, "link")
          : pads.some((pad) => pad.group) && h("p.pad-hint", {}, t("pad.older")),
      ),
  );
}

/** @param {string} title @param {PadSummary[]} pads @param {import("../../ui/dom.js").Child} [foot] */
function padList(title, pads, foot) {
  /** @param {PadSummary} pad */
  function entry(pad) {
    const about = [t("pad.rounds", { count: pad.rounds }), when(pad.touched_ms), pad.void && t("group.void")];
    return h(
      "li",
      { key: pad.id },
      h(
        "a",
        { href: `#/pad/${pad.id}` },
        h("strong", {}, t(`game.${pad.game}`), isUnfinished(pad) && h("span.go-on", {}, t("home.continue"))),
        h(
          "span.score",
          {},
          pad.names.map((name, seat) =>
            h(
              "span",
              { ".me": pad.winners.includes(seat) },
              avatar(pad.avatars[seat] ?? ""),
              h("bdi", {}, name),
              ` ${signed(pad.totals[seat] ?? 0)}`,
              pad.winners.includes(seat) && icon("crown"),
            ),
          ),
        ),
        h("small", {}, joinDetails(about)),
      ),
    );
  }
  return h(
    "section.pad-list.paper",
    { key: title },
    h("h2", {}, t(title)),
    h("ul.unfinished", {}, pads.map(entry)),
    foot,
  );
}

/** Only a group's server can add a member, since it alone knows which names are taken. @param {Starting} state */
const canEnrol = ({ group }) => onDevice(group) || store.app?.connected !== false;

/** @param {Starting} state @param {Form} form */
function newPad(state, form) {
  const { explained } = state;
  const set = (/** @type {PadSeat[]} */ seats) => fill(state, form, { seats: withRoom(seats, MOST_SEATS) });
  const guests = state.group ? named(form.seats).filter((seat) => isStranger(state.known, seat)) : [];
  const labels = explained ? houseRuleLabels(explained) : [];
  return h(
    "section.pad-new.paper",
    {},
    h("h2", {}, t("pad.who")),
    h("p.pad-hint", {}, t(explained?.rules.teams ? "pad.order.teams" : "pad.order")),
    knownPeople(state.known, form.seats, set),
    seatList(form.seats, guests, state.known, set),
    guests.length > 0 &&
      (canEnrol(state)
        ? toggle(t("pad.enrol"), form.enrol, (enrol) => fill(state, form, { enrol }))
        : connectionNote("pad.enrol.offline")),
    h(
      "button.pad-game.game-chosen.plain.button",
      { type: "button", onclick: () => openGames(state, form) },
      gameLabel(form.game),
      h("span.go-on", {}, t("home.options")),
    ),
    labels.length > 0 &&
      h("p.pad-hint", {}, h("strong", {}, t("home.house_rules")), ` ${labels.join(" · ")}`),
    !state.group && store.me.groups.length > 0 && h("p.pad-hint", {}, t("family.uncounted")),
    h("p.pad-hint", {}, t("pad.fixed")),
    button(t("pad.start"), () => once("pad", () => start(state, form)).catch(complain), "wide.primary"),
  );
}

/** @param {Starting} state @param {Form} form */
function openGames(state, form) {
  const picker = gamePicker(
    () => chosen(form),
    ({ game, house }) => fill(state, form, { game, house }),
    "players",
  );
  expectNewScreen();
  openDialog(
    "home.options",
    () => [picker.main(), picker.more()],
    (close) => button(t("action.done"), () => [expectNewScreen(), close()], "primary"),
  );
}

/** @param {Starting} state @param {Form} form */
async function start(state, form) {
  const seats = named(form.seats);
  if (seats.length < 2) {
    find(".pad-seats input:placeholder-shown")?.focus();
    return void toast(t("pad.two_needed"));
  }
  // Use the house rules as the screen shows them, which leaves out those that do not fit this number of
  // players.
  const { rules, values, choices } = await backend.explainRules({ ...chosen(form), lang: language() });
  if (values.players !== seats.length) {
    const numbers = listOf((choices.players ?? []).map(String), "disjunction");
    return void toast(t("pad.players_needed", { game: t(`game.${form.game}`), numbers }));
  }
  const [once, enrol] = [form.once, form.enrol && canEnrol(state)];
  const {
    id,
    unsaved,
    seats: seated,
  } = await backend.openPad({
    game: rules.game,
    house: rules.house,
    seats,
    group: state.group,
    enrol,
    once,
  });
  if (enrol && unsaved && seated.some(({ member }) => !member)) toast(t("pad.enrol.offline"));
  // Remember the game and rules for the next pad, except in a group, whose pads start from the group's rules.
  note(noteName(state), state.group ? "" : JSON.stringify({ game: form.game, house: form.house }));
  if (!isShown(state)) return;
  expectNewScreen();
  if (state.group) replacePlace(`#/pad/${id}`);
  else location.assign(`#/pad/${id}`);
}
