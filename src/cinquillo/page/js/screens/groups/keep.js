// Keeps the people at a table as a group. This module is loaded when someone asks for that.

import { backend } from "../../backend/index.js";
import { isShown } from "../../ui/page.js";
import { expectNewScreen } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { dismissTable } from "../shared/profile.js";
import { inOwnZone } from "./zones.js";

/** @import {Table} from "../table/state.js" */

/** @param {Table} table */
export async function keepAsGroup(table) {
  const { id, seats, host, one_device } = table.state;
  const name = t("group.keep.name", { name: seats.find((seat) => seat?.id === host)?.name });
  const group = await inOwnZone((zone) => backend.keepAsGroup(id, { name, zone }));
  // A table for several devices is now the group's, and everyone at it hears of that by its next state.
  if (!one_device || !isShown(table)) return;
  // A table on one device cannot become the group's. It is put away, so that no rematch misses the standings.
  expectNewScreen();
  location.replace(`#/g/${group.id}/move`);
  await new Promise((arrived) => addEventListener("hashchange", arrived, { once: true }));
  await dismissTable(id);
}
