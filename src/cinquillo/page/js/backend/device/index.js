// The backend that runs the service on this device.

import { clientOver } from "../client.js";
import { Problem } from "../problem.js";
import { keep, recalled } from "./copies.js";
import { askEngine, listen, startEngine } from "./engine.js";
import { forgetDevice } from "./forgetting.js";
import { applyUpdate, launch } from "./offline.js";
import { resumeSaving, saveSettings, unsavedSettings } from "./settings.js";
import { status, watchApp } from "./status.js";

/** @import {Me, State} from "../../protocol.js" */
/** @import {App, Backend} from "../interface.js" */

const SETTLING_MS = 200;
const TABLES_KEPT = 5;

/** @param {string} path */
async function file(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) throw new Problem("offline");
  return response;
}

/**
 * Keeps a copy of an answer for the next launch. Nothing is kept when storage is forbidden, since the next
 * launch would then show matches that no longer exist.
 * @param {string} name @param {unknown} answer
 */
const keepAnswer = (name, answer) => status.storage !== "forbidden" && keep(name, answer);

/** @param {{type: string, parts: (string | number[])[]}} file as the worker sends it */
const blobOf = ({ type, parts }) =>
  new Blob(
    parts.map((part) => (typeof part === "string" ? part : new Uint8Array(part))),
    { type },
  );

const client = clientOver(
  async ({ name, file }, args) => {
    const value = await askEngine(name, ...args);
    return file ? blobOf(value) : value;
  },
  ({ lives }) => lives !== "server",
);

/** The latest states of the tables last played here, if this build kept them. @param {App} app @returns {State[]} */
export function keptTables(app) {
  const kept = recalled("tables");
  return kept?.build === app.build ? kept.tables : [];
}

/** @param {App} app @returns {Backend} */
export function deviceBackend(app) {
  const launched = launch(app.build);
  resumeSaving();
  let tables = keptTables(app);
  let settling = 0;

  /** @param {State[]} latest */
  function keepCopies(latest = tables) {
    const few = (/** @type {boolean} */ whole) =>
      latest.filter(({ traits }) => traits.whole_match === whole).slice(0, TABLES_KEPT);
    // Matches and practice rounds are limited separately, so that practice rounds never push a match out.
    tables = [...few(true), ...few(false)];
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
    // Note the unsaved settings first, since the engine may read its settings just before these are written.
    const before = unsavedSettings();
    const fresh = await askEngine("me");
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
    // While the engine is starting, resolve at once. The page sends its next setting only after this one
    // resolves, and each must be noted before the page can close.
    return status.engine === "ready" ? saved : void saved.catch(console.warn);
  }

  /** @type {Backend["follow"]} */
  function follow(name, id, query, tell) {
    const isMyTable = name === "table" && !query.screen;
    /** @type {any} */
    const last = status.engine !== "ready" && isMyTable && tables.find((state) => state.id === id);
    if (last) queueMicrotask(() => tell({ state: { ...last, countdown: null } }));
    return listen({ name, args: [id, query], follow: true }, ({ value, error }) => {
      tell(error ? { problem: error, fatal: true } : { state: value });
      if (isMyTable) keepCopies([...(error ? [] : [value]), ...tables.filter((state) => state.id !== id)]);
    });
  }

  return {
    ...client,
    server: false,
    root: new URL(".", location.href).href,
    forgetDevice,
    watchApp,
    applyUpdate,
    start: () => startEngine(app.parts),
    texts: async (lang) => (await file(`locales/${lang}.json`)).json(),
    sprite: async (name) => (await file(`decks/${name}.svg`)).text(),
    me,
    changeSettings,
    follow,
    // These calls change what the next launch draws before the engine is ready, so each refreshes the stored
    // copies.
    saveRules: (rules) => client.saveRules(rules).finally(keepCopies),
    forgetRules: (which) => client.forgetRules(which).finally(keepCopies),
    command: (id, command) => askEngine("command", id, command).finally(keepCopies),
    dismissTable: (id) =>
      client.dismissTable(id).then(() => keepCopies(tables.filter((state) => state.id !== id))),
    deleteHistory: () => client.deleteHistory().then(() => keepCopies([])),
  };
}
