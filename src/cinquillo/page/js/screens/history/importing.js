// Imports an exported history file, and draws the report of the import.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { locale, t } from "../../ui/words.js";
import { causeOf, importList, newReport, reportHeading } from "../shared/batches.js";
import { explain } from "../shared/problems.js";
import { loadProfile } from "../shared/profile.js";

const REFUSALS_LISTED = 1000;

/**
 * @typedef {import("../shared/batches.js").Progress & {matches: number, tries: number, mistakes: number}} Report
 *   `tries` counts the attempts at puzzles and daily deals. The rest of the total are settings, duels, unfinished matches and pads.
 */

/** @param {any} entry */
const isMistake = (entry) => entry?.mistake !== undefined;

/**
 * Describes one refused entry, numbered among the entries of its kind in the file.
 * @param {Report} report @param {Report["refused"][number]} refusal
 */
function refusalLine({ matches, tries, mistakes }, { index, error }) {
  const [key, before] =
    index < matches
      ? ["history.import_stopped", 0]
      : index < matches + tries
        ? ["import.try_refused", matches]
        : index < matches + tries + mistakes
          ? ["import.mistake_refused", matches + tries]
          : ["import.entry_refused", matches + tries + mistakes];
  return h("li", {}, t(key, { number: index + 1 - before, cause: causeOf(error) }));
}

/**
 * Imports a history file. The report is kept in the store, so the import continues if the player leaves the
 * screen and can be seen on their return.
 * @param {unknown[]} matches @param {unknown[]} progress @param {unknown[]} entries
 */
export async function importHistory(matches, progress, entries) {
  const report = { ...newReport(), matches: 0, tries: 0, mistakes: 0 };
  update(store, { importing: report });
  try {
    const [tries, mistakes] = [progress.filter((each) => !isMistake(each)), progress.filter(isMistake)];
    update(report, {
      total: matches.length + progress.length + entries.length,
      matches: matches.length,
      tries: tries.length,
      mistakes: mistakes.length,
    });
    await importList(report, matches, (matches) => backend.importMatches({ matches }));
    await importList(report, [...tries, ...mistakes], (progress) => backend.importProgress({ progress }));
    await importList(report, entries, (entries) => backend.importEntries({ entries }));
    await loadProfile();
  } catch (failure) {
    update(report, { failure });
  }
  update(report, { over: true });
}

/** @param {Report} report */
export function importReport(report) {
  const { total, matches, tries, mistakes, done, added, updated, known, refused, failure, over } = report;
  const number = (/** @type {number} */ value) => value.toLocaleString(locale());
  const counts = Object.entries({ added: added + updated, known, refused: refused.length }).map(
    ([name, count]) =>
      h(
        "div",
        { ".some": name === "refused" && count > 0 },
        h("dt", {}, t(`import.${name}`)),
        h("dd", {}, number(count)),
      ),
  );
  const progress = { done: number(done), total: number(total) };
  const lines = refused.slice(0, REFUSALS_LISTED).map((refusal) => refusalLine(report, refusal));
  const besides = Object.entries({
    "import.with_tries": tries,
    "import.with_mistakes": mistakes,
    "import.with_entries": total - matches - tries - mistakes,
  })
    .filter(([, count]) => count > 0)
    .map(([key, count]) => t(key, { count }));
  return h(
    "section.paper.import",
    { key: "import" },
    h(
      "div.import-head",
      {},
      reportHeading(report),
      over && iconButton("close", t("action.close"), () => update(store, { importing: null })),
    ),
    !over &&
      h("progress", { max: total || null, value: total ? done : null, "aria-label": t("import.busy") }),
    !over && total > 0 && h("p", {}, t("import.progress", progress)),
    failure !== null &&
      h("p", { role: "alert" }, explain(failure), total > 0 && ` ${t("import.kept", progress)}`),
    (done > 0 || (over && !failure)) && h("dl.counts", {}, counts),
    done > matches && h("p.small-print", {}, besides.join(" ")),
    over && lines.length > 0 && h("ul.refusals", { tabindex: 0, "aria-label": t("import.refused") }, lines),
    over &&
      refused.length > lines.length &&
      h("p", {}, t("import.more", { count: number(refused.length - lines.length) })),
  );
}
