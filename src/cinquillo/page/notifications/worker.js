// Shows the server's notifications, and opens the screen that each is about.
// This service worker is apart from the app's and controls no page. So it works on a server that has no app,
// and a subscription outlasts whatever happens to the app's offline copy.

/**
 * @typedef {object} Message written by service/notifications/message.py
 * @property {string} title
 * @property {string} body
 * @property {string} lang
 * @property {string} address
 * @property {string} tag is the same for all the messages about one subject
 * @property {string} id is the same if a message is sent again
 * @property {number} until_ms
 * @property {number[]} night the hours at which to keep quiet
 */

/** @type {any} */
const scope = self;
/** @type {ServiceWorkerRegistration} */
const registration = scope.registration;
const game = new URL("..", location.href);

/** @param {any} data @returns {Partial<Message>} */
function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/**
 * Shows something whatever the message holds, since Safari ends a subscription whose pushes show nothing.
 * @param {Partial<Message>} message
 */
async function showMessage({ title, body, lang, address = "#/", tag, id, until_ms, night }) {
  const showing = () => registration.getNotifications().catch(() => []);
  const isRepeat = (await showing()).some((each) => each.tag === tag && each.data?.id === id);
  // The server sends nothing at night, but a phone that had no signal may get the evening's message then.
  const silent = isRepeat || Boolean(night?.includes(new Date().getHours()));
  const icon = new URL("icons/icon-192.png", game).href;
  const options = { body, lang, tag, icon, silent, renotify: Boolean(tag) && !silent };
  const data = { address, id, until_ms, shown_ms: Date.now() };
  await registration.showNotification(title ?? "Cinquillo", { ...options, data });
  // Safari does not replace a notification by its tag. The earlier one is closed only now, because Chrome
  // closes by tag, and late enough to take the new one instead.
  for (const each of await showing())
    if (each.data?.shown_ms < data.shown_ms && (each.tag === tag || each.data.until_ms < Date.now()))
      each.close();
}

/** @param {string} address */
async function openScreen(address) {
  const url = new URL(game);
  url.hash = address;
  /** @type {any[]} */
  const windows = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = windows.filter(
    (each) => new URL(each.url).pathname.replace(/index\.html$/, "") === game.pathname,
  );
  const page = ours.find((each) => each.url === url.href) ?? ours[0];
  if (!page) return scope.clients.openWindow(url.href);
  page.postMessage({ open: url.hash });
  return page.focus();
}

/**
 * Gives the server a subscription that the browser has replaced while the game was closed. The server knows
 * the old one, or else changes nothing.
 * @param {PushSubscription | null} old @param {PushSubscription | null} made
 */
async function resubscribe(old, made) {
  const root = new URL(new URLSearchParams(location.search).get("server") ?? ".", game);
  const call = new URL("api/me/notifications", root);
  const { key, endpoint, lang } = await (await fetch(call)).json();
  if (!endpoint || (old && old.endpoint !== endpoint)) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const fresh = (made ?? (await registration.pushManager.subscribe(options))).toJSON();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const expires_ms = fresh.expirationTime;
  const body = JSON.stringify({ endpoint: fresh.endpoint, ...fresh.keys, zone, lang, expires_ms });
  await fetch(call, { method: "PUT", headers: { "content-type": "application/json" }, body });
}

scope.onpush = (/** @type {any} */ event) => event.waitUntil(showMessage(read(event.data)));
scope.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openScreen(event.notification.data?.address ?? "#/"));
};
scope.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) =>
  event.waitUntil(resubscribe(event.oldSubscription, event.newSubscription)),
);
