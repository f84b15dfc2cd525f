// A group's link, which leads to its door, and a personal one, which opens it.

import { Problem } from "../../backend/problem.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { t } from "../../ui/words.js";
import { openLinkDialog } from "../shared/links.js";
import { send } from "./visit.js";

/** @import {GroupState, MemberState} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

/** @param {GroupState} group */
export const openInvitation = ({ id, name, invitation }) =>
  openLinkDialog("group.invite", t("group.invite.text", { name }), async () => `g/${id}/${invitation}`);

/** Only its hash is kept, so it can be made anew but never shown again. @param {Open} visit @param {MemberState} member */
export function openPersonalLink(visit, { id, name }) {
  const mine = id === visit.group.me;
  const make = () =>
    openLinkDialog(
      "group.personal",
      t(mine ? "group.personal.mine" : "group.personal.theirs", { name }),
      async () => {
        const key = (await send(visit, { type: "personal_link", member: id }))?.personal_key;
        if (!key) throw new Problem("stale"); // `send` has said why, and a stale problem is not shown
        return `g/${visit.id}/${key}`;
      },
    );
  if (mine && visit.group.has_link) confirmFirst("group.personal.new", t("group.personal.new.sure"), make);
  else make();
}
