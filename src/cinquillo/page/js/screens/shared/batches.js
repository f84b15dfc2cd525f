// Shared by the history and group imports: sends a file's lists in batches as large as the service accepts,
// and keeps a report of the progress.

import { asProblem, Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { explain } from "./problems.js";

/** @typedef {ReturnType<typeof newReport>} Progress */
/** @typedef {(batch: unknown[]) => Promise<import("../../protocol.js").Imported>} Send */

const TOO_FAST_MS = 1000;

export const newReport = () => ({
  /** The number of entries to import. */
  total: 0,
  done: 0,
  added: 0,
  updated: 0,
  known: 0,
  refused: /** @type {{index: number, error: Problem}[]} */ ([]),
  /** The error that stopped the import, if any. */
  failure: /** @type {unknown} */ (null),
  over: false,
});

/** @param {Progress} report */
export const reportHeading = ({ over, failure }) =>
  h("h2", { "aria-live": "polite" }, t(!over ? "import.busy" : failure ? "import.stopped" : "import.done"));

/**
 * Explains why an entry was refused. A "malformed" error names a JSON field, which means nothing to a player,
 * so it gets general wording.
 * @param {Problem} error
 */
export const causeOf = (error) => (error.code === "malformed" ? t("import.malformed") : explain(error));

/** @param {Progress} report @param {unknown[]} entries @param {Send} send */
export async function importList(report, entries, send, most = store.me.menu.max_import) {
  const before = report.done;
  while (report.done - before < entries.length)
    await importBatch(report, batchOf(entries, report.done - before, most), send);
}

/**
 * Takes as many entries as fit in one request, and always at least one.
 * @param {unknown[]} entries @param {number} from @param {number} most
 */
function batchOf(entries, from, most) {
  const { max_record } = store.me.menu;
  const encoder = new TextEncoder();
  let bytes = '{"part":"tournaments","items":[]}'.length;
  return entries.slice(from, from + most).filter((entry, index) => {
    bytes += encoder.encode(JSON.stringify(entry)).length + 1;
    return index === 0 || bytes <= max_record;
  });
}

/** @param {Progress} report @param {unknown[]} batch @param {Send} send */
async function importBatch(report, batch, send) {
  const { done, added, updated, known } = report;
  try {
    const answer = await send(batch);
    for (const { index, error } of answer.refused)
      report.refused.push({ index: done + index, error: new Problem(error.code, error.params) });
    update(report, {
      done: done + batch.length,
      added: added + answer.added,
      updated: updated + answer.updated,
      known: known + answer.known,
    });
  } catch (caught) {
    const error = asProblem(caught);
    if (error.code === "too_fast") await new Promise((resolve) => setTimeout(resolve, TOO_FAST_MS));
    // An entry that is too big is sent alone. Record it as refused, and go on with those after it.
    else if (error.code !== "too_big" || batch.length > 1) throw error;
    else update(report, { done: done + 1, refused: [...report.refused, { index: done, error }] });
  }
}
