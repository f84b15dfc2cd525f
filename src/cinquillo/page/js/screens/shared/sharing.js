// Lets the person at the server's computer open it to phones at home or to the internet, and polls whether it
// is still reachable.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { explain } from "./problems.js";

/** @import {Sharing, ShareWith} from "../../protocol.js" */

const POLL_MS = { starting: 500, on: 3000, off: 3000 };
let timer = 0;
let wasShared = false;
/** Counts the changes made, so that a poll begun before a change can be discarded. */
let changes = 0;

/**
 * Shows a sharing error in a dialog rather than a toast, since the error may hold a command to copy.
 * @param {unknown} error
 */
const report = (error) => openDialog("sharing", () => h("p.sharing-problem", {}, explain(error)));

/** @param {Sharing} sharing */
function receive(sharing) {
  const { problem, invite_url, internet } = sharing;
  if (invite_url && invite_url !== store.me.invite_url && (internet === "on" || !wasShared))
    toast(t(internet === "on" ? "sharing.on" : "sharing.at_home"));
  if (store.me.sharing?.internet === "on" && internet === "starting") toast(t("error.tunnel_dropped"));
  update(store.me, { sharing, invite_url });
  if (wasShared && internet === "off")
    problem ? report(new Problem(problem.code, problem.params)) : toast(t("sharing.stopped"));
  watchSharing();
}

/**
 * Polls the sharing status for as long as the server is shared, since a tunnel can die and a restart ends all
 * sharing.
 */
export function watchSharing() {
  const { sharing } = store.me;
  clearTimeout(timer);
  wasShared = Boolean(sharing && sharing.internet !== "off");
  if (sharing && (wasShared || sharing.phones === "on")) timer = setTimeout(poll, POLL_MS[sharing.internet]);
}

async function poll() {
  const asked = changes;
  const now = await backend.sharing?.().catch(() => null);
  if (asked !== changes) return;
  if (now) receive(now);
  else timer = setTimeout(poll, POLL_MS.on);
}

/** @param {Partial<ShareWith>} wanted */
const change = (wanted) =>
  once(JSON.stringify(wanted), async () => {
    const sharing = await backend.share?.(wanted);
    changes++;
    if (sharing) receive(sharing);
  }).catch(report);

const askToShare = () =>
  confirmFirst("sharing.internet", t("sharing.warning"), () => change({ internet: true }));

/**
 * Drawn instead of a QR code when no other device can reach the server. Offers ways to let other devices in.
 */
export function localOnly() {
  const { sharing } = store.me;
  if (sharing?.internet === "starting")
    return h("div.local-only", {}, h("p", { role: "status" }, t("sharing.starting")), stop("action.cancel"));
  return h(
    "div.local-only",
    {},
    h("p", {}, t(sharing && sharing.phones !== "off" ? "error.no_network" : "invite.local_only")),
    sharing?.phones === "off" && [
      button([icon("phone"), t("sharing.phones")], () => change({ phones: true }), "primary"),
      h("small", {}, t("sharing.phones.trust")),
    ],
    sharing && button([icon("link"), t("sharing.internet")], askToShare),
  );
}

/** @param {string} key */
const stop = (key) => button(t(key), () => change({ internet: false }), "link");

/**
 * Draws the buttons that go under a working link, to start or stop sharing on the internet or to shut phones
 * out.
 */
export function sharingButtons() {
  const { sharing } = store.me;
  if (!sharing?.invite_url) return null;
  const { internet, phones } = sharing;
  return h(
    "div.reach",
    {},
    internet === "starting" && h("p", { role: "status" }, t("sharing.starting")),
    internet === "off" ? button(t("sharing.internet"), askToShare, "link") : stop("sharing.stop"),
    internet === "off" &&
      phones === "on" &&
      button(t("sharing.phones.stop"), () => change({ phones: false }), "link"),
  );
}
