// A tournament's screen, for a player, an organiser or anyone with its link.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { banner, retryBanner } from "../../ui/messages.js";
import { homeButton, noticeScreen, pageHead } from "../../ui/page.js";
import { keepAwake } from "../../ui/wake_lock.js";
import { t } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import { onDevice } from "../shared/engine.js";
import { reachableAt } from "../shared/links.js";
import { explain } from "../shared/problems.js";
import { bigScreen, fitPanels, turnPages } from "./big_screen.js";
import { arrive, followTournament } from "./commands.js";
import { entrantList } from "./entrants.js";
import { nameOf, planInWords } from "./facts.js";
import { invitationTo } from "./invitation.js";
import { myPlace } from "./my_place.js";
import { claims, desk, tools } from "./organising.js";
import { podium, standings } from "./standings.js";
import { pastTables, progressLine, tableList } from "./tables.js";

/** @import {TournamentState} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Visit} from "./commands.js" */

/** @param {string} id @param {boolean} tv @returns {Screen<Visit>} */
export const tournamentScreen = (id, tv) => ({
  state: arrive(id, tv),
  enter: (visit, leaving) => [keepAwake(leaving), followTournament(visit, leaving), tv && turnPages(leaving)],
  prepare({ state }) {
    const shown = tv || state?.organiser || store.dialogs.length > 0;
    if (shown && state?.code && !onDevice(id) && reachableAt())
      need("invitation", invitationTo(id), () => backend.qrCode({ text: invitationTo(id) }));
  },
  draw: (visit) => (!visit.state ? notice(visit) : tv ? bigScreen(visit.state) : page(visit, visit.state)),
  drawn: fitPanels,
  alerts: (visit) =>
    h(
      "div.banners",
      {},
      store.retrying
        ? retryBanner()
        : Boolean(visit.state && visit.problem) && banner("trouble", explain(visit.problem)),
      !tv && visit.state && claims(visit, visit.state),
    ),
});

/** @param {Visit} visit */
const notice = ({ problem }) =>
  noticeScreen(Boolean(problem) && [h("p", {}, explain(problem)), homeButton()]);

/** @param {Visit} visit @param {TournamentState} state */
function page(visit, state) {
  const { group, stage, organiser } = state;
  return h(
    "main.help.tournament",
    {},
    group ? pageHead(nameOf(state), `#/g/${group}`, t("tournament.group")) : pageHead(nameOf(state)),
    h("div.billing", {}, progressLine(state), h("p", {}, planInWords(state))),
    stage === "over" ? podium(state) : [myPlace(visit, state), organiser && desk(visit, state)],
    stage === "entering" && (organiser || state.entrants.length > 0) && entrantList(visit, state),
    stage === "playing" && tableList(state, visit),
    standings(state),
    pastTables(visit, state),
    tools(visit, state),
  );
}
