// The view of a tournament for a TV or projector: the entry code, the seats and the standings, each
// sized to fit.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { onDevice } from "../shared/engine.js";
import { entrant, nameOf, person, present } from "./facts.js";
import { invitation } from "./invitation.js";
import { medal, podium } from "./standings.js";
import { progressLine, tableList } from "./tables.js";

/** @import {TournamentState as State} from "../../protocol.js" */

const SIZES = { largest: 2.3, smallest: 0.4, step: 0.93 };
const PAGE_MS = 8000;

/** @param {State} state */
export function bigScreen(state) {
  const { id, stage, code } = state;
  const inviting = code && !onDevice(id);
  return h(
    "main.tournament.hall",
    {},
    h(
      "div.hall-head",
      {},
      h("a.icon-button", { href: `#/tournament/${id}`, "aria-label": t("tournament.back") }, icon("back")),
      h("h1", { tabindex: -1 }, nameOf(state)),
      progressLine(state),
      inviting &&
        stage !== "entering" &&
        h("p.entry-code", {}, t("tournament.code"), " ", h("b", {}, code.replace(/^(....)/, "$1 "))),
    ),
    h(
      "div.hall-floor",
      {},
      stage === "entering" && [
        inviting && h("div.panel.door", { key: "door" }, h("div.paper", {}, invitation(state, false))),
        panel("entrants", arrivals(state)),
      ],
      stage === "over" && panel("podium", podium(state)),
      (stage === "playing" || (stage === "between" && !state.plan.ranked)) &&
        panel("tables", tableList(state)),
      state.standings.length > 0 && panel("standings", ranking(state)),
    ),
  );
}

/** @param {string} key @param {import("../../ui/dom.js").Child} content */
const panel = (key, content) => h(`div.panel.fitted.${key}-panel`, { key, tabindex: 0 }, content);

/** @param {State} state */
const arrivals = (state) =>
  h(
    "section.paper",
    {},
    h("h2", {}, t("tournament.entered", { count: present(state).length })),
    h(
      "ul.name-chips",
      {},
      present(state).map((who) => h("li.name-chip", { key: who.id }, person(who))),
    ),
  );

/** @param {State} state */
const ranking = (state) =>
  h(
    "section.paper",
    {},
    h("h2", {}, t("tournament.standings"), h("small", {}, t("tournament.column.points"))),
    h(
      "ol.ladder",
      {},
      state.standings.map(({ entrant: id, place, points }) =>
        h("li", { key: id }, medal(place), person(entrant(state, id)), h("b", {}, points)),
      ),
    ),
  );

const panels = () => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fitted"));

/** Each panel gets the largest type at which all of it shows, but never one too small to read. */
export function fitPanels() {
  for (const panel of panels()) {
    for (let size = SIZES.largest; size > SIZES.smallest; size *= SIZES.step) {
      panel.style.fontSize = `max(12px, ${size}rem)`;
      if (panel.scrollHeight <= panel.clientHeight && panel.scrollWidth <= panel.clientWidth) break;
    }
  }
}

/**
 * Shows a panel that does not fit one page at a time, since nobody scrolls a TV. A panel that has been tapped
 * stays where it is.
 * @param {AbortSignal} leaving
 */
export function turnPages(leaving) {
  const timer = setInterval(() => {
    for (const panel of panels()) {
      const { scrollTop, clientHeight, scrollHeight } = panel;
      const atEnd = scrollTop + clientHeight >= scrollHeight - 1;
      // Pages overlap, so that a table cut by one page's edge is whole on the next.
      if (panel !== document.activeElement) panel.scrollTop = atEnd ? 0 : scrollTop + 0.6 * clientHeight;
    }
  }, PAGE_MS);
  leaving.addEventListener("abort", () => clearInterval(timer));
}
