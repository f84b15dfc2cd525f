// The two things that make another device yours: a brief code, and the personal link.

import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { closeDialogs, confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { liveLink, openLinkDialog, qrCode, reachableAt } from "../shared/links.js";
import { complain } from "../shared/problems.js";
import { localOnly } from "../shared/sharing.js";
import { loadYou, server } from "./parts.js";

/** @import {Known} from "./parts.js" */

const POLL_MS = 2000;

/** @param {Known} state */
export function openPersonalLink(state) {
  const make = () =>
    openLinkDialog("group.personal", t("group.personal.mine"), async () => {
      const { key } = await server.newLink();
      loadYou(state);
      return `you/${key}`;
    });
  if (state.you?.has_link) confirmFirst("group.personal.new", t("group.personal.new.sure"), make);
  else make();
}

/** @param {Known} state */
export const openCode = (state) =>
  once("code", async () => {
    const [{ code, seconds }] = await Promise.all([server.newDeviceCode(), loadYou(state)]);
    if (!isShown(state)) return;
    const [before, until] = [state.you?.other_devices ?? 0, Date.now() + 1000 * seconds];
    const link = liveLink(`you/${code}`);
    await link.refresh();
    const again = () => [closeDialogs(), openCode(state)];
    const lapsed = () => [h("p", {}, t("you.code.lapsed")), button(t("you.code.new"), again, "primary")];
    const body = () => (Date.now() > until ? lapsed() : codeCard(code, seconds, link.qr));
    openDialog("you.add", body, undefined, link.refresh);
    watchCode(state, before, () => store.dialogs.some((dialog) => dialog.body === body));
  }).catch(complain);

/** @param {string} code @param {number} seconds @param {{rows: string[]} | null} [qr] */
const codeCard = (code, seconds, qr) =>
  h(
    "div.device-code",
    {},
    reachableAt() ? [h("p", {}, t("you.code.scan")), qrCode(qr ?? undefined)] : localOnly(),
    h("p", {}, t("you.code.type", { back: t("you.back") })),
    h("strong", {}, code.replace(/\d{4}(?=\d)/g, "$& ")),
    h("p.aside", {}, t("you.code.secret", { minutes: seconds / 60 })),
  );

/**
 * Tells the player when the code has been used.
 * @param {Known} state @param {number} before how many other devices there were @param {() => boolean} isOpen
 */
async function watchCode(state, before, isOpen) {
  while (isOpen()) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    await loadYou(state);
    if ((state.you?.other_devices ?? 0) > before) {
      if (isOpen()) closeDialogs();
      toast(t("you.code.used"));
      return;
    }
  }
}
