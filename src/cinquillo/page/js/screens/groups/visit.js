// The state of a group's page, and the functions that keep it current and send commands to the group.

import { backend } from "../../backend/index.js";
import { update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { follow } from "../shared/following.js";
import { complain } from "../shared/problems.js";
import { isCutOff } from "./cut_off.js";
import { supplyZone } from "./zones.js";

/** @import {GroupPage} from "../../backend/interface.js" */
/** @import {GroupCommand, GroupState, MemberState} from "../../protocol.js" */

/**
 * @typedef {object} Visit
 * @property {string} id
 * @property {string} tab
 * @property {GroupPage | null} group
 * @property {boolean | null} hadRivals whether several members had devices when the page opened. It decides the order of the cards, so it is not updated while the page is shown
 * @property {boolean} founding whether the group has had only one member during this visit, in which case the page keeps offering to add more
 * @property {boolean} counts whether the group gets the result of the next table or pad. Every visit starts with yes
 * @property {boolean} moves whether to move the group from this device to the server without asking
 * @property {unknown} problem the error that keeps the group from being shown
 * @property {number} pushes how many states have been pushed. A state pushed during a command may be newer than the command's answer
 * @property {number | "all" | null} season
 * @property {number} page the page of results being shown, from 1
 * @property {Record<string, any>} kept the last standings and results, shown until newer ones come
 * @property {import("./importing.js").GroupReport | null} importing how moving the group to the server is going
 */
/** @typedef {Visit & {group: GroupPage}} Open */

/** @param {Visit} visit @param {AbortSignal} leaving */
export function followGroup(visit, leaving) {
  follow(
    "group",
    visit.id,
    leaving,
    (group) => {
      if (visit.pushes === 0 && !isCutOff(group)) supplyZone(group);
      const founding = visit.founding || membersOf(group).length === 1;
      const hadRivals = visit.hadRivals ?? membersOf(group).filter((each) => each.has_device).length > 1;
      update(visit, { group, founding, hadRivals, problem: null, pushes: visit.pushes + 1 });
    },
    (problem, fatal) => (fatal || !visit.group) && update(visit, { group: null, problem }),
  );
}

/**
 * Sends a command and resolves to the group's new state. The promise rejects if the command is refused.
 * @param {Visit} visit @param {GroupCommand} command
 */
export const carryOut = (visit, command) =>
  once(JSON.stringify(command), async () => {
    const { pushes } = visit;
    const group = await backend.groupCommand(visit.id, command);
    if (pushes === visit.pushes) update(visit, { group });
    return group;
  });

/**
 * Like `carryOut`, but a refusal is shown, and resolves to null.
 * @param {Visit} visit @param {GroupCommand} command
 */
export const send = async (visit, command) => (await carryOut(visit, command).catch(complain)) ?? null;

/** @param {GroupState} group */
export const membersOf = ({ members }) => members.filter(({ removed }) => !removed);

/**
 * Finds a member by id. The id of a member who was merged into another finds that other member.
 * @param {GroupState} group @param {string | null} id
 */
export const memberOf = ({ members, merged }, id) =>
  members.find((member) => member.id === (merged[id ?? ""] ?? id));

/** @param {GroupState} group */
export const meIn = (group) => /** @type {MemberState} */ (memberOf(group, group.me));

/** @param {{avatar: string}} someone */
export const portrait = (someone) => h("span.portrait", {}, avatar(someone.avatar));

/** @param {{name: string}} someone @param {import("../../ui/dom.js").Child} [detail] */
export const who = ({ name }, detail) => h("span.who", {}, h("bdi", {}, name), h("small", {}, detail));
