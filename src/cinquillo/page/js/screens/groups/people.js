// A group's People tab: lists the members, and adds, renames, merges, separates or removes them.

import { update } from "../../store.js";
import { button, menuItem } from "../../ui/buttons.js";
import { closeDialogs, confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { isShown } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { locale, t } from "../../ui/words.js";
import { addingForm } from "../shared/adding.js";
import { onDevice } from "../shared/engine.js";
import { guestFields } from "../shared/player_fields.js";
import { forLater, isCutOff } from "./cut_off.js";
import { openInvitation, openPersonalLink } from "./links.js";
import { carryOut, meIn, memberOf, membersOf, portrait, send, who } from "./visit.js";

/** @import {GroupCommand, GroupState, MemberState, MergeState} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

/** @param {GroupState} group */
export const byName = (group) => membersOf(group).sort((a, b) => a.name.localeCompare(b.name, locale()));

/** @param {Open} visit */
export function peopleTab(visit) {
  const { group } = visit;
  const tags = (/** @type {MemberState} */ { id, keeper, has_device }) =>
    [
      id === group.me && "you",
      keeper && "group.keeper",
      !has_device && !onDevice(visit.id) && "group.no_device",
    ]
      .flatMap((key) => (key ? [t(key)] : []))
      .join(" · ");
  const members = h(
    "section.paper",
    {},
    h("h2", {}, t("group.members", { count: membersOf(group).length })),
    h(
      "div.people",
      {},
      byName(group).map((member) =>
        h(
          "button.plain.button",
          {
            type: "button",
            key: member.id,
            disabled: isCutOff(group),
            onclick: () => openMember(visit, member.id),
          },
          avatar(member.avatar),
          who(member, tags(member)),
        ),
      ),
    ),
    isCutOff(group) ? h("div.button-row", {}, forLater(t("group.add"))) : waysToGrow(visit),
    needsSecondKeeper(visit) && h("p.small-print", {}, t("group.second_keeper")),
  );
  return [members, !isCutOff(group) && meIn(group).keeper && group.merges.length > 0 && merges(visit)];
}

/** Whether this member is the only keeper with a device, and could name another. @param {Open} visit */
function needsSecondKeeper({ id, group }) {
  if (onDevice(id) || isCutOff(group) || !meIn(group).keeper) return false;
  const others = membersOf(group).filter((member) => member.has_device && member.id !== group.me);
  return others.length > 0 && !others.some(({ keeper }) => keeper);
}

/** Lists the merges that a keeper can undo. @param {Open} visit */
function merges(visit) {
  /** @param {MergeState} merge */
  function row(merge) {
    const { member, name } = merge;
    const other = memberOf(visit.group, merge.into)?.name ?? "";
    const separate = () =>
      confirmSending(visit, "group.unmerge", { name, other }, { type: "undo_merge", member });
    return h(
      "li",
      { key: member },
      h("span.huddle", {}, avatar(merge.avatar)),
      who(merge, t("group.merges.into", { name: other })),
      button(t("group.unmerge"), separate),
    );
  }
  return h(
    "section.paper",
    { key: "merges" },
    h("h2", {}, t("group.merges")),
    h("ul.roster.going", {}, visit.group.merges.map(row)),
  );
}

/** @param {Open} visit */
export const waysToGrow = (visit) =>
  h(
    "div.button-row",
    {},
    !onDevice(visit.id) && button([icon("share"), t("group.invite")], () => openInvitation(visit), "share"),
    button([icon("plus"), t("group.add")], () => openAddMember(visit)),
  );

/** @param {Open} visit */
function openAddMember(visit) {
  const { fields, addButton } = addingForm({
    add: (guest) => carryOut(visit, { type: "add_member", ...guest }),
    taken: () => (visit.group ? membersOf(visit.group) : []).map((member) => member.avatar),
    done: () => isShown(visit) && closeDialogs(),
  });
  openDialog("group.add", () => [h("p", {}, t("group.add.text")), fields()], addButton);
}

/** @param {Open} visit @param {MemberState} member */
function openRename(visit, member) {
  const guest = { name: member.name, avatar: member.avatar };
  const done = async () =>
    (await send(visit, { type: "edit_member", member: member.id, ...guest })) && closeDialogs();
  openDialog(
    "group.rename",
    () => guestFields(guest, (changes) => update(guest, changes), done, undefined, true),
    () => button(t("group.save"), done, "primary"),
  );
}

/** @param {Open} visit @param {string} id */
function openMember(visit, id) {
  openDialog("group.member", () => {
    const member = visit.group && memberOf(visit.group, id);
    return (
      member && [
        h("div.sitter", {}, portrait(member), who(member)),
        h("div.menu", {}, actions(visit, member)),
      ]
    );
  });
}

/** @param {Open} visit @param {MemberState} member */
function actions(visit, member) {
  const me = meIn(visit.group);
  const mine = member.id === me.id;
  const role = member.keeper ? "unmake_keeper" : "make_keeper";
  const mayLink = !onDevice(visit.id) && (mine || (!member.has_device && (me.keeper || !member.keeper)));
  return [
    (mine || me.keeper) && menuItem("sliders", "group.rename", () => openRename(visit, member)),
    mayLink && menuItem("link", "group.personal", () => openPersonalLink(visit, member)),
    me.keeper &&
      !onDevice(visit.id) &&
      menuItem("crown", `group.${role}`, () => send(visit, { type: role, member: member.id })),
    me.keeper &&
      membersOf(visit.group).length > 1 &&
      menuItem("people", "group.merge", () => openMerge(visit, member)),
    me.keeper &&
      !mine &&
      member.has_device &&
      menuItem("lock", "group.shut_out", () =>
        confirmSending(visit, "group.shut_out", member, { type: "shut_out", member: member.id }),
      ),
    me.keeper &&
      !mine &&
      menuItem("close", "group.remove", () =>
        confirmSending(visit, "group.remove", member, { type: "remove_member", member: member.id }),
      ),
    !me.keeper && !mine && h("p.small-print", {}, t("group.keepers_can")),
  ];
}

/** @param {Open} visit @param {string} key @param {object} params @param {GroupCommand} command */
const confirmSending = (visit, key, params, command) =>
  confirmFirst(
    key,
    t(`${key}.sure`, { ...params }),
    async () => (await send(visit, command)) && closeDialogs(),
  );

/** @param {Open} visit @param {MemberState} gone */
function openMerge(visit, gone) {
  const others = byName(visit.group).filter(({ id }) => id !== gone.id);
  const choose = (/** @type {MemberState} */ kept) => () =>
    confirmSending(
      visit,
      "group.merge",
      { name: gone.name, other: kept.name },
      { type: "merge_members", member: gone.id, into: kept.id },
    );
  openDialog("group.merge", () => [
    h("p", {}, t("group.merge.text", gone)),
    h(
      "div.menu",
      {},
      others.map((kept) => button([avatar(kept.avatar), who(kept)], choose(kept), "item")),
    ),
  ]);
}
