// Reading an exported history back in.

import { backend } from "../../backend/index.js";
import { Problem } from "../../backend/problem.js";
import { textOf } from "../../ui/files.js";
import { toast } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { askCoach } from "../shared/coach.js";
import { explain } from "../shared/problems.js";

const FORMAT = 1;
const MOST_BYTES = 100_000_000;

/** @param {File} file */
export async function importFile(file) {
  if (file.size > MOST_BYTES) throw new Problem("too_big");
  const saved = await textOf(file)
    .then(JSON.parse)
    .catch(() => null);
  if (saved?.cinquillo_history > FORMAT) throw new Problem("history_newer");
  if (saved?.cinquillo_history !== FORMAT || !Array.isArray(saved.matches)) throw new Problem("not_history");
  let count = 0;
  for (const [index, match] of saved.matches.entries()) {
    try {
      count += (await askCoach(() => backend.importMatch(match))).added ? 1 : 0;
    } catch (error) {
      return void toast(t("history.import_stopped", { number: index + 1, cause: explain(error) }));
    }
  }
  toast(t("history.imported", { count }));
}
