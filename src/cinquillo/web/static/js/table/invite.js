// Links to a table: the invitation, which holds no secret, and a player's personal link, which does.

import { request } from "../api.js";
import { icon } from "../art.js";
import { h } from "../dom.js";
import { button, openDialog, redraw, toast } from "../page.js";
import { me } from "../profile.js";
import { explain, t } from "../words.js";

/** @type {Map<string, string[]>} */
const qrRows = new Map();

/** The address that another device should open, or null if none can. */
function reachableAt() {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return isLocal ? me.invite_url : here();
}

const here = () => location.origin + location.pathname;

/** @param {string} text */
function qrCode(text) {
  if (!qrRows.has(text)) {
    qrRows.set(text, []);
    request("POST", "api/qr", { text }).then(
      ({ rows }) => [qrRows.set(text, rows), redraw()],
      () => qrRows.delete(text),
    );
  }
  const rows = qrRows.get(text) ?? [];
  const d = rows
    .flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const side = rows.length + 6;
  return h(
    "svg.qr",
    { viewBox: `-3 -3 ${side} ${side}`, role: "img", "aria-label": t("invite.qr") },
    h("path", { d }),
  );
}

/** @param {string} url */
function linkBox(url) {
  /** @param {MouseEvent} event */
  async function copy({ currentTarget }) {
    /** @type {Element} */ (currentTarget).parentElement?.querySelector("input")?.select();
    // Plain http has no clipboard API; the old command works there, and failing that the link stays selected.
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    toast(t(copied || document.execCommand("copy") ? "invite.copied" : "invite.copy_by_hand"));
  }
  return h(
    "div.link-box",
    {},
    h("input", { readonly: true, value: url, "aria-label": t("invite.link") }),
    button(t("invite.copy"), copy),
  );
}

/** @param {import("../types.js").State} state @param {boolean} [tv] */
export function invitation({ id, code }, tv = false) {
  const base = reachableAt();
  const url = `${base ?? here()}#/t/${id}`;
  return h(
    "div.invitation",
    {},
    base ? qrCode(url) : localOnly(),
    h(
      "div.short-code",
      {},
      h("p", {}, base ? t("invite.how", { address: base.replace(/^http:\/\/|\/$/g, "") }) : t("invite.code")),
      h("strong", {}, code?.replace(/^(...)/, "$1 ")),
    ),
    !tv && [
      linkBox(url),
      h("a.link.button", { href: `#/t/${id}/tv`, target: "_blank" }, icon("screen"), t("invite.tv")),
    ],
  );
}

/** @param {import("./screen.js").Table} table */
export async function openPersonalLink(table) {
  try {
    const { key } = await table.command({ type: "new_link" });
    const url = `${reachableAt() ?? here()}#/t/${table.state.id}/key/${key}`;
    openDialog("personal", () =>
      h("div.invitation", {}, qrCode(url), h("p", {}, t("personal.text")), linkBox(url)),
    );
  } catch (error) {
    toast(explain(error));
  }
}

/** @param {string} table */
export async function openChallenge(table) {
  try {
    const { id } = await request("POST", `api/tables/${table}/challenge`);
    const url = `${reachableAt() ?? here()}#/c/${id}`;
    openDialog("kind.challenge", () =>
      h(
        "div.invitation",
        {},
        reachableAt() ? qrCode(url) : localOnly(),
        h("p", {}, t("challenge.text")),
        linkBox(url),
      ),
    );
  } catch (error) {
    toast(explain(error));
  }
}

function localOnly() {
  return h(
    "div.local-only",
    {},
    h("p", {}, t("invite.local_only")),
    h("code", {}, "cinquillo --lan"),
    h("p", {}, t("invite.local_only.script")),
  );
}
