// Choosing a game and its house rules. The server says which choices are valid.

import { backend } from "../../backend/index.js";
import { fan } from "../../cards/faces.js";
import { rankName } from "../../cards/names.js";
import { store, update } from "../../store.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { choice, dropdown, entry, toggle } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { capital, language, t } from "../../ui/words.js";
import { knownRules } from "./answers.js";
import { clipName } from "./player_fields.js";
import { complain } from "./problems.js";
import { remember } from "./profile.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {Control, Explained, RulesState} from "../../protocol.js" */
/** @typedef {string | number | boolean} Value */

const COMMON_GAMES = 4;
const ROUND_NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500];

/** Its screen must ask for `needRules(current())`. @param {() => Game} current @param {(chosen: Game) => unknown} choose */
export function gamePicker(current, choose) {
  const { picker } = store;
  const showAll = store.me.menu.games.findIndex(({ game }) => game === current().game) >= COMMON_GAMES;
  update(picker, { showAll, shown: null });
  let changing = Promise.resolve();

  /** @param {(now: Game) => Game} edit */
  function change(edit) {
    changing = changing
      .then(async () => {
        const shown = await backend.explainRules(edit(current()), language());
        update(picker, { shown });
        await choose({ game: shown.rules.game, house: shown.rules.house });
      })
      .catch((error) => void complain(error));
  }

  /** @param {boolean} main */
  function controls(main) {
    // The last answer stays on show while the next is fetched.
    const shown = knownRules() ?? picker.shown;
    return shown?.controls.filter((each) => each.main === main).map((each) => control(shown, each));
  }

  /** @param {Explained} shown @param {Control} control */
  function control(shown, { rule, control, resets }) {
    const [values, chosen, label] = [shown.choices[rule], shown.values[rule], t(`house.${rule}`)];
    if (!values || chosen === undefined || chosen === null) return null;
    const reset = Object.fromEntries(resets.map((other) => [other, null]));
    const set = (/** @type {Value} */ value) =>
      change(({ game, house }) => ({ game, house: { ...house, ...reset, [rule]: value } }));
    const name = (/** @type {Value} */ value) => valueName(shown.rules, { rule, control }, value);
    if (control === "switch") return toggle(label, chosen === true, set);
    if (control === "segments") return choice(label, values, chosen, name, set);
    // Round numbers first, then every other that is allowed.
    const common = values.length > 30 ? values.filter((value) => ROUND_NUMBERS.includes(Number(value))) : [];
    return dropdown(
      label,
      [...common, ...values.filter((value) => !common.includes(value))],
      chosen,
      name,
      set,
    );
  }

  function main() {
    const { showAll } = picker;
    const games = store.me.menu.games.slice(0, showAll ? undefined : COMMON_GAMES).map(({ game }) => game);
    const pick = (/** @type {string} */ game) =>
      change(({ house }) => ({ game, house: { players: house.players ?? null } }));
    const expand = () => update(picker, { showAll: !showAll });
    return [
      savedRules(change),
      choice(t("field.game"), games, current().game, gameLabel, pick, "games"),
      button(t(showAll ? "picker.fewer_games" : "picker.more_games"), expand, "link"),
      controls(true),
    ];
  }

  const more = () =>
    h(
      "details",
      {},
      h("summary", {}, t("picker.more")),
      controls(false),
      entry(t("picker.save_as"), t("action.save"), (name) => save(name, current()), {
        placeholder: t("picker.example"),
      }),
    );

  return { main, more, settled: () => changing };
}

/** @param {RulesState} rules @param {Pick<Control, "rule" | "control">} control @param {Value} value */
export const valueName = (rules, { rule, control }, value) =>
  store.texts[`house.${rule}.${value}`] ??
  (control === "ranks" ? capital(rankName(rules.family, String(value))) : String(value));

/** @param {string} name */
export function gameLabel(name) {
  const game = store.me.menu.games.find(({ game }) => game === name);
  return [
    game && fan(game.deck.replace(/\d+/, ""), game.picture),
    h("span.game-words", {}, h("strong", {}, t(`game.${name}`)), h("small", {}, t(`game.${name}.line`))),
  ];
}

/** @param {string} typed @param {Game} chosen */
function save(typed, { game, house }) {
  const name = clipName(typed.trim());
  if (!name) return;
  const others = store.me.settings.saved_rules.filter((saved) => saved.name !== name);
  if (others.length >= store.me.menu.max_saved_rules)
    return toast(t("picker.too_many", { limit: others.length }));
  remember({ saved_rules: [...others, { name, game, house }] });
  toast(t("picker.saved", { name }));
}

/** @param {(edit: () => Game) => void} change */
function savedRules(change) {
  const all = store.me.settings.saved_rules;
  const items = all.map((saved) =>
    h(
      "li",
      { key: saved.name },
      button(saved.name, () => change(() => saved)),
      iconButton("close", t("picker.forget", { name: saved.name }), () =>
        remember({ saved_rules: all.filter((other) => other !== saved) }),
      ),
    ),
  );
  return all.length > 0 && h("ul.saved-rules", { "aria-label": t("picker.saved_rules") }, items);
}
