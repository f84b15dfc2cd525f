// A group's time zone, by whose calendar its seasons turn.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { dropdown } from "../../ui/fields.js";
import { t } from "../../ui/words.js";

/** @import {GroupState} from "../../protocol.js" */

/** The IANA name of this device's time zone. */
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * Founds a group in this device's zone. A device that cannot name its zone reports "Etc/Unknown", and founds
 * the group with none.
 * @param {(zone: string | null) => Promise<GroupState>} found
 */
export const inOwnZone = (found) =>
  found(ownZone()).catch((error) =>
    asProblem(error).code === "no_such_zone" ? found(null) : Promise.reject(error),
  );

/**
 * Gives this device's zone to a group that has none. If that fails the group stays in UTC, as its settings
 * show, and a keeper's next visit tries again.
 * @param {GroupState} group
 */
export function supplyZone({ id, zone, me, members }) {
  if (!zone && members.some((member) => member.id === me && member.keeper))
    backend.groupCommand(id, { type: "set_group", zone: ownZone() }).catch(() => {});
}

/** @param {GroupState} group @param {(zone: string) => unknown} choose */
export function zoneField(group, choose) {
  const chosen = group.zone ?? "UTC";
  const zones = [...new Set([chosen, ownZone(), "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return dropdown(t("group.zone"), zones, chosen, (zone) => zone.replaceAll("_", " "), choose);
}
