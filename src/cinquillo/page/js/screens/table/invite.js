// Links to a table: the invitation, which holds no secret, and a player's personal link, which does.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { listOf, t } from "../../ui/words.js";
import { need } from "../shared/answers.js";
import {
  howToJoin,
  linkBox,
  linkTo,
  openLinkDialog,
  qrCode,
  reachableAt,
  shareButton,
} from "../shared/links.js";
import { complain } from "../shared/problems.js";
import { localOnly, sharingButtons } from "../shared/sharing.js";
import { carryOut } from "./commands.js";
import { isOneDevice, isPlaying, myGroup } from "./facts.js";

/** @import {SeatState, State} from "../../protocol.js" */
/** @import {Table} from "./state.js" */

/** @param {string} id */
const invitationTo = (id) => linkTo(`t/${id}`);

/** @param {State} state */
export function needInvitation(state) {
  const url = invitationTo(state.id);
  if (state.code && !isOneDevice(state) && reachableAt())
    need("invitation", url, () => backend.qrCode({ text: url }));
}

/** @param {State} state @param {boolean} [tv] */
export function invitation(state, tv = false) {
  const { id, code } = state;
  const base = reachableAt();
  const spaced = code?.replace(/^(...)/, "$1 ");
  const share = !tv && shareButton(invitationTo(id), t("invite.message", { code: spaced }));
  const how = base && howToJoin(base);
  return h(
    "div.invitation",
    {},
    !tv && myGroup(state) && !isPlaying(state) && callButton(id),
    base ? qrCode(store.answers.invitation?.value) : localOnly(),
    h("div.short-code", {}, h("small", {}, t("invite.code")), h("strong", {}, spaced), share || how),
    !tv && [
      share && how,
      linkBox(invitationTo(id), null),
      sharingButtons(),
      h("a.link.button", { href: `#/t/${id}/tv`, target: "_blank" }, icon("screen"), t("invite.tv")),
    ],
  );
}

/** Draws the button that calls a group's other members to its table. @param {string} id */
function callButton(id) {
  async function call() {
    const called = await backend.callToPlay?.(id);
    if (called) toast(t("invite.called", { names: listOf(called.names) }));
  }
  return button([icon("sound"), t("invite.call")], () => once("call", call).catch(complain), "wide.plain");
}

/** @param {Table} table @param {SeatState} player */
export const openPersonalLink = (table, { id, name }) =>
  openLinkDialog(
    "personal",
    t(table.state.you.shared ? "personal.named" : "personal.text", { name }),
    async () => {
      const { key } = await carryOut(table, { type: "new_link", player: id });
      return `t/${table.id}/key/${key}`;
    },
  );
