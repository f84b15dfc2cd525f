// The dialogs that share a group's links. With an invitation you ask to be let in, unless it is a keeper's and
// less than a day old. With a personal link you enter as one member.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { t } from "../../ui/words.js";
import { openLinkDialog } from "../shared/links.js";
import { meIn, send } from "./visit.js";

/** @import {MemberState} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

/** @param {Open} visit */
export function openInvitation(visit) {
  const { id, name, invitation } = visit.group;
  if (!meIn(visit.group).keeper)
    return openLinkDialog(
      "group.invite",
      t("group.invite.text", { name }),
      async () => `g/${id}/${invitation}`,
    );
  return openLinkDialog("group.invite", t("group.invite.straight", { name }), async () => {
    const group = await backend.groupCommand(id, { type: "day_pass" });
    return `g/${id}/${group.invitation}/${group.day_pass}`;
  });
}

/**
 * Makes a link for a member who has no device, and shows it. A member's own link is with their devices.
 * @param {Open} visit @param {MemberState} member
 */
export function openPersonalLink(visit, { id, name }) {
  if (id === visit.group.me) location.hash = "#/you";
  else
    openLinkDialog("group.personal", t("group.personal.theirs", { name }), async () => {
      const key = (await send(visit, { type: "personal_link", member: id }))?.personal_key;
      // `send` has already shown the error. Throwing "stale" gives up without showing a second one.
      if (!key) throw new Problem("stale");
      return `g/${visit.id}/${key}`;
    });
}
