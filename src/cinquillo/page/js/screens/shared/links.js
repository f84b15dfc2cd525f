// Showing a link that another device should open.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { complain } from "./problems.js";
import { localOnly, sharingButtons } from "./sharing.js";

/** The address that another device should open, or null if none can. */
export function reachableAt() {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return isLocal && backend.server ? store.me.invite_url : backend.root;
}

/** Says where to type a table's or a tournament's code. @param {string} base from `reachableAt` */
export const howToJoin = (base) =>
  h("p", {}, t("invite.how", { address: base.replace(/^http:\/\/|\/$/g, "") }));

/** @param {{rows: string[]}} [code] */
export function qrCode({ rows } = { rows: [] }) {
  const d = rows
    .flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const side = rows.length + 6;
  return h(
    "svg.qr",
    { viewBox: `-3 -3 ${side} ${side}`, role: "img", "aria-label": t("invite.qr"), ".dense": side > 55 },
    h("path", { d }),
  );
}

/** @param {string} text the text to copy, which an input or textarea on the page is showing @param {string} [what] the prefix of the catalogue keys for the resulting message */
export async function copy(text, what = "invite") {
  [...document.querySelectorAll("input"), ...document.querySelectorAll("textarea")]
    .filter(({ value }) => value === text)
    .at(-1)
    ?.select();
  // Plain http has no clipboard API, but `execCommand` works there. If that fails too, the text stays
  // selected for copying by hand.
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  toast(t(copied || document.execCommand("copy") ? `${what}.copied` : `${what}.copy_by_hand`));
}

/**
 * Draws a button for the system's share sheet. Returns null where there is none, as on plain http, which
 * leaves the Copy button.
 * @param {string} url @param {string} [text]
 */
export function shareButton(url, text, instead = () => copy(url)) {
  if (!("share" in navigator && reachableAt())) return null;
  // InvalidStateError comes from a double tap, when the share sheet is already open.
  const declined = ["AbortError", "InvalidStateError"];
  const share = () =>
    navigator
      .share({ title: "Cinquillo", text, url })
      .catch(({ name }) => (declined.includes(name) ? undefined : instead()));
  return button([icon("share"), t("invite.share")], share, "share.plain");
}

/** @param {string} url */
export const linkBox = (url, share = shareButton(url)) =>
  h(
    "div.link-box",
    {},
    h("input", { readonly: true, value: url, "aria-label": t("invite.link") }),
    button(t("invite.copy"), () => copy(url)),
    share,
  );

/** @param {string} place the part of the address after `#/` */
export const linkTo = (place) => `${reachableAt() ?? backend.root}#/${place}`;

/**
 * Fetches a link's QR code. A failure gives null, since the link is still useful without the code.
 * @param {string} url
 */
export const qrCodeOf = async (url) =>
  reachableAt() ? backend.qrCode({ text: url }).catch(() => null) : null;

/**
 * Holds a link's QR code for a dialog, whose `prepare` must call `refresh`. The server can start or stop being
 * shared while the dialog is open, which changes the link's address.
 * @param {string} place the part of the address after `#/`
 */
export function liveLink(place) {
  const link = { url: "", qr: /** @type {{rows: string[]} | null} */ (null), refresh };
  async function refresh() {
    const url = linkTo(place);
    if (url === link.url) return;
    update(link, { url, qr: null });
    const qr = await qrCodeOf(url);
    if (url === link.url) update(link, { qr });
  }
  return link;
}

/** @param {string} title @param {string} text @param {() => Promise<string>} make resolves to the part of the link after `#/` @param {() => import("../../ui/dom.js").Child} [head] */
export function openLinkDialog(title, text, make, head) {
  return once(title, async () => {
    const { screen } = store;
    const place = await make();
    const link = liveLink(place);
    await link.refresh();
    if (store.screen !== screen) return;
    const body = () =>
      h(
        "div.invitation",
        {},
        head?.(),
        reachableAt() ? link.qr && qrCode(link.qr) : localOnly(),
        h("p", {}, text),
        linkBox(linkTo(place)),
        sharingButtons(),
      );
    openDialog(title, body, undefined, link.refresh);
  }).catch(complain);
}
