// Opens a history, a group or a record, whichever button it was given to, or says why it cannot be opened.

import { store, update } from "../../store.js";
import { doneButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { textOf } from "../../ui/files.js";
import { toast } from "../../ui/messages.js";
import { t } from "../../ui/words.js";

/** The latest format of each kind of export that this page can read. */
const FORMATS = { history: 2, group: 2 };
// This allows a full history, even as UTF-16. It is also near the longest string that a browser can hold.
const MOST_BYTES = 1_000_000_000;
const SLOW_BYTES = 5_000_000;
const RECORD = /^\s*cinquillo\s+record\b/im;
const EXPORT = /"cinquillo_(history|group)"/;

/** A file that cannot be opened. The message says why, in the player's language. */
class Unfit extends Error {}

/** @param {string} why */
const unfit = (why) => new Unfit(t(`import.file.${why}`));

/** The exports that have been read, each until the screen that imports its kind takes it. @type {Record<string, any>} */
const opened = {};

/** @param {keyof typeof FORMATS} kind */
export function takeOpened(kind) {
  const saved = opened[kind];
  opened[kind] = null;
  return saved;
}

/** @param {File} file */
export async function openFile(file) {
  const untell = file.size > SLOW_BYTES && toast(t("import.busy"));
  try {
    const text = await readText(file);
    if (EXPORT.test(text) && !RECORD.test(text.slice(0, 1000))) openExport(await parsed(file, text));
    else openRecord(file, text);
  } catch (error) {
    if (!(error instanceof Unfit)) throw error;
    openDialog(
      "import.file",
      () => [
        h("p", { style: "overflow-wrap: anywhere" }, h("strong", {}, h("bdi", {}, file.name))),
        h("p", {}, error.message),
      ],
      doneButton,
    );
  } finally {
    if (untell) untell();
  }
}

/** @param {File} file */
async function readText(file) {
  if (file.size > MOST_BYTES) throw unfit("big");
  const text = await textOf(file);
  if (text === null) throw unfit("unreadable");
  if (!text.trim()) throw unfit("empty");
  if (text.startsWith("PK\x03\x04") || /^"?played"?[,;]/.test(text)) throw unfit("packed");
  // UTF-16 without its byte order mark, or UTF-32, reads as our text with zeros between the letters.
  const start = text.slice(0, 200);
  if (!/cinquillo/i.test(start) && /cinquillo[_ ]/i.test(start.replaceAll("\0", ""))) throw unfit("encoding");
  return text;
}

/** @param {File} file @param {string} text */
async function parsed(file, text) {
  // A file saved again as "ANSI" would still parse, and its names would be stored without their accents.
  if (text.includes("\uFFFD") && !(await isUtf8(file))) throw unfit("encoding");
  try {
    return JSON.parse(text);
  } catch {
    throw unfit("cut");
  }
}

/** A file that is cut in the middle of its last character still counts. @param {File} file */
async function isUtf8(file) {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer(), { stream: true });
    return true;
  } catch {
    return false;
  }
}

/** @param {any} saved */
function openExport(saved) {
  const kind = saved?.cinquillo_group === undefined ? "history" : "group";
  const format = saved?.[`cinquillo_${kind}`];
  if (!Number.isInteger(format) || format < 1) throw unfit("foreign");
  if (format > FORMATS[kind]) throw new Unfit(t(`error.${kind}_newer`));
  const { group, matches, progress = [], entries = [], results = [], pads = [], tournaments = [] } = saved;
  const lists =
    kind === "group" ? [group?.members, results, pads, tournaments] : [matches, progress, entries];
  if (!lists.every(Array.isArray)) throw new Unfit(t("import.malformed"));
  update(opened, { [kind]: saved });
  const place = kind === "group" ? "#/g" : "#/history";
  if (!location.hash.startsWith(place)) location.assign(place);
}

/** The review screen names the line of a record that is damaged or newer. @param {File} file @param {string} text */
function openRecord(file, text) {
  if (!RECORD.test(text)) throw unfit("foreign");
  const limit = store.me.menu.max_record;
  if (file.size > limit) throw new Unfit(t("error.record_too_big", { limit }));
  update(store, { file: text });
  location.assign("#/review/file");
}
