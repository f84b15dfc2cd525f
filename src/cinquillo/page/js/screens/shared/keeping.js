// Tells the player whether the app works offline and whether its stored matches are safe, and offers to
// install or export if not.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/files.js";
import { offerCard } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { need } from "./answers.js";
import { engineNews, engineReady } from "./engine.js";
import { appIcon, canInstall, IN_ANOTHER_APP, install, mayInstall, stopOffering } from "./install.js";
import { complain } from "./problems.js";

/** @import {Child} from "../../ui/dom.js" */

const OFFLINE_ICONS = { saving: "down", ready: "check", impossible: "warning" };

export const exportHistory = () =>
  once("export", async () => download("cinquillo-history.json", await backend.exportHistory())).catch(
    complain,
  );

/** Fetches one past match, so that `storageOffer` knows whether there is anything to export. */
export function needPast() {
  if (!backend.server && store.app?.storage !== "kept" && engineReady())
    need("past", null, () => backend.history({ limit: 1 }));
}

/**
 * Draws a line if the server lacks something of this device's. Moves are sent every few minutes, so the line
 * waits until sending has failed or cannot be tried.
 */
function savingNews() {
  if (!store.app?.local || !store.app.sync) return null;
  const { sync, connected } = store.app;
  const line = (/** @type {string} */ picture, /** @type {string} */ text) =>
    h("p.offline.saving-news", { role: "status" }, icon(picture), text);
  if (sync.unsaved && (sync.problem || !connected)) return line("wait", t("sync.unsaved"));
  return sync.refused > 0 ? line("warning", t("sync.refused", { count: sync.refused })) : null;
}

/** Draws the home screen's line about the app. Returns null while the server answers everything. */
export const appNews = () => engineNews() ?? (store.app?.update ? null : savingNews()) ?? offlineNews();

/**
 * Draws whether the app is ready to work offline. An available update takes the same spot, so that nothing
 * moves when one arrives.
 */
function offlineNews() {
  if (store.app?.outdated && !store.app.update)
    return h("p.offline", { role: "status" }, icon("down"), t("app.updating"));
  if (!store.app || store.app.offline === "unknown") return null;
  const { offline } = store.app;
  if (store.app.update)
    return button([icon("star"), t("app.update")], () => backend.applyUpdate?.(), "update.plain");
  if (!store.app.local) return null;
  return h("p.offline", { role: "status" }, icon(OFFLINE_ICONS[offline]), t(`offline.${offline}`));
}

/** Draws the most important storage warning or install offer for the home screen, if there is one. */
export function storageOffer() {
  if (!store.app?.local) return null;
  const { storage } = store.app;
  const name = `offered.${storage}`;
  const finished = store.answers.past?.value?.matches.length > 0;
  /** @param {() => unknown} dismiss */
  const warning = (dismiss) =>
    offerCard(storage, icon("warning"), t(`storage.${storage}`), [
      button(t("action.close"), dismiss),
      finished && button(t("storage.export"), exportHistory),
    ]);
  // Dismissing either of these two failures lasts only until the next launch, since it is not stored.
  // Dismissing the "at risk" warning below is permanent.
  if (IN_ANOTHER_APP && !backend.server && !noted("offered.safari"))
    return offerCard("safari", icon("warning"), t("install.in_app"), [
      button(t("action.close"), () => update(store.notes, { "offered.safari": "yes" })),
    ]);
  if ((storage === "full" || storage === "forbidden") && !noted(name))
    return warning(() => update(store.notes, { [name]: "yes" }));
  const left = store.app.left.find(({ id }) => !noted(`told.${id}`));
  if (left)
    return offerCard("left", icon("warning"), t("pad.left_group", left), [
      button(t("action.close"), () => note(`told.${left.id}`)),
      h("a.plain.button", { href: `#/pad/${left.id}` }, t("pad")),
    ]);
  if (canInstall() && noted("played") && !noted("offered.install"))
    return offerCard("install", appIcon(), t("install.offer"), [
      button(t("install.later"), stopOffering),
      button(t("install"), install),
    ]);
  return (
    storage === "at_risk" && finished && !noted(name) && !store.offerAnswered && warning(() => note(name))
  );
}

/**
 * Draws the offline and storage status for the settings dialog, where it can be found even after the warnings
 * are dismissed.
 */
export function storageSettings() {
  if (!store.app?.usable) return null;
  const { offline, storage, local, sync } = store.app;
  // With a copy on the server, a browser that deletes its own loses nothing.
  const safety = backend.server && storage === "at_risk" ? "kept" : storage;
  const isBehind = savingNews() !== null;
  return h(
    "section.keeping",
    {},
    offlineNews(),
    IN_ANOTHER_APP && !backend.server
      ? h("p", {}, t("install.in_app"))
      : offline === "impossible" && h("p", {}, t("offline.impossible.why")),
    !local
      ? h("p", {}, t("storage.server"))
      : safety !== "unknown" && !(isBehind && safety === "kept") && h("p", {}, t(`storage.${safety}`)),
    savingNews(),
    local && isBehind && h("p", {}, t(sync?.unsaved ? "sync.unsaved.why" : "sync.refused.why")),
    mayInstall() && button([icon("phone"), t("install")], install),
  );
}
