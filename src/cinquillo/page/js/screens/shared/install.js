// Installs the app on the device's home screen, or shows how to.

import { store, update } from "../../store.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { note, noted } from "../../ui/notes.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";

// An iPad's user agent says "Macintosh", so only its touch screen tells it from a Mac.
const IS_IOS = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

const IS_STANDALONE =
  matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");

/**
 * Whether the page is in the built-in browser of another iOS app, which can neither install the game nor keep
 * it offline. Most such browsers omit "Safari" from the user agent, and the rest are recognised by their lack
 * of service workers.
 */
export const IN_ANOTHER_APP =
  IS_IOS &&
  !IS_STANDALONE &&
  (!navigator.userAgent.includes("Safari/") || (isSecureContext && !navigator.serviceWorker));

export function watchInstalling() {
  addEventListener("beforeinstallprompt", (event) => {
    // Stop the browser from offering to install as soon as the page opens.
    event.preventDefault();
    note("installed", "");
    update(store, { installPrompt: /** @type {any} */ (event) });
  });
  addEventListener("appinstalled", () => note("installed"));
  if (IS_STANDALONE) note("installed");
}

export const mayInstall = () => !IN_ANOTHER_APP && store.app?.offline !== "impossible" && !noted("installed");

/**
 * Whether we can lead the player through installing: by the browser's own prompt, or by our steps for iOS.
 */
export const canInstall = () => mayInstall() && (IS_IOS || store.installPrompt !== null);

/** Whether this browser can be notified. A tunnel changes its name, so its notifications would lead nowhere. */
export const canNotify = () =>
  store.server &&
  "PushManager" in window &&
  "Notification" in window &&
  !location.hostname.endsWith(".trycloudflare.com");

/** Safari on an iPhone or iPad has notifications only in an app on the home screen. */
export const mustInstall = () => store.server && !("PushManager" in window) && store.app && canInstall();

export function stopOffering() {
  note("offered.install");
  update(store, { offerAnswered: true });
}

export function install() {
  const { installPrompt } = store;
  stopOffering();
  if (!installPrompt)
    return openDialog("install", () => (IS_IOS ? iosSteps() : h("p", {}, t("install.by_menu"))));
  // The browser's prompt can be used only once.
  update(store, { installPrompt: null });
  return installPrompt.prompt();
}

export const appIcon = () => h("img.app-icon", { src: "icons/icon-192.png", alt: "" });

function iosSteps() {
  const pictures = {
    share: h("span.mock", {}, icon("back"), h("mark", {}, icon("share")), icon("rules")),
    add: h("span.mock", {}, h("i"), h("mark", {}, icon("add"))),
    open: h("span.mock.launcher", {}, h("i"), appIcon(), h("i")),
  };
  return [
    h(
      "ol.install-steps",
      {},
      Object.entries(pictures).map(([step, picture]) =>
        h("li", {}, h("p", {}, t(`install.${step}`)), picture),
      ),
    ),
    h("p.aside", {}, t("install.apart")),
  ];
}
