// A group's settings dialog: its name, rules and season, and the menu to export it, leave it or delete it.

import { backend } from "../../backend/index.js";
import { replacePlace } from "../../ui/back.js";
import { doneButton, menuItem } from "../../ui/buttons.js";
import { confirmFirst, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dropdown, entry } from "../../ui/fields.js";
import { download } from "../../ui/files.js";
import { toast } from "../../ui/messages.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { capital, dateIn, t } from "../../ui/words.js";
import { today } from "../shared/days.js";
import { onDevice } from "../shared/engine.js";
import { gamePicker } from "../shared/picker.js";
import { complain } from "../shared/problems.js";
import { openInvitation } from "./links.js";
import { meIn, send } from "./visit.js";
import { zoneField } from "./zones.js";

/** @import {GroupState} from "../../protocol.js" */
/** @import {Open} from "./visit.js" */

const MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);

/** @param {Open} visit */
export function openGroupRules(visit) {
  const { group } = visit;
  const picker = gamePicker(
    () => visit.group ?? group,
    ({ game, house }) => send(visit, { type: "set_group", game, house }),
  );
  openDialog("group.change_rules", () => [picker.main(), picker.more()], doneButton);
}

/** @param {Open} visit */
export const openGroupSettings = (visit) =>
  openDialog(
    "group.settings",
    () => visit.group && [meIn(visit.group).keeper && keeperFields(visit), menu(visit)],
  );

/** @param {Open} visit */
function keeperFields(visit) {
  const rename = async (/** @type {string} */ name) =>
    (await send(visit, { type: "set_group", name })) && toast(t("group.renamed"));
  const monthName = (/** @type {number} */ month) => capital(dateIn(new Date(2001, month - 1, 15), "month"));
  return [
    entry(t("group.its_name"), t("group.save"), rename, { value: visit.group.name }),
    dropdown(t("group.season_starts"), MONTHS, visit.group.season_month, monthName, (season_month) =>
      send(visit, { type: "set_group", season_month }),
    ),
    zoneField(visit.group, (zone) => send(visit, { type: "set_group", zone })),
  ];
}

const home = () => replacePlace("#/");

/** @param {GroupState} group */
export const confirmLeaving = (group) =>
  confirmFirst("group.leave", t("group.leave.sure", group), () =>
    backend.leaveGroup?.(group.id).then(home, complain),
  );

/** @param {Open} visit */
function menu(visit) {
  const { group } = visit;
  const { keeper } = meIn(group);
  /** @param {string} picture @param {string} key @param {() => Promise<unknown>} act */
  const confirmedItem = (picture, key, act) =>
    menuItem(picture, key, () => confirmFirst(key, t(`${key}.sure`, group), () => act().catch(complain)));
  async function changeLink() {
    if (await send(visit, { type: "new_invitation" })) openInvitation(visit);
  }
  return h(
    "div.menu",
    {},
    menuItem("down", "group.export", () => exportGroup(group, "json")),
    menuItem("sheet", "group.export.csv", () => exportGroup(group, "xlsx")),
    h("a.item.button", { href: "#/g" }, icon("people"), t("group.others")),
    h("hr"),
    !onDevice(group.id) && [
      group.has_earlier_device && h("p.small-print", {}, t("group.earlier_device")),
      h("a.item.button", { href: "#/you" }, icon("lock"), t("you.title")),
      keeper && confirmedItem("link", "group.new_link", changeLink),
      menuItem("leave", "group.leave", () => confirmLeaving(group)),
    ],
    keeper && confirmedItem("warning", "group.delete", () => backend.deleteGroup(group.id).then(home)),
  );
}

/** @param {GroupState} group @param {"json" | "xlsx"} format */
const exportGroup = ({ id, name }, format) =>
  once("export", async () => {
    const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
    download(
      `${["cinquillo", ...words, today()].join("-")}.${format}`,
      await backend.exportGroup(id, { format }),
    );
  }).catch(complain);
