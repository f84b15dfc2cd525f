// Imports a group from the file that exporting it wrote.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { isShown } from "../../ui/page.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { causeOf, importList, newReport, reportHeading } from "../shared/batches.js";
import { takeOpened } from "../shared/opening_files.js";
import { explain } from "../shared/problems.js";
import { loadProfileQuietly } from "../shared/profile.js";
import { who } from "./visit.js";

/** @import {KeptGroup} from "../../protocol.js" */
/** @typedef {import("../shared/batches.js").Progress & {id: string, sizes: number[]}} GroupReport */
/** @typedef {{group: KeptGroup} & Partial<Record<(typeof PARTS)[number], unknown[]>>} Saved */

const PARTS = /** @type {const} */ (["results", "pads", "tournaments", "league"]);
const BATCH_SIZE = 500;
const REFUSALS_LISTED = 20;

/**
 * Imports the group that has been opened from a file, on this screen or another, if there is one.
 * @param {{importing: GroupReport | null}} state
 */
export function importOpened(state) {
  const saved = takeOpened("group");
  if (saved) importAs(state, saved, null);
}

/** @param {{importing: GroupReport | null}} state @param {Saved} saved @param {string | null} me */
export async function importAs(state, saved, me) {
  const begun = await backend.importGroup({ group: saved.group, me }).catch((error) => {
    const problem = asProblem(error);
    if (problem.code === "who_imports") askWho(saved.group, (id) => importAs(state, saved, id));
    else toast(`${t("import.stopped")}. ${causeOf(problem)}`);
  });
  if (!begun) return null;
  const sizes = PARTS.map((part) => saved[part]?.length ?? 0);
  const report = { ...newReport(), id: begun.id, sizes, total: sizes.reduce((sum, size) => sum + size) };
  update(state, { importing: report });
  try {
    for (const part of PARTS)
      await importList(
        report,
        saved[part] ?? [],
        (items) => backend.importPart(begun.id, { part, items }),
        BATCH_SIZE,
      );
  } catch (failure) {
    update(report, { failure });
  }
  update(report, { over: true });
  if (isShown(state)) scrollTo(0, 0);
  loadProfileQuietly();
  return report;
}

/** @param {KeptGroup} group @param {(id: string) => unknown} choose */
const askWho = ({ members }, choose) =>
  openDialog("groups.import.who", (close) =>
    h(
      "div.people",
      {},
      members
        .filter(({ removed }) => !removed)
        .map(({ id, name = "", avatar: face = "fox" }) =>
          button([avatar(face), who({ name })], () => [close(), choose(id)]),
        ),
    ),
  );

/**
 * Describes one refused item. The report numbers items across all of the file's lists, so the number is
 * converted to a position in the item's own list.
 * @param {number[]} sizes @param {GroupReport["refused"][number]} refusal
 */
function refusalLine(sizes, { index, error }) {
  let [part, number] = [0, index + 1];
  while (number > (sizes[part] ?? number)) number -= sizes[part++] ?? 0;
  return h("li", {}, t(`groups.import.refused.${PARTS[part]}`, { number, cause: causeOf(error) }));
}

/** @param {GroupReport} report */
export function importReport(report) {
  const { id, sizes, total, done, added, updated, known, refused, failure, over } = report;
  return h(
    "section.paper.form",
    { key: "import" },
    reportHeading(report),
    !over && h("progress", { max: total, value: done, "aria-label": t("import.busy") }),
    failure !== null && h("p", { role: "alert" }, explain(failure), " ", t("groups.import.again")),
    over && [
      h("p", {}, t("groups.import.counts", { added, updated, known, refused: refused.length })),
      refused.length > 0 &&
        h(
          "ul.small-print",
          {},
          refused.slice(0, REFUSALS_LISTED).map((refusal) => refusalLine(sizes, refusal)),
          refused.length > REFUSALS_LISTED &&
            h("li", {}, t("import.more", { count: refused.length - REFUSALS_LISTED })),
        ),
      h("a.wide.primary.button", { href: `#/g/${id}` }, t("groups.import.go")),
    ],
  );
}
