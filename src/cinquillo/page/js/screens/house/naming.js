// Names a set of house rules and saves it.

import { store, update } from "../../store.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { t } from "../../ui/words.js";
import { isTooLong, nameField, tooLongNote } from "../shared/player_fields.js";
import { saveRules } from "../shared/profile.js";

/** @import {Game} from "../../backend/interface.js" */

/** @param {Game} rules */
const serialised = ({ game, house }) => JSON.stringify([game, Object.entries(house).sort()]);

/**
 * Normalises a name as the service will when it stores it.
 * @param {string} typed
 */
const normalised = (typed) => typed.normalize().trim().replace(/\s+/g, " ");

/**
 * The name under which exactly these rules are already saved, if they are.
 * @param {Game} rules
 */
export const savedAs = (rules) =>
  store.me.settings.saved_rules.find((saved) => serialised(saved) === serialised(rules))?.name;

/**
 * Whether saving under this name would overwrite a different set of rules.
 * @param {string} name @param {Game} rules
 */
export const replaces = (name, rules) =>
  store.me.settings.saved_rules.some(
    (saved) => saved.name === normalised(name) && serialised(saved) !== serialised(rules),
  );

/** @param {{name: string}} named @param {Game} rules @param {() => unknown} done */
export function rulesNameField(named, rules, done) {
  const props = { dir: "auto", placeholder: t("picker.example") };
  return h(
    "div.naming",
    {},
    nameField(t("sheet.name"), named.name, (name) => update(named, { name }), done, props),
    isTooLong(named.name) && tooLongNote(),
    h("p", { role: "status" }, replaces(named.name, rules) && t("sheet.replaces")),
  );
}

/**
 * Saves the rules under a name and resolves to the saved set. On failure, shows why and resolves to null.
 * @param {string} typed @param {Game} rules
 */
export async function saveAs(typed, { game, house }) {
  const saved = { name: normalised(typed), game, house };
  if (!saved.name) toast(t("sheet.needs_name"));
  return saved.name && (await saveRules(saved)) ? saved : null;
}
