// This browser's subscription to notifications, which the browser and the server each keep a half of.

import { backend } from "../../backend/index.js";
import { note, noted } from "../../ui/notes.js";
import { language } from "../../ui/words.js";

/** @import {Subscribed} from "../../protocol.js" */

/** The note that this person agreed to notifications. It holds the browser's count of sign-outs at the time. */
const AGREED = "notifications";
const SCOPE = new URL("notifications/", location.href).href;

const server = /** @type {Required<typeof backend>} */ (backend);

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @template T @param {() => Promise<T>} change @returns {Promise<T>} */
const oneTabAtATime = async (change) => await navigator.locks.request(SCOPE, change);

async function registered() {
  const registration = await navigator.serviceWorker.getRegistration(SCOPE);
  return registration?.scope === SCOPE ? registration : undefined;
}

async function activeWorker() {
  const root = document.querySelector("meta[name=server]")?.getAttribute("content") ?? "./";
  const script = `${SCOPE}worker.js${root === "./" ? "" : `?server=${root}`}`;
  const registration = await navigator.serviceWorker.register(script);
  const coming = registration.installing ?? registration.waiting;
  // The worker controls no page, so no navigation ever makes the browser look for a newer one.
  if (registration.active) registration.update().catch(() => {});
  else if (coming)
    await new Promise((settled) => {
      coming.onstatechange = () => (registration.active || coming.state === "redundant") && settled(null);
    });
  return registration;
}

/** @param {Subscribed} known */
async function subscribeAs({ key, endpoint, sign_outs }) {
  const { pushManager } = await activeWorker();
  // A subscription that the server does not have is dead, or was made for another key or another person.
  const old = await pushManager.getSubscription();
  if (old && old.endpoint !== endpoint) await old.unsubscribe();
  const made = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  const { p256dh = "", auth = "" } = made.keys ?? {};
  const here = { zone: ownZone(), lang: language(), expires_ms: made.expirationTime ?? null };
  await server.subscribe({ endpoint: made.endpoint ?? "", p256dh, auth, ...here });
  note(AGREED, String(sign_outs));
}

async function end() {
  await server.unsubscribe();
  note(AGREED, "");
  await (await (await registered())?.pushManager.getSubscription())?.unsubscribe();
}

export const subscribe = () => oneTabAtATime(async () => subscribeAs(await server.notifications()));

export const unsubscribe = () => oneTabAtATime(end);

/**
 * Mends a subscription that either side has lost, and tells the server this device's time zone. Resolves to
 * whether notifications are on.
 */
export const renew = () =>
  oneTabAtATime(async () => {
    const known = await server.notifications();
    const isOurs =
      known.endpoint &&
      known.endpoint === (await (await registered())?.pushManager.getSubscription())?.endpoint;
    if (!isOurs && noted(AGREED) !== String(known.sign_outs)) {
      note(AGREED, "");
      return false;
    }
    const isAllowed = Notification.permission === "granted";
    await (isAllowed ? subscribeAs(known) : end());
    return isAllowed;
  });

/** Takes away the notifications about the screen that is showing, and any that have lapsed. */
export async function closeSeen() {
  for (const each of (await (await registered())?.getNotifications()) ?? [])
    if ((!document.hidden && each.data?.address === location.hash) || each.data?.until_ms < Date.now())
      each.close();
}
