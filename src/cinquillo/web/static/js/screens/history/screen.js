// My past matches.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { fileButton, textOf } from "../../ui/files.js";
import { graph } from "../../ui/graph.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { percent, t, when } from "../../ui/words.js";
import { askCoach } from "../shared/coach.js";
import { exportHistory } from "../shared/keeping.js";
import { complain } from "../shared/problems.js";
import { importFile, importReport } from "./importing.js";

/** @import {Listed, Overview, Wins} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Report} from "./importing.js" */
/** @typedef {{past: Overview | null, loads: number, imported?: Report | null}} HistoryState */

const GRAPHED = 20;

/** @param {Listed | Wins} kind */
const rivals = ({ level }) => t(level ? `level.${level}` : "history.people");

/** @param {Listed} match */
const accuracy = ({ choices, mistakes }) => (choices ? 1 - (mistakes ?? 0) / choices : null);

/** @returns {Screen<HistoryState>} */
export const historyScreen = () => ({
  state: { past: null, loads: 0 },
  prepare(state) {
    // On arrival, and again when an import ends, whichever visit to this screen began it.
    const imported = store.importing?.over ? store.importing : (state.imported ?? null);
    if (imported !== state.imported) refresh(Object.assign(state, { imported }));
  },
  draw,
});

/** Do something, say why if it fails, and show the history as it then is. @param {HistoryState} state @param {() => Promise<unknown>} [change] */
async function refresh(state, change) {
  await change?.().catch(complain);
  const mine = ++state.loads;
  const wanted = () => isShown(state) && mine === state.loads;
  try {
    const past = await backend.history();
    if (wanted()) update(state, { past });
    for (const match of past.matches.slice(0, GRAPHED)) {
      if (match.choices === null && wanted())
        update(match, await askCoach(() => backend.accuracy(match.id), wanted));
    }
  } catch (error) {
    if (wanted()) complain(error);
  }
}

/** @param {HistoryState} state @param {string} key @param {() => Promise<unknown>} remove */
const confirmRemoval = (state, key, remove) =>
  confirmFirst(key, t(`${key}.sure`), () => refresh(state, remove));

/** @param {File} file */
async function reviewFile(file) {
  const limit = store.me.menu.max_record;
  if (file.size > limit) return complain(new Problem("record_too_big", { limit }));
  update(store, { file: await textOf(file) });
  return location.assign("#/review/file");
}

/** @param {HistoryState} state @param {Listed} match */
function row(state, match) {
  const share = accuracy(match);
  return h(
    "li",
    { key: match.id },
    h(
      "a.who",
      { href: `#/review/h/${match.id}` },
      `${t(match.won ? "history.won" : "history.lost")} · ${t(`game.${match.game}`)}`,
      h(
        "small",
        {},
        [when(match.played_ms), rivals(match), share !== null && `${t("history.accuracy")} ${percent(share)}`]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
    iconButton("close", t("history.delete"), () =>
      confirmRemoval(state, "history.delete", () => backend.deleteMatch(match.id)),
    ),
  );
}

/** @param {HistoryState} state */
function draw(state) {
  const { past } = state;
  const matches = past?.matches ?? [];
  const busy = store.importing?.over === false;
  return h(
    "main.help.history",
    {},
    h(
      "div.page-head",
      {},
      h("a.ghost.button", { href: "#/" }, icon("back"), t("menu.home")),
      h("h1", { tabindex: -1 }, t("history")),
    ),
    store.importing && importReport(store.importing),
    past && !busy && matches.length === 0 && h("p.paper", {}, t("history.empty")),
    past &&
      matches.length > 0 && [
        winsTable(past.wins),
        accuracyGraph(matches),
        h(
          "section.paper",
          { key: "matches" },
          h("h2", {}, t("history.matches")),
          h(
            "ul.roster",
            {},
            matches.map((match) => row(state, match)),
          ),
        ),
      ],
    !busy &&
      h(
        "div.paper.file-tools",
        {},
        fileButton(t("review.open"), reviewFile),

        fileButton(t("history.import"), (file) => [scrollTo(0, 0), importFile(file)]),
        matches.length > 0 && [
          button(t("history.export"), exportHistory),
          button(t("history.delete_all"), () =>
            confirmRemoval(state, "history.delete_all", backend.deleteHistory),
          ),
        ],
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

/** @param {Listed[]} matches */
function accuracyGraph(matches) {
  const shares = matches
    .slice(0, GRAPHED)
    .map(accuracy)
    .filter((share) => share !== null)
    .reverse();
  const floor = Math.min(0.5, ...shares);
  const points = shares.map((share, index) => ({
    x: shares.length > 1 ? index / (shares.length - 1) : 0.5,
    y: (share - floor) / (1 - floor),
    kind: "match",
  }));
  return h(
    "section.paper",
    { key: "accuracy" },
    h("h2", {}, t("history.accuracy")),
    h("p", {}, t("history.accuracy.text")),
    shares.length > 0
      ? h(
          "div.chances",
          {},
          graph(shares.map(percent).join(", "), points, { par: 1 }),
          h("small", {}, `${percent(floor)} – ${percent(1)}`),
        )
      : matches.some(({ choices }) => choices === null) && h("p", {}, h("em", {}, t("review.thinking"))),
  );
}
