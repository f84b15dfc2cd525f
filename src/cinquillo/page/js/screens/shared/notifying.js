// The little about notifications that the first load needs. The rest is in screens/notifications/.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { banner } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { canNotify, mustInstall } from "./install.js";
import { withStyles } from "./late.js";
import { complain } from "./problems.js";

const load = () => withStyles(import("../notifications/index.js"));

/** Whether to offer notifications. The browser's own question is only ever asked by a tap on an offer. */
export const mayOffer = () =>
  (canNotify() ? Notification.permission !== "denied" : mustInstall()) &&
  !store.me.borrowed &&
  !noted("offered.notifications");

/** Call straight from a tap, or Safari will not ask. */
function askToNotify() {
  const permission = canNotify() ? Notification.requestPermission() : null;
  load().then((code) => code.turnOn(permission), complain);
}

export const offerButtons = () => [
  button(t("install.later"), () => note("offered.notifications")),
  button(t("notifications.yes"), askToNotify, "primary"),
];

export const turnBanner = () => mayOffer() && banner("notify", t("notifications.offer_turn"), offerButtons());

/** The offer to someone who is waiting for others in a lobby. */
export const turnOffer = () =>
  mayOffer() && button([icon("bell"), t("notifications.my_turn")], askToNotify, "notify.ghost");

export const openNotifications = () => load().then((code) => code.openNotifications(), complain);

export function watchNotifications() {
  navigator.serviceWorker?.addEventListener(
    "message",
    ({ data }) => data?.open && location.assign(data.open),
  );
  // A failure is left for the next launch to mend.
  if (noted("notifications") && canNotify())
    import("../notifications/index.js").then((code) => code.keepUp()).catch(() => {});
}
