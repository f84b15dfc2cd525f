// The service on a server. Paths are relative, so the page works under any sub-path.

import { pageFile, reloadIfUpgraded } from "../files.js";
import { openLink } from "./link.js";
import { asProblem, Problem } from "./problem.js";
import { retrying, retryingLatest } from "./retrying.js";

/** @import {Backend} from "./interface.js" */

const PATIENCE_MS = 8000;
const THINKING = { ms: 30000 };

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] JSON, or a record as text
 * @param {{abort?: AbortController, ms?: number, file?: boolean}} [how] a `file` may take as long as it needs
 * @returns {Promise<any>}
 */
async function request(method, path, body, { abort = new AbortController(), ms = PATIENCE_MS, file } = {}) {
  const timer = setTimeout(() => abort.abort(), ms);
  const isText = typeof body === "string";
  try {
    const response = await fetch(path, {
      method,
      signal: abort.signal,
      headers: body === undefined ? {} : { "content-type": isText ? "text/plain" : "application/json" },
      body: isText ? body : JSON.stringify(body),
    });
    const type = response.headers.get("content-type") ?? "";
    // A captive portal's or a proxy's page is no answer of ours.
    if (type.includes("html")) throw new Problem(response.status === 413 ? "too_big" : "offline");
    if (!response.ok) {
      const { error } = await response.json();
      throw new Problem(error.code, error.params);
    }
    if (!file)
      return await (response.status !== 204 && type.includes("json") ? response.json() : response.text());
    clearTimeout(timer);
    return await response.blob();
  } catch (error) {
    throw asProblem(error);
  } finally {
    clearTimeout(timer);
  }
}

/** For as long as it takes. @type {typeof request} */
const insist = (...asked) => retrying(() => request(...asked));

/** @param {object} values */
const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null));
/** @param {string} id */
const table = (id) => `api/tables/${encodeURIComponent(id)}`;
/** @param {string} id */
const group = (id) => `api/groups/${encodeURIComponent(id)}`;
/** @param {string} id */
const past = (id) => `api/history/${encodeURIComponent(id)}`;

/** @param {string} path */
const fetchFile = (path) => request("GET", pageFile(path)).catch(reloadIfUpgraded);

/** To the tables that are being followed. @type {Map<string, ReturnType<typeof openLink>>} */
const links = new Map();

/** @type {Backend} */
export const remote = {
  texts: (lang) => fetchFile(`locales/${lang}.json`),
  firstTexts: (lang) => fetchFile(`locales/${lang}.first.json`),
  sprite: (name) => fetchFile(`decks/${name}.svg`),

  me: () => request("GET", "api/me"),
  changeSettings: (changes) => insist("PATCH", "api/me", changes),
  saveRules: (rules) => insist("POST", "api/me/rules", rules),
  forgetRules: (name) => insist("POST", "api/me/rules/forget", { name }),
  dismissTable: (id) => insist("DELETE", `api/me/tables/${encodeURIComponent(id)}`),
  explainRules: ({ game, house, was }, lang) => insist("POST", "api/rules", { game, house, was, lang }),
  linkToRules: (rules) => insist("POST", "api/rules/link", rules),
  openRules: (text) => insist("POST", "api/rules/open", { text }),
  qrCode: (text) => insist("POST", "api/qr", { text }),
  sharing: () => request("GET", "api/sharing"),
  share: (wanted) => request("PATCH", "api/sharing", wanted),

  openTable: (wanted) => request("POST", "api/tables", wanted),
  findTable: (code) => request("POST", "api/codes", { code }),
  table: (id) => insist("GET", table(id)),
  follow(id, screen, tell) {
    const socket = new URL(`${table(id)}/socket?screen=${screen}`, location.href);
    socket.protocol = socket.protocol.replace("http", "ws");
    const link = openLink(
      socket,
      (asked, how) => request("GET", `${table(id)}?${query({ screen, ...asked })}`, undefined, how),
      tell,
    );
    // The answer to a command has a hand in it.
    if (!screen) links.set(id, link);
    return () => {
      link.stop();
      if (links.get(id) === link) links.delete(id);
    };
  },
  command(id, command) {
    const post = () => request("POST", `${table(id)}/commands`, command);
    const send = () => links.get(id)?.command(command, post) ?? post();
    const mayRepeat = "step" in command || ["set_options", "set_rules", "set_seats"].includes(command.type);
    return mayRepeat ? retryingLatest(`${id} ${command.type} ${Object.keys(command)}`, send) : send();
  },

  hint: (id) => request("GET", `${table(id)}/hint`, undefined, THINKING),
  clues: (id) => request("GET", `${table(id)}/clues`, undefined, THINKING),
  record: (id) => insist("GET", `${table(id)}/record`),
  challenge: (id) => insist("POST", `${table(id)}/challenge`),
  replay: (record, round, seat) => insist("POST", `api/replays?${query({ round, seat })}`, record),
  review: (record, place) => request("POST", `api/reviews?${query(place)}`, record, THINKING),
  retry: (record, place) => request("POST", `api/retries?${query(place)}`, record),

  tournamentOffer: (group) => insist("GET", `api/tournaments/offer?${query({ group })}`),
  createTournament: (wanted) => insist("POST", "api/tournaments", wanted),
  tournament: (id) => insist("GET", `api/tournaments/${id}`),
  tournamentCommand: (id, command) => request("POST", `api/tournaments/${id}/commands`, command, THINKING),
  deleteTournament: (id) => insist("DELETE", `api/tournaments/${id}`),

  nextPuzzle: (theme) => insist("GET", `api/puzzles/next?${query({ theme })}`),
  tryPuzzle: (id, move) => insist("POST", `api/puzzles/${id}/tries`, { move }),
  calendar: () => insist("GET", "api/daily"),
  compareDay: (day) => request("GET", `api/daily/${day}/expert`, undefined, THINKING),

  foundGroup: (wanted) => insist("POST", "api/groups", wanted),
  group: (id) => insist("GET", group(id)),
  groupCommand: (id, command) => request("POST", `${group(id)}/commands`, command),
  groupDoor: (id, asked) => insist("POST", `${group(id)}/door`, asked),
  deleteGroup: (id) => request("DELETE", group(id), undefined, THINKING),
  leaveGroup: (id) => request("DELETE", `${group(id)}/me`),
  signOut: (others) => request("POST", "api/me/sign-out", { others }),
  standings: (id, season, member) =>
    insist("GET", `${group(id)}/standings?${query({ season, member })}`, undefined, THINKING),
  groupResults: (id, skip, limit) => insist("GET", `${group(id)}/results?${query({ skip, limit })}`),
  exportGroup: (id, format) =>
    insist("GET", `${group(id)}/export?format=${format}`, undefined, { ...THINKING, file: true }),
  importGroup: (asked) => insist("POST", "api/groups/import", asked),
  importPart: (id, batch) => insist("POST", `${group(id)}/import`, batch, THINKING),
  pads: () => insist("GET", "api/pads"),
  openPad: (wanted) => insist("POST", "api/pads", wanted),
  pad: (id) => insist("GET", `api/pads/${id}`),
  changePad: (id, asked) => insist("POST", `api/pads/${id}/changes`, asked),
  rematchPad: (id) => insist("POST", `api/pads/${id}/rematch`),
  deletePad: (id) => insist("DELETE", `api/pads/${id}`),

  history: (skip, limit) => insist("GET", `api/history?${query({ skip, limit })}`),
  skill: () => request("GET", "api/history/skill", undefined, THINKING),
  pastMatch: (id) => insist("GET", past(id)),
  accuracy: (id) => request("POST", `${past(id)}/accuracy`, undefined, THINKING),
  deleteMatch: (id) => insist("DELETE", past(id)),
  deleteHistory: () => request("DELETE", "api/history", undefined, THINKING),
  exportHistory: () => insist("GET", "api/history/export", undefined, { ...THINKING, file: true }),
  importMatches: (matches) => insist("POST", "api/history/import", { matches }, THINKING),
  importProgress: (progress) => insist("POST", "api/history/progress", { progress }, THINKING),
};
