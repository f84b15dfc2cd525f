// The lobby: a shared table's screen before the first deal.

import { suitSign } from "../../cards/faces.js";
import { button, doneButton, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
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
import { hasCompany, isHost, isOneDevice, playerById } from "./facts.js";
import { invitation } from "./invite.js";
import { openSameDevice, openSeatAsk, returnButtons, sitForm } from "./joining.js";
import { openMenu, openRules } from "./menu.js";
import { hostOptions, onlyCardRule } from "./roster.js";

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
    !isOneDevice(state) &&
      (seated || tv) &&
      card("invite", t("invite"), [whenField(table), invitation(state, tv)], isHost(state)),
    seated && tools(table),
    (seated || tv) && h("div.lobby-foot", {}, foot(table)),
  );
}

/** @param {string} key @param {string} title @param {Child} content */
const card = (key, title, content, withChoice = false) =>
  h(
    "section.paper.lobby-card",
    { key, ".with-choice": withChoice },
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
    !isHost(state) &&
      state.leisure &&
      h("p.lobby-rules", {}, `${t("leisure.chosen")}. ${t("leisure.about")}`),
    !(isHost(state) || state.leisure) &&
      state.auto_play === "cards" &&
      h("p.lobby-rules", {}, t("notice.auto_play.cards")),
  ];
}

/** Lets the host choose between playing together now and at leisure. @param {Table} table */
function whenField(table) {
  const { leisure } = table.state;
  const label = (/** @type {boolean} */ each) => t(each ? "leisure.chosen" : "leisure.now");
  const choose = (/** @type {boolean} */ leisure) => send(table, { type: "set_options", leisure });
  return (
    isHost(table.state) && [
      choice(t("leisure.when"), [false, true], leisure, label, choose),
      leisure && h("small", {}, t("leisure.about")),
    ]
  );
}

/** Offers the only-card rule where it saves most, which is on a device that is passed round. @param {Table} table */
function onlyCardOffer(table) {
  const rule = (table.state.you.shared || isOneDevice(table.state)) && onlyCardRule(table);
  return rule && h("div.paper.lobby-offer", {}, rule, h("small", {}, t("lobby.only_card.why")));
}

/** @param {Table} table */
function tools(table) {
  const seats = isHost(table.state) && seatCount(table);
  const together = [
    button([icon("plus"), t("lobby.same_device")], () => openSameDevice(table), "ghost"),
    onlyCardOffer(table),
  ];
  return h(
    "div.lobby-tools",
    {},
    // At a table for one device, seating the others is the next thing to do.
    isOneDevice(table.state) ? [...together, seats] : [seats, ...together],
    button([icon("finger"), t("child.help")], () => openChildHelp(table), "ghost"),
    !isOneDevice(table.state) && turnOffer(),
    table.state.leisure && h("p.lobby-rules", {}, t("leisure.keep_link", { link: t("personal") })),
  );
}

/** @param {Table} table */
function optionsButton(table) {
  const label = t("lobby.options");
  const onclick = () => openDialog("lobby.options", () => hostOptions(table), doneButton);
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
  const options = isHost(state) && optionsButton(table);
  if (state.leisure && !hasCompany(state)) return [h("p.beside", {}, t("leisure.invite")), options];
  if (isHost(state) || (state.leisure && !table.tv))
    return [h("p", {}, empty > 0 && t("lobby.bots_fill", { count: empty })), options, deal];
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
  openDialog("lobby.change_game", () => [picker.main(), picker.more()], doneButton);
}
