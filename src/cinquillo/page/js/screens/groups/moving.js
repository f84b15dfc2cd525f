// Moves a group that is stored on this device to the server, where the others can join it.

import { backend } from "../../backend/index.js";
import { store } from "../../store.js";
import { replacePlace } from "../../ui/back.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { connectionNote, onDevice } from "../shared/engine.js";
import { complain } from "../shared/problems.js";
import { loadProfile } from "../shared/profile.js";
import { importAs, importReport } from "./importing.js";

/** @import {Open} from "./visit.js" */

/**
 * The group is deleted here only once the server has taken all of it. Importing it again adds nothing twice,
 * so a move that was cut short can simply be repeated.
 * @param {Open} visit
 */
const move = (visit) =>
  once("move", async () => {
    const saved = JSON.parse(await (await backend.exportGroup(visit.id)).text());
    const report = await importAs(visit, saved, visit.group.me);
    if (!report || report.failure || report.refused.length > 0) return;
    const stayed = isShown(visit);
    if (stayed) replacePlace(`#/g/${report.id}`);
    await backend.deleteGroup(visit.id);
    toast(t("group.moved"));
    await loadProfile();
  }).catch(complain);

/** Moves a group that was just made of a table on this device, if the server is within reach. @param {Open} visit */
export function moveIfNew(visit) {
  if (!visit.moves) return;
  visit.moves = false;
  if (backend.server && onDevice(visit.id) && store.app?.connected) move(visit);
}

/** @param {Open} visit */
export function moveOffer(visit) {
  if (!(backend.server && onDevice(visit.id))) return null;
  const { importing } = visit;
  return [
    importing && importReport(importing),
    importing?.over !== false &&
      h(
        "section.paper.advice",
        { key: "move" },
        icon("phone"),
        h("p", {}, t("group.move.why")),
        // An export has no tables, so the result of a match that is under way would be lost to the group.
        visit.group.tables.some(({ playing }) => playing)
          ? h("p", {}, t("group.move.later"))
          : connectionNote() || button(t("group.move"), () => move(visit), "primary"),
      ),
  ];
}
