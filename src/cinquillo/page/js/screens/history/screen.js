// The My matches screen, which lists the player's past matches.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { stepper } from "../../ui/fields.js";
import { fileButton } from "../../ui/files.js";
import { isShown, pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { listOf, t, when } from "../../ui/words.js";
import { keepHistoryPage } from "../shared/history_place.js";
import { openFile, takeOpened } from "../shared/opening_files.js";
import { complain } from "../shared/problems.js";
import { headline } from "./gauges.js";
import { importHistory, importReport } from "./importing.js";
import { study } from "./studying.js";

/** @import {Listed, MySkill, Overview, Wins} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Report} from "./importing.js" */

/**
 * @typedef {object} HistoryState
 * @property {Overview | null} past
 * @property {MySkill | null} skill
 * @property {number} page
 * @property {number} loads
 * @property {Report | null} [imported]
 */

const PAGE_SIZE = 20;

/** @param {Listed | Wins} kind */
const rivals = ({ level }) => t(level ? `level.${level}` : "history.people");

/** @param {Overview} past */
const played = ({ wins }) => wins.reduce((sum, each) => sum + each.played, 0);

/** @param {Overview} past */
const pages = (past) => Math.max(1, Math.ceil(played(past) / PAGE_SIZE));

/** @param {string} page the page number as written in the address @returns {Screen<HistoryState>} */
export const historyScreen = (page) => ({
  state: { past: null, skill: null, page: /^[1-9]\d{0,5}$/.test(page) ? Number(page) : 1, loads: 0 },
  prepare(state) {
    const saved = store.importing?.over !== false && takeOpened("history");
    if (saved) importHistory(saved.matches, saved.progress ?? [], saved.entries ?? []);
    // Load the history on arrival, and again when an import ends, even one begun on an earlier visit to this
    // screen.
    const imported = store.importing?.over ? store.importing : (state.imported ?? null);
    if (imported !== state.imported) refresh(Object.assign(state, { imported }));
  },
  refresh,
  draw,
});

/**
 * Applies `change`, if given, and shows any error from it. Then reloads the history.
 * @param {HistoryState} state @param {() => Promise<unknown>} [change]
 */
async function refresh(state, change) {
  await change?.().catch(complain);
  const mine = ++state.loads;
  const wanted = () => isShown(state) && mine === state.loads;
  try {
    const past = await backend.history({ skip: (state.page - 1) * PAGE_SIZE, limit: PAGE_SIZE });
    if (!wanted()) return;
    if (state.page > pages(past)) return turnTo(state, pages(past));
    update(state, { past });
    keepHistoryPage(state.page);
    await study(state, wanted);
  } catch (error) {
    if (wanted()) complain(error);
  }
}

/**
 * Turns to a page and records it in the address, so that Back from a review returns to the same page.
 * @param {HistoryState} state @param {number} page
 */
function turnTo(state, page) {
  history.replaceState(history.state, "", `#/history/${page}`);
  update(state, { page });
  refresh(state);
}

/** @param {HistoryState} state @param {string} key @param {() => Promise<unknown>} remove */
const confirmRemoval = (state, key, remove) =>
  confirmFirst(key, t(`${key}.sure`), () => refresh(state, remove));

/** The last import's report goes too, since it counts things that are no longer here. */
const deleteAll = () => backend.deleteHistory().then(() => update(store, { importing: null }));

/** @param {HistoryState} state */
function draw(state) {
  const { past, skill } = state;
  const busy = store.importing?.over === false;
  const some = past && played(past) > 0;
  return h(
    "main.help.history",
    {},
    pageHead(t("history"), "#/learn", t("home.learn")),
    store.importing && importReport(store.importing),
    past && !busy && !some && h("p.paper", {}, t("history.empty")),
    some && [
      h(
        "a.paper.skill-link",
        { href: "#/skill" },
        h("h2", {}, t("skill"), icon("forward")),
        skill && headline(skill),
      ),
      matchList(state, past),
      winsTable(past.wins),
    ],
    !busy && fileButton(t("review.open"), openFile),
    past &&
      !busy &&
      button(
        t("history.delete_all"),
        () => confirmRemoval(state, "history.delete_all", deleteAll),
        "delete-all.ghost",
      ),
  );
}

/** @param {HistoryState} state @param {Overview} past */
function matchList(state, past) {
  const high = pages(past);
  return h(
    "section.paper",
    { key: "matches" },
    h("h2", {}, t("history.matches", { count: played(past) })),
    high > 1 &&
      stepper(
        t("history.page", { page: state.page, count: high }),
        state.page,
        { low: 1, high, by: 1, key: "page" },
        (page) => turnTo(state, page),
      ),
    h(
      "ul.roster",
      {},
      past.matches.map((match) => row(state, match)),
    ),
  );
}

/** @param {HistoryState} state @param {Listed} match */
function row(state, match) {
  const names = match.rivals.length > 0 && t("history.with", { names: listOf(match.rivals) });
  return h(
    "li",
    { key: match.id },
    h("span.outcome", { ".won": match.won }, icon(match.won ? "crown" : "cards")),
    h(
      "a.who",
      { href: `#/review/h/${match.id}` },
      `${t(match.won ? "history.won" : "history.lost")} · ${t(`game.${match.game}`)}`,
      h("small", {}, names),
      h("small", {}, when(match.played_ms, "numeric"), match.level && ` · ${rivals(match)}`),
    ),
    iconButton("close", t("history.delete"), () =>
      confirmRemoval(state, "history.delete", () => backend.deleteMatch(match.id)),
    ),
  );
}

/** @param {Wins[]} wins */
function winsTable(wins) {
  const headings = ["field.game", "history.rivals", "history.wins"].map((key) =>
    h("th", { scope: "col" }, t(key)),
  );
  const rows = wins.map((each) =>
    h(
      "tr",
      {},
      [t(`game.${each.game}`), rivals(each), t("history.won_of", each)].map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "section.paper",
    { key: "wins" },
    h("h2", {}, t("history.wins")),
    h("table.sheet", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
  );
}
