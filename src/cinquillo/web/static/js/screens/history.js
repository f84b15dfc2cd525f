// My past matches.

import { Problem, request } from "../api.js";
import { icon } from "../art.js";
import { askCoach, percent } from "../coach/ask.js";
import { download, fileButton, textOf } from "../coach/files.js";
import { graph } from "../coach/graph.js";
import { reviewFile } from "../coach/sources.js";
import { h } from "../dom.js";
import { button, confirmFirst, iconButton, redraw, toast } from "../page.js";
import { explain, t, when } from "../words.js";

/** @typedef {{game: string, level: string | null}} Kind */
/** @typedef {Kind & {id: string, played_ms: number, won: boolean, choices: number | null, mistakes: number}} Past */

const FORMAT = 1;
const MOST_BYTES = 100_000_000;
const GRAPHED = 20;

/** @param {Kind} kind */
const rivals = ({ level }) => t(level ? `level.${level}` : "history.people");

/** @param {Past} match */
const accuracy = ({ choices, mistakes }) => (choices ? 1 - mistakes / choices : null);

/** @returns {import("../page.js").Screen} */
export function historyScreen() {
  /** @type {{matches: Past[], wins: (Kind & {played: number, won: number})[]} | null} */
  let past = null;
  let loads = 0;

  /** Do something, say why if it fails, and show the history as it then is. @param {() => unknown} [change] */
  async function refresh(change) {
    try {
      await change?.();
    } catch (error) {
      toast(explain(error));
    }
    const mine = ++loads;
    try {
      past = await request("GET", "api/history");
      redraw();
      for (const match of past?.matches.slice(0, GRAPHED) ?? []) {
        if (match.choices !== null || mine !== loads) continue;
        Object.assign(
          match,
          await askCoach("POST", `api/history/${match.id}/accuracy`, undefined, () => mine === loads),
        );
        redraw();
      }
    } catch (error) {
      if (mine === loads) toast(explain(error));
    }
  }

  /** @param {string} key @param {string} path */
  const remove = (key, path) =>
    confirmFirst(key, t(`${key}.sure`), () => refresh(() => request("DELETE", path)));

  async function save() {
    const text = JSON.stringify(await request("GET", "api/history/export"), null, 1);
    download("cinquillo-history.json", new Blob([text]));
  }

  /** @param {Past} match */
  function row(match) {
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
          [
            when(match.played_ms),
            rivals(match),
            share !== null && `${t("history.accuracy")} ${percent(share)}`,
          ]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      iconButton("close", t("history.delete"), () => remove("history.delete", `api/history/${match.id}`)),
    );
  }

  function draw() {
    const matches = past?.matches ?? [];
    return h(
      "main.help.history",
      {},
      h(
        "div.page-head",
        {},
        h("a.ghost.button", { href: "#/" }, icon("back"), t("menu.home")),
        h("h1", { tabindex: -1 }, t("history")),
      ),
      past && matches.length === 0 && h("p.paper", {}, t("history.empty")),
      past &&
        matches.length > 0 && [
          winsTable(past.wins),
          accuracyGraph(matches),
          h(
            "section.paper",
            { key: "matches" },
            h("h2", {}, t("history.matches")),
            h("ul.roster", {}, matches.map(row)),
          ),
        ],
      h(
        "div.paper.file-tools",
        {},
        fileButton(t("review.open"), (file) => reviewFile(file).catch((error) => toast(explain(error)))),
        fileButton(t("history.import"), (file) => refresh(() => importFile(file))),
        matches.length > 0 && [
          button(t("history.export"), () => refresh(save)),
          button(t("history.delete_all"), () => remove("history.delete_all", "api/history")),
        ],
      ),
    );
  }

  refresh();
  return { draw, leave: () => loads++ };
}

/** @param {File} file */
async function importFile(file) {
  if (file.size > MOST_BYTES) throw new Problem("too_big");
  const saved = await textOf(file)
    .then(JSON.parse)
    .catch(() => null);
  if (saved?.cinquillo_history > FORMAT) throw new Problem("history_newer");
  if (saved?.cinquillo_history !== FORMAT || !Array.isArray(saved.matches)) throw new Problem("not_history");
  let count = 0;
  for (const [index, match] of saved.matches.entries()) {
    try {
      count += (await askCoach("POST", "api/history", match)).added;
    } catch (error) {
      return toast(t("history.import_stopped", { number: index + 1, cause: explain(error) }));
    }
  }
  toast(t("history.imported", { count }));
}

/** @param {(Kind & {played: number, won: number})[]} wins */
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

/** @param {Past[]} matches */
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
