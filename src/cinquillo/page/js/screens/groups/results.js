// A group's Results tab. Each result leads to where it was played, and to its corrections.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { stepper } from "../../ui/fields.js";
import { icon } from "../../ui/pictures.js";
import { joinDetails, t, when } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { errorOrLoading } from "../shared/problems.js";
import { openCorrection } from "./correcting.js";
import { latestCorrection, openCorrections } from "./corrections.js";
import { isCutOff } from "./cut_off.js";
import { finishers } from "./finishers.js";
import { meIn, memberOf } from "./visit.js";

/** @import {GroupResult, GroupState, Results, Source} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

const PAGE_SIZE = 20;

/** @param {Open} visit */
export const needResults = (visit) =>
  isCutOff(visit.group) ||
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
  if (isCutOff(visit.group)) return h("p.paper", {}, t("app.needs_connection"));
  const error = store.answers.results?.error;
  if (error || !shown) return h("p.paper", { role: "status" }, errorOrLoading(error));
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
      shown.results.map((result) => row(visit, result, shown)),
    ),
  );
}

/** @param {Open} visit @param {GroupResult} result @param {Results} shown */
function row(visit, result, { sources, lowest_wins }) {
  const { group } = visit;
  const source = sources[result.id];
  const mark = /** @type {const} */ (["void", "friendly"]).find((each) => result[each]);
  const about = [
    when(result.played_ms, "numeric"),
    source?.tournament && t("group.source.tournament"),
    t(`group.source.${result.source}`),
    mark && t(`group.${mark}`),
  ];
  const correct = () => openCorrection(visit, result, lowest_wins.includes(result.id));
  return h(
    "li",
    { key: result.id },
    h("span.who", {}, t(`game.${result.game}`), h("small", {}, joinDetails(about))),
    finishers(group, result.seats, result.void),
    result.corrections.length > 0 &&
      button(
        [icon("pencil"), h("span", {}, latestCorrection(group, result)), icon("forward")],
        () => openCorrections(visit, result.id),
        "amended",
      ),
    h(
      "div.result-links",
      {},
      source && links(group, result, source),
      meIn(group).keeper && button(t("group.correct"), correct, "small.link"),
    ),
  );
}

/** @param {GroupState} group @param {GroupResult} result @param {Source} source */
function links(group, result, { pad, table, tournament }) {
  const me = meIn(group);
  const played = (result.as_played ?? result).seats.some(({ member }) => memberOf(group, member) === me);
  /** @param {string} kind @param {string} href */
  const link = (kind, href) => h("a.small.link.button", { key: kind, href }, t(`group.see.${kind}`));
  return [
    // A tournament's pad opens only for its players and the keepers.
    pad && (!tournament || me.keeper || played) && link("pad", `#/pad/${pad}`),
    table && link("table", `#/t/${table}`),
    tournament && link("tournament", `#/tournament/${tournament}`),
  ];
}
