// A group's page: the requests to join it, and its four tabs.

import { update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { homeButton, noticeScreen, pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { groupOffer } from "../notifications/offer.js";
import { needRules } from "../shared/answers.js";
import { explain } from "../shared/problems.js";
import { loadProfileQuietly } from "../shared/profile.js";
import { callers } from "./callers.js";
import { cutOffLine, isCutOff } from "./cut_off.js";
import { needLeague } from "./league_feed.js";
import { moveIfNew, moveOffer } from "./moving.js";
import { peopleTab } from "./people.js";
import { playTab } from "./play.js";
import { needResults, resultsTab } from "./results.js";
import { openGroupSettings } from "./settings.js";
import { needStandings, standingsTab } from "./standings.js";
import { followGroup } from "./visit.js";

/** @import {Screen} from "../../store.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Open, Visit} from "./visit.js" */

/** @type {Record<string, {picture: string, draw: (visit: Open) => Child, need: (visit: Open) => unknown}>} */
const TABS = {
  play: { picture: "cards", draw: playTab, need: ({ id }) => needLeague(id) },
  standings: { picture: "crown", draw: standingsTab, need: needStandings },
  results: { picture: "sheet", draw: resultsTab, need: needResults },
  people: { picture: "people", draw: peopleTab, need: () => {} },
};

/** @param {Visit} visit @returns {visit is Open} */
const isOpen = (visit) => visit.group !== null;

/** @param {string} id @param {string} tab @returns {Screen<Visit>} */
export const groupScreen = (id, tab) => ({
  state: {
    id,
    tab: Object.hasOwn(TABS, tab) ? tab : "play",
    group: null,
    founding: false,
    hadRivals: null,
    counts: true,
    moves: tab === "move",
    problem: null,
    pushes: 0,
    season: null,
    page: 1,
    kept: {},
    importing: null,
  },
  enter(visit, signal) {
    loadProfileQuietly();
    followGroup(visit, signal);
  },
  prepare: (visit) =>
    isOpen(visit) && [moveIfNew(visit), needRules(visit.group), TABS[visit.tab]?.need(visit)],
  draw: (visit) => (isOpen(visit) ? draw(visit) : notice(visit)),
});

/** @param {Visit} visit */
const notice = ({ problem }) =>
  problem === null ? h("main.notice") : noticeScreen(h("p", {}, explain(problem)), homeButton());

/** @param {Open} visit */
const draw = (visit) =>
  h(
    "main.help.group",
    {},
    h(
      "div.group-head",
      {},
      pageHead(visit.group.name),
      iconButton("sliders", t("group.settings"), () => openGroupSettings(visit), {
        disabled: isCutOff(visit.group),
      }),
    ),
    h(
      "nav.tabs",
      { "aria-label": visit.group.name },
      Object.entries(TABS).map(([tab, { picture }]) =>
        h(
          "button",
          { type: "button", "aria-current": tab === visit.tab, onclick: () => switchTab(visit, tab) },
          icon(picture),
          t(`group.tab.${tab}`),
        ),
      ),
    ),
    cutOffLine(visit.group),
    moveOffer(visit),
    callers(visit),
    visit.tab === "play" && groupOffer(),
    h("div.tab", { key: visit.tab }, TABS[visit.tab]?.draw(visit)),
  );

/**
 * Switches tab and records it in the address, so that Back from a table returns to the same tab.
 * @param {Open} visit @param {string} tab
 */
function switchTab(visit, tab) {
  history.replaceState(history.state, "", `#/g/${visit.id}/${tab}`);
  update(visit, { tab });
}
