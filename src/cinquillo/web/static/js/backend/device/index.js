// The service on this device. The build puts it in the place of the remote one.

import { Problem } from "../problem.js";
import { keep, recalled } from "./copies.js";
import { call, listen, startEngine } from "./engine.js";
import { applyUpdate, launch } from "./offline.js";
import { resumeSaving, saveSettings, unsavedSettings } from "./settings.js";
import { status, watchApp } from "./status.js";

/** @import {Me, State} from "../../protocol.js" */
/** @import {Backend} from "../interface.js" */
/** @typedef {{build: string, me: Me, parts: object}} App what the build says of itself */

const SETTLING_MS = 200;
const TABLES_KEPT = 5;

/** @param {string} path */
async function file(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) throw new Problem("offline");
  return response;
}

/** What is played without storage must not show at the next launch. @param {string} name @param {unknown} answer */
const keepAnswer = (name, answer) => status.storage !== "forbidden" && keep(name, answer);

/** @param {App} app @returns {Backend} */
export function deviceBackend(app) {
  const launched = launch(app.build);
  resumeSaving();
  const kept = recalled("tables");
  /** @type {State[]} */
  let tables = kept?.build === app.build ? kept.tables : [];
  let settling = 0;

  /** @param {State[]} latest */
  function keepCopies(latest = tables) {
    const few = (/** @type {boolean} */ whole) =>
      latest.filter(({ traits }) => traits.whole_match === whole).slice(0, TABLES_KEPT);
    tables = [...few(true), ...few(false)]; // apart, so that practice rounds push out no match
    keepAnswer("tables", { build: app.build, tables });
    clearTimeout(settling);
    settling = setTimeout(() => me().catch(() => {}), SETTLING_MS);
  }

  /** @returns {Promise<Me>} */
  async function me() {
    await launched;
    if (status.engine !== "ready") {
      const last = recalled("me");
      return {
        ...app.me,
        ...last,
        settings: { ...app.me.settings, ...last?.settings, ...unsavedSettings() },
      };
    }
    const before = unsavedSettings(); // The engine may read the settings just before these are written.
    const fresh = await call("me");
    Object.assign(fresh.settings, before);
    keepAnswer("me", {
      settings: fresh.settings,
      tables: fresh.tables,
      streak: fresh.streak,
      groups: fresh.groups,
    });
    return fresh;
  }

  /** @type {Backend["changeSettings"]} */
  async function changeSettings(changes) {
    const saved = saveSettings(changes).then(me);
    // The page sends its next choice only after this one's answer, so the answer does not wait for the engine.
    return status.engine === "ready" ? saved : void saved.catch(console.warn);
  }

  /** @type {Backend["follow"]} */
  function follow(id, screen, tell) {
    const last = status.engine !== "ready" && !screen && tables.find((state) => state.id === id);
    if (last) queueMicrotask(() => tell({ state: { ...last, countdown: null } }));
    return listen("follow", [id, screen], ({ value, error }) => {
      tell(error ? { problem: error, fatal: true } : { state: value });
      if (!screen) keepCopies([...(error ? [] : [value]), ...tables.filter((state) => state.id !== id)]);
    });
  }

  /** @param {keyof Backend} name @returns {(...args: any[]) => Promise<any>} */
  const forward =
    (name) =>
    (...args) =>
      call(name, ...args);

  return {
    watchApp,
    applyUpdate,
    start: () => startEngine(app.parts),
    texts: async (lang) => (await file(`locales/${lang}.json`)).json(),
    sprite: async (name) => (await file(`decks/${name}.svg`)).text(),
    me,
    changeSettings,
    saveRules: (rules) => call("saveRules", rules).finally(keepCopies),
    forgetRules: (name) => call("forgetRules", name).finally(keepCopies),
    dismissTable: (id) =>
      call("dismissTable", id).then(() => keepCopies(tables.filter((state) => state.id !== id))),
    explainRules: forward("explainRules"),
    linkToRules: forward("linkToRules"),
    openRules: forward("openRules"),
    qrCode: forward("qrCode"),
    openTable: forward("openTable"),
    findTable: forward("findTable"),
    table: forward("table"),
    follow,
    command: (id, command) => call("command", id, command).finally(keepCopies),
    hint: forward("hint"),
    clues: forward("clues"),
    record: forward("record"),
    challenge: forward("challenge"),
    replay: forward("replay"),
    review: forward("review"),
    retry: forward("retry"),
    tournamentOffer: forward("tournamentOffer"),
    createTournament: forward("createTournament"),
    tournament: forward("tournament"),
    tournamentCommand: forward("tournamentCommand"),
    deleteTournament: forward("deleteTournament"),
    nextPuzzle: forward("nextPuzzle"),
    tryPuzzle: forward("tryPuzzle"),
    calendar: forward("calendar"),
    compareDay: forward("compareDay"),
    foundGroup: forward("foundGroup"),
    group: forward("group"),
    groupCommand: forward("groupCommand"),
    groupDoor: forward("groupDoor"),
    deleteGroup: forward("deleteGroup"),
    standings: forward("standings"),
    groupResults: forward("groupResults"),
    exportGroup: async (id, format) =>
      new Blob([await call("exportGroup", id, format)], {
        type: format === "csv" ? "text/csv" : "application/json",
      }),
    importGroup: forward("importGroup"),
    importPart: forward("importPart"),
    pads: forward("pads"),
    openPad: forward("openPad"),
    pad: forward("pad"),
    changePad: forward("changePad"),
    rematchPad: forward("rematchPad"),
    deletePad: forward("deletePad"),
    history: forward("history"),
    skill: forward("skill"),
    pastMatch: forward("pastMatch"),
    accuracy: forward("accuracy"),
    deleteMatch: forward("deleteMatch"),
    deleteHistory: () => call("deleteHistory").then(() => keepCopies([])),
    exportHistory: async () => new Blob([await call("exportHistory")], { type: "application/json" }),
    importMatches: forward("importMatches"),
    importProgress: forward("importProgress"),
  };
}
