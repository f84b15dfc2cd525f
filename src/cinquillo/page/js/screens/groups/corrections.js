// Shows who corrected a result, how and when, and lets a keeper undo each correction.

import { button } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t, when } from "../../ui/words.js";
import { finishers } from "./finishers.js";
import { meIn, memberOf, send, who } from "./visit.js";

/** @import {Correction, GroupResult, GroupState, Results} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

/** @param {GroupResult} result */
const inForce = ({ corrections }) => corrections.filter(({ undone }) => !undone).at(-1);

/** @param {GroupState} group @param {string | null} id */
const keeper = (group, id) => ({ name: memberOf(group, id)?.name ?? t("group.changes.someone") });

/** @param {GroupState} group @param {Correction} correction */
const byWhom = (group, correction) =>
  t(correction.void ? "group.changes.voided" : "group.changes.corrected", keeper(group, correction.by));

/** Release 1.1 kept neither who made a correction nor when. @param {Correction} correction */
const madeAt = ({ by, made_ms }) => by && when(made_ms, "numeric");

/** @param {GroupState} group @param {GroupResult} result */
export function latestCorrection(group, result) {
  const latest = inForce(result);
  return latest ? byWhom(group, latest) : t("group.changes.all_undone");
}

/** @param {Open} visit @param {string} id the result's */
export function openCorrections(visit, id) {
  openDialog("group.changes", () => {
    /** @type {Results | undefined} */
    const shown = visit.kept.results;
    const result = visit.group && shown?.results.find((each) => each.id === id);
    return result && h("ol.corrections", {}, versions(visit, result));
  });
}

/** Draws each correction, latest first, and then the match as it was played. @param {Open} visit @param {GroupResult} result */
function versions(visit, result) {
  const { group } = visit;
  const [latest, played] = [inForce(result), result.as_played];
  const stands = h("strong", {}, icon("check"), t("group.changes.stands"));
  /** @param {Correction} correction */
  function corrected(correction) {
    const { id, undone, undone_by } = correction;
    const earlier = result.corrections.slice(0, result.corrections.indexOf(correction)).reverse();
    const seats = correction.seats ?? earlier.find((each) => each.seats && !each.undone)?.seats;
    const undo = () => send(visit, { type: "undo_correction", result: result.id, correction: id });
    return h(
      "li",
      { key: id, ".stands": correction === latest },
      correction === latest && stands,
      who({ name: byWhom(group, correction) }, madeAt(correction)),
      finishers(group, seats ?? (played ?? result).seats, correction.void || undone),
      undone
        ? h("small", {}, t("group.changes.undone", keeper(group, undone_by)))
        : meIn(group).keeper &&
            button([icon("undo"), t("group.changes.undo")], () =>
              confirmFirst("group.changes.undo", t("group.changes.undo.sure"), undo),
            ),
    );
  }
  return [
    [...result.corrections].reverse().map(corrected),
    played &&
      h(
        "li",
        { key: "played", ".stands": !latest },
        !latest && stands,
        who({ name: t("group.changes.played") }, when(result.played_ms, "numeric")),
        finishers(group, played.seats, played.void),
      ),
  ];
}
