// The lobby: a shared table's screen before the first deal.

import { suitSign } from "../../cards/faces.js";
import { button, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { knownRules } from "../shared/answers.js";
import { turnOffer } from "../shared/notifying.js";
import { houseRuleLabels } from "../shared/options.js";
import { gameLabel, gamePicker } from "../shared/picker.js";
import { beBigScreen } from "./big_screen.js";
import { chairs } from "./chairs.js";
import { openChildHelp } from "./child_seats.js";
import { send } from "./commands.js";
import { setAside } from "./company.js";
import { isHost, isOneDevice, playerById } from "./facts.js";
import { invitation } from "./invite.js";
import { openSameDevice, openSeatAsk, returnButtons, sitForm } from "./joining.js";
import { openMenu, openRules } from "./menu.js";
import { hostOptions } from "./roster.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Table} from "./state.js" */

/** @param {Table} table */
export function lobby(table) {
  const { state, tv } = table;
  const seated = state.you.seats.length > 0;
  const host = playerById(state, state.host);
  return h(
    "main.lobby",
    { ".tv": tv },
    h(
      "div.lobby-head",
      {},
      iconButton("menu", t("menu"), () => openMenu(table)),
      h("h1", { tabindex: -1 }, host ? t("lobby.title", { name: host.name }) : "Cinquillo"),
      !tv && iconButton("rules", t("menu.rules"), () => openRules(table)),
    ),
    !seated && !tv && joinCard(table),
    h("div.lobby-stage", {}, chairs(table, chosenGame(table)), houseRules(state)),
    !isOneDevice(state) && (seated || tv) && card("invite", t("invite"), invitation(state, tv)),
    seated && tools(table),
    (seated || tv) && h("div.lobby-foot", {}, foot(table)),
  );
}

/** @param {string} key @param {string} title @param {Child} content */
const card = (key, title, content) =>
  h(
    "section.paper.lobby-card",
    { key },
    h("h2", {}, suitSign("spanish", "o"), title, suitSign("spanish", "c")),
    content,
  );

/** @param {Table} table */
function chosenGame(table) {
  const label = gameLabel(table.state.rules.game);
  return isHost(table.state)
    ? h(
        "button.game-chosen",
        { type: "button", onclick: () => openPicker(table) },
        label,
        h("span.change", {}, t("lobby.change_game")),
      )
    : h("div.game-chosen", {}, label);
}

/** @param {Table["state"]} state */
function houseRules(state) {
  const explained = knownRules();
  const labels = explained ? houseRuleLabels(explained) : [];
  const dropped = setAside(state);
  return [
    labels.length > 0 && h("p.lobby-rules", {}, labels.join(" · ")),
    dropped && h("p.lobby-rules.set-aside", {}, dropped),
  ];
}

/** @param {Table} table */
function tools(table) {
  return h(
    "div.lobby-tools",
    {},
    isHost(table.state) && seatCount(table),
    button([icon("plus"), t("lobby.same_device")], () => openSameDevice(table), "ghost"),
    button([icon("finger"), t("child.help")], () => openChildHelp(table), "ghost"),
    !isOneDevice(table.state) && turnOffer(),
  );
}

/** @param {Table} table */
function optionsButton(table) {
  const label = t("lobby.options");
  const onclick = () =>
    openDialog(
      "lobby.options",
      () => hostOptions(table),
      (close) => button(t("action.done"), close, "primary"),
    );
  return h(
    "button.ghost.button",
    { type: "button", "aria-label": label, title: label, onclick },
    icon("sliders"),
  );
}

/** @param {Table} table */
function joinCard(table) {
  const { removed, vacated } = table.state.you;
  return card("join", t("join.title"), [
    vacated.length > 0 &&
      h(
        "div.menu",
        {},
        returnButtons(table, () => {}),
      ),
    removed && h("p", {}, t("error.removed")),
    sitForm(table),
    !isOneDevice(table.state) &&
      h(
        "div.other-ways",
        {},
        button(t("join.returning"), () => openSeatAsk(table), "link"),
        button([icon("screen"), t("tv.use")], () => beBigScreen(table.id), "link"),
      ),
  ]);
}

/** @param {Table} table */
function foot(table) {
  const { state } = table;
  const host = playerById(state, state.host);
  const empty = state.seats.filter((player) => !player).length;
  const deal = button(
    t("action.deal"),
    () => send(table, { type: "deal", step: table.state.step }),
    "wide.primary",
  );
  if (isHost(state))
    return [h("p", {}, empty > 0 && t("lobby.bots_fill", { count: empty })), optionsButton(table), deal];
  if (host?.idle && !table.tv) return [h("p", {}, t("lobby.deal_anyway", { name: host.name })), deal];
  return host && h("p.awaiting", {}, t("lobby.waiting", { name: host.name }));
}

/** @param {Table} table */
function seatCount(table) {
  const { seats } = table.state;
  const people = seats.filter((player) => player && !player.level).length;
  const sizes = knownRules()?.choices.players?.map(Number) ?? [];
  /** @param {string} picture @param {string} label @param {number | undefined} players */
  function step(picture, label, players) {
    const onclick = () => players && send(table, { type: "set_seats", count: players });
    return h(
      "button.icon-button",
      { type: "button", key: picture, "aria-label": label, "aria-disabled": !players, onclick },
      icon(picture),
    );
  }
  return h(
    "div.seat-count",
    {},
    step("minus", t("lobby.fewer"), sizes.filter((size) => size >= people && size < seats.length).at(-1)),
    h("span", { role: "status" }, t("lobby.seat_count", { count: seats.length })),
    step(
      "plus",
      t("lobby.more"),
      sizes.find((size) => size > seats.length),
    ),
  );
}

/** @param {Table} table */
function openPicker(table) {
  const picker = gamePicker(
    () => table.state.rules,
    (chosen) => send(table, { type: "set_rules", ...chosen }),
    // The lobby has its own control for the number of seats, which knows how many people are seated.
    "players",
  );
  openDialog(
    "lobby.change_game",
    () => [picker.main(), picker.more()],
    (close) => button(t("action.done"), close, "primary"),
  );
}
