// A tournament's code, link and QR code.

import { store } from "../../store.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { howToJoin, linkBox, linkTo, qrCode, reachableAt } from "../shared/links.js";
import { localOnly, sharingButtons } from "../shared/sharing.js";

/** @import {TournamentState} from "../../protocol.js" */

/** @param {string} id */
export const invitationTo = (id) => linkTo(`tournament/${id}`);

/** @param {TournamentState} state */
export function invitation({ id, code }, withLink = true) {
  const base = reachableAt();
  return h(
    "div.invitation",
    {},
    base ? qrCode(store.answers.invitation?.value) : localOnly(),
    h(
      "div.short-code",
      {},
      h("small", {}, t("tournament.code")),
      h("strong", {}, code?.replace(/^(....)/, "$1 ")),
      base && howToJoin(base),
    ),
    withLink && [linkBox(invitationTo(id)), sharingButtons()],
  );
}
