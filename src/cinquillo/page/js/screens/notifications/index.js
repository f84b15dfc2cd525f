// Turning notifications on and off, and choosing which to get and when.

import { Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dropdown, toggle } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { canNotify, install, mustInstall } from "../shared/install.js";
import { explain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";
import { closeSeen, ownZone, renew, subscribe, unsubscribe } from "./subscription.js";

const KINDS = /** @type {const} */ (["turn", "table", "call", "door"]);
const HOURS = [...Array(24).keys()];

/** `wanted` is where the switch is going, while that takes the network. */
const state = { wanted: /** @type {boolean | null} */ (null), isWatching: false };

const isOn = () => Boolean(noted("notifications")) && Notification.permission === "granted";

/** @param {boolean} wanted @param {() => Promise<unknown>} change */
async function switchTo(wanted, change) {
  update(state, { wanted });
  try {
    await change();
  } catch (error) {
    toast(error instanceof Problem ? explain(error) : t("notifications.failed"));
  }
  update(state, { wanted: null });
}

/** @param {Promise<NotificationPermission> | null} permission null if this browser cannot be asked */
export function turnOn(permission) {
  if (!permission) return openNotifications();
  return switchTo(true, async () => {
    const answer = await permission;
    if (answer === "denied") toast(t("notifications.blocked"));
    if (answer !== "granted") return;
    await subscribe();
    note("offered.notifications");
    watch();
    if (store.dialogs.length === 0) toast(t("notifications.done"));
  });
}

function watch() {
  if (state.isWatching) return;
  state.isWatching = true;
  let zone = ownZone();
  function look() {
    closeSeen().catch(() => {});
    // An installed app can stay open through a journey.
    const now = ownZone();
    if (now !== zone) renew().then(() => (zone = now), console.warn);
  }
  for (const change of ["hashchange", "visibilitychange"]) addEventListener(change, look);
  look();
}

/** Call at launch, in a browser whose person has turned notifications on. */
export function keepUp() {
  watch();
  return renew();
}

/** Says why this browser cannot be notified, if it cannot. */
function obstacle() {
  if (store.me.borrowed) return h("p.aside", {}, t("error.borrowed_notifications"));
  if (mustInstall())
    return h(
      "div.aside",
      {},
      h("p", {}, t("notifications.install")),
      button([icon("phone"), t("install")], install),
    );
  if (!canNotify()) return h("p.aside", {}, t("notifications.impossible"));
  return Notification.permission === "denied" && h("p.aside", {}, t("notifications.blocked"));
}

/** @param {"night_from" | "night_until"} name */
const hourField = (name) =>
  dropdown(
    t(`notifications.${name}`),
    HOURS,
    store.me.settings[name],
    (hour) => `${hour}:00`,
    (hour) => remember({ [name]: hour }),
  );

function choices() {
  const { settings } = store.me;
  return [
    h("h3", {}, t("notifications.which")),
    KINDS.map((kind) =>
      toggle(t(`notifications.${kind}`), settings[`notify_${kind}`], (on) =>
        remember({ [`notify_${kind}`]: on }),
      ),
    ),
    hourField("night_from"),
    hourField("night_until"),
    h(
      "small",
      {},
      t(settings.night_from === settings.night_until ? "notifications.no_night" : "notifications.night"),
    ),
  ];
}

export function openNotifications() {
  // With no connection, the switch shows what was last known.
  if (canNotify() && !store.me.borrowed) renew().catch(() => {});
  const set = (/** @type {boolean} */ on) =>
    on ? turnOn(Notification.requestPermission()) : switchTo(false, unsubscribe);
  openDialog("notifications", () => [
    h("p", {}, t("notifications.why")),
    obstacle() || toggle(t("notifications.here"), state.wanted ?? isOn(), set),
    choices(),
  ]);
}
