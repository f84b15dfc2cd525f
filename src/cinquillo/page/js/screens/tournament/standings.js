// A tournament's standings, and its winners.

import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { joinDetails, listOf, t } from "../../ui/words.js";
import { entrant, person, present } from "./facts.js";

/** @import {Placing, TournamentState as State} from "../../protocol.js" */

const ON_PODIUM = 6;

/** @param {State} state */
export function standings(state) {
  if (state.standings.length === 0) return null;
  const column = (/** @type {string} */ key) => h("th", { scope: "col" }, t(`tournament.column.${key}`));
  return h(
    "section.paper.ranking",
    { key: "standings" },
    h("h2", {}, t("tournament.standings")),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ["place", "player", "points"].map(column))),
      h(
        "tbody",
        {},
        state.standings.map((placing) => row(state, placing)),
      ),
    ),
    button(t("tournament.scoring"), () => openScoring(state), "link"),
  );
}

/** @param {State} state @param {Placing} placing */
function row(state, placing) {
  const { entrant: id, place, points, by_round, wins, opposition } = placing;
  const who = entrant(state, id);
  const level = state.standings.filter((other) => other.points === points && other !== placing);
  const details = [
    by_round.length > 1 && by_round.map((each) => each ?? "–").join(" + "),
    level.some((other) => other.wins !== wins) && t("tournament.wins", { count: wins }),
    level.some((other) => other.wins === wins && other.opposition !== opposition) &&
      t("tournament.opposition", { points: opposition }),
    who?.status !== "in" && t("tournament.gone"),
  ];
  return h(
    "tr",
    { key: id, ".me": id === state.you },
    h("td", {}, medal(place)),
    h("th", { scope: "row" }, h("div", {}, person(who), h("small", {}, joinDetails(details)))),
    h("td", {}, points),
  );
}

/** @param {number} place */
export const medal = (place) => h("span.rosette", { "data-place": place }, place);

/** @param {State} state */
function openScoring({ plan }) {
  const keys = [plan.medium === "same_cards" ? "same_cards" : "table", "unplayed", "ties"];
  openDialog("tournament.scoring", () => keys.map((key) => h("p", {}, t(`tournament.scoring.${key}`))));
}

/**
 * Draws the winners of a finished tournament. An unranked tournament shows all of its players instead.
 * @param {State} state
 */
export function podium(state) {
  const at = (/** @type {number} */ place) =>
    state.standings.flatMap((each) => (each.place === place && entrant(state, each.entrant)) || []);
  const winners = at(1);
  const step = (/** @type {number} */ place) =>
    at(place).length > 0 &&
    h(
      "li",
      { "data-place": place },
      place === 1 && icon("crown"),
      h(
        "span.together",
        {},
        at(place).map((each) => avatar(each.avatar)),
      ),
      h("bdi", {}, listOf(at(place).map(({ name }) => name))),
      h("b", {}, place),
    );
  const fits = winners.length > 0 && [1, 2, 3].flatMap(at).length <= ON_PODIUM;
  const names = listOf(winners.map(({ name }) => name));
  const everyone = winners.length === 0 || winners.length > ON_PODIUM;
  return h(
    "section.paper.prize-giving",
    { key: "podium" },
    h(
      "h2",
      {},
      everyone ? t("tournament.well_played") : t("tournament.won", { names, count: winners.length }),
    ),
    fits
      ? h("ol.rostrum", {}, [1, 2, 3].map(step))
      : h(
          "ul.company",
          {},
          (winners.length > 0 ? winners : present(state)).map((each) => h("li", {}, person(each))),
        ),
  );
}
