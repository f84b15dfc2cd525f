// The panel of a tournament's screen that tells a player what to do next: enter, wait, or go to a table.

import { asProblem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { guestFields } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";
import { carryOut, send } from "./commands.js";
import { addressOf, entrant, myTable, onPads, person, stillPlaying } from "./facts.js";

/** @import {EntrantState, TableProgress, TournamentState as State} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Visit} from "./commands.js" */

/** @param {Visit} visit @param {State} state */
export function myPlace(visit, state) {
  const [me, table] = [entrant(state, state.you), myTable(state)];
  if (me?.status === "in" && table?.status === "playing") return atTable(state, table);
  // Organisers see their own controls here instead, and enter the tournament with a button among the tools.
  if (state.organiser) return null;
  if (!me) return h("section.paper.my-place", { key: "entering" }, entering(visit, state));
  if (me.status === "removed") return news(me, t("error.entrant_removed"));
  if (me.status === "left")
    return news(
      me,
      t("tournament.you_left"),
      button(t("tournament.come_back"), () => enter(visit), "primary"),
    );
  const playing = state.stage === "playing";
  const why = !playing ? state.stage : table ? "tables" : state.resting.includes(me.id) ? "resting" : "late";
  return news(
    me,
    t(`tournament.wait.${why}`, { count: stillPlaying(state) }),
    table?.id &&
      h(
        "a.link.button",
        { href: addressOf(state, table) },
        t(onPads(state) ? "tournament.to_pad" : "tournament.see_table"),
      ),
  );
}

/** @param {EntrantState} me @param {string} text @param {Child} [action] */
const news = (me, text, action) =>
  h(
    "section.paper.my-news",
    { key: "news" },
    avatar(me.avatar),
    h("div", {}, h("h2", {}, h("bdi", {}, me.name)), h("p", { role: "status" }, text), action),
  );

/** @param {State} state @param {TableProgress} table */
const atTable = (state, table) =>
  h(
    "section.paper.my-place",
    { key: "table" },
    h("h2", {}, t("tournament.your_table", { number: table.number })),
    h(
      "ol.company",
      {},
      table.seats.map((id) => h("li", { ".me": id === state.you }, person(entrant(state, id)))),
    ),
    table.id
      ? h(
          "a.wide.primary.button",
          { href: addressOf(state, table) },
          t(onPads(state) ? "tournament.to_pad" : "tournament.to_table"),
        )
      : table.elsewhere && h("p", {}, t("tournament.table.elsewhere")),
  );

/** @param {Visit} visit @param {State} state */
function entering(visit, state) {
  const { guest } = visit;
  if (state.your_claim === "waiting")
    return [
      h("p", { role: "status" }, t("tournament.claim.waiting")),
      button(t("action.cancel"), () => send(visit, { type: "leave" })),
    ];
  const go = () => enter(visit);
  return [
    state.your_claim === "refused" && h("p.lesson", { role: "status" }, t("tournament.claim.refused")),
    state.place_moved && !state.your_claim && h("p.lesson", { role: "status" }, t("tournament.place_moved")),
    !state.known_as && guestFields(guest, (changes) => update(guest, changes), go),
    button(
      t(state.known_as ? "tournament.enter.as" : "tournament.enter", { ...state.known_as }),
      go,
      "wide.primary",
    ),
    !state.known_as && h("p.small-print", {}, t("tournament.enter.group")),
  ];
}

/** @param {Visit} visit */
export async function enter(visit) {
  const chosen = { ...visit.guest };
  const isNew = !visit.state?.known_as && visit.state?.you === null;
  try {
    expectNewScreen();
    await carryOut(visit, { type: "enter", ...chosen });
    if (isNew) remember(chosen);
  } catch (error) {
    const { code, params } = asProblem(error);
    if (code !== "entrant_name_taken") return complain(error);
    // A name that is taken usually means the same person in another browser, so offer to claim that entry.
    confirmFirst("join.its_me", t("tournament.claim.sure", params), () =>
      send(visit, { type: "claim", name: params.name }),
    );
  }
}
