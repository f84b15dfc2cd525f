// The list of a tournament's entrants, where an organiser adds, removes or brings back players.

import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { addingForm } from "../shared/adding.js";
import { carryOut, send } from "./commands.js";
import { lacksPlayers, onPads, person, present } from "./facts.js";

/** @import {EntrantState, TournamentState as State} from "../../protocol.js" */
/** @import {Visit} from "./commands.js" */

/** @param {Visit} visit @param {State} state */
export const entrantList = (visit, state) =>
  h(
    "section.paper.entrants",
    { key: "entrants" },
    h("h2", {}, t("tournament.entered", { count: present(state).length })),
    chips(visit, state),
  );

/** @param {Visit} visit */
export const openEntrants = (visit) =>
  openDialog("table.players", () => visit.state && chips(visit, visit.state));

/** @param {Visit} visit @param {State} state */
function chips(visit, state) {
  /** @param {EntrantState} who */
  function chip(who) {
    const { id: entrant, name, status } = who;
    const type = status === "in" ? "remove" : "bring_back";
    const ask = () =>
      confirmFirst(`tournament.${type}`, t(`tournament.${type}.sure`, { name }), () =>
        send(visit, { type, entrant }),
      );
    return h(
      "li",
      { key: entrant, ".gone": status !== "in" },
      state.organiser
        ? h(
            "button.name-chip",
            { type: "button", "aria-label": `${name}: ${t(`tournament.${type}`)}`, onclick: ask },
            person(who),
            icon(status === "in" ? "close" : "undo"),
          )
        : h("span.name-chip", {}, person(who)),
    );
  }
  return [
    h("ul.name-chips", {}, state.entrants.map(chip)),
    state.organiser &&
      onPads(state) &&
      button(
        [icon("plus"), t("tournament.add")],
        () => openAdding(visit),
        lacksPlayers(state) ? "primary" : "plain",
      ),
  ];
}

/**
 * Opens the dialog for adding entrants. The dialog stays open after each one, since names are typed one after
 * another.
 * @param {Visit} visit
 */
function openAdding(visit) {
  const { fields, addButton } = addingForm({
    add: (guest) => carryOut(visit, { type: "add", ...guest }),
    taken: () => visit.state?.entrants.map(({ avatar }) => avatar) ?? [],
  });
  // The list of members is fixed when the dialog opens, so that no name moves just as it is being tapped.
  const members = visit.state?.not_entered ?? [];
  const waiting = () =>
    members.filter((who) => visit.state?.not_entered.some(({ name }) => name === who.name));
  async function addWaiting() {
    for (const who of waiting()) if (!(await send(visit, { type: "add", ...who }))) return;
  }
  const addEveryone = () =>
    h(
      "button.plain.button",
      { type: "button", disabled: waiting().length === 0, onclick: () => once("add members", addWaiting) },
      icon("people"),
      t("import.names.add", { count: members.length }),
    );
  const member = (/** @type {typeof members[number]} */ who) => {
    const added = !waiting().includes(who);
    const onclick = () => send(visit, { type: "add", ...who });
    return h(
      "li",
      { key: who.name },
      h(
        "button.name-chip",
        { type: "button", disabled: added, onclick },
        person(who),
        icon(added ? "check" : "plus"),
      ),
    );
  };
  openDialog(
    "tournament.add",
    () => [
      h(
        "p",
        { role: "status" },
        t("tournament.entered", { count: visit.state ? present(visit.state).length : 0 }),
      ),
      members.length > 2 && addEveryone(),
      members.length > 0 && h("ul.name-chips", {}, members.map(member)),
      fields(),
    ],
    (close) => [button(t("action.done"), close), addButton()],
  );
}
