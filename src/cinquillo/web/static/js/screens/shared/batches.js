// Sending the lists of an exported file back, as much at a time as the service takes.

import { asProblem, Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { textOf } from "../../ui/files.js";

/** @typedef {{done: number, added: number, known: number, refused: {index: number, error: Problem}[]}} Progress */

const MOST_BYTES = 1_000_000_000; // a full history, even as UTF-16; a browser's longest text is near this
const TOO_FAST_MS = 1000;

/** Null if it is not JSON, which is Unicode. @param {File} file @returns {Promise<any>} */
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

/** As many as one request may hold, and at least one. @param {unknown[]} entries @param {number} from */
export function batchOf(entries, from, most = store.me.menu.max_import) {
  const { max_record } = store.me.menu;
  const encoder = new TextEncoder();
  let bytes = '{"part":"tournaments","items":[]}'.length;
  return entries.slice(from, from + most).filter((entry, index) => {
    bytes += encoder.encode(JSON.stringify(entry)).length + 1;
    return index === 0 || bytes <= max_record;
  });
}

/** @param {Progress} report @param {unknown[]} batch @param {(batch: unknown[]) => Promise<import("../../protocol.js").Imported>} send */
export async function importBatch(report, batch, send) {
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
