// Importing an exported file: its lists go back as much at a time as the service takes, and a report follows.

import { asProblem, Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { textOf } from "../../ui/files.js";
import { t } from "../../ui/words.js";
import { explain } from "./problems.js";

/** @typedef {ReturnType<typeof newReport>} Progress */
/** @typedef {(batch: unknown[]) => Promise<import("../../protocol.js").Imported>} Send */

const MOST_BYTES = 1_000_000_000; // a full history, even as UTF-16; a browser's longest text is near this
const TOO_FAST_MS = 1000;

export const newReport = () => ({
  /** 0 while the file is being read. */
  total: 0,
  done: 0,
  added: 0,
  known: 0,
  refused: /** @type {{index: number, error: Problem}[]} */ ([]),
  /** What stopped it. */
  failure: /** @type {unknown} */ (null),
  over: false,
});

/** @param {Progress} report */
export const reportHeading = ({ over, failure }) =>
  h("h2", { "aria-live": "polite" }, t(!over ? "import.busy" : failure ? "import.stopped" : "import.done"));

/** The service names a malformed field for programs, which means nothing to a person. @param {Problem} error */
export const causeOf = (error) => (error.code === "malformed" ? t("import.malformed") : explain(error));

/** Null unless it is JSON, in UTF-8 or UTF-16. @param {File} file @returns {Promise<any>} */
export async function jsonOf(file) {
  if (file.size > MOST_BYTES) return null;
  try {
    const text = await textOf(file);
    // Saved again as "ANSI", it would parse, and its names would be stored without their accents.
    if (text.includes("\uFFFD")) new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {Progress} report @param {unknown[]} entries @param {Send} send */
export async function importList(report, entries, send, most = store.me.menu.max_import) {
  const before = report.done;
  while (report.done - before < entries.length)
    await importBatch(report, batchOf(entries, report.done - before, most), send);
}

/** As many as one request may hold, and at least one. @param {unknown[]} entries @param {number} from @param {number} most */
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
  const { done, added, known } = report;
  try {
    const answer = await send(batch);
    for (const { index, error } of answer.refused)
      report.refused.push({ index: done + index, error: new Problem(error.code, error.params) });
    update(report, { done: done + batch.length, added: added + answer.added, known: known + answer.known });
  } catch (caught) {
    const error = asProblem(caught);
    if (error.code === "too_fast") await new Promise((resolve) => setTimeout(resolve, TOO_FAST_MS));
    // An item too big to send travels alone, and must not stop those after it.
    else if (error.code !== "too_big" || batch.length > 1) throw error;
    else update(report, { done: done + 1, refused: [...report.refused, { index: done, error }] });
  }
}
