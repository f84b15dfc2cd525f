// Changing house rules. The service says which choices are valid, and drops what no longer fits.

import { backend } from "../../backend/index.js";
import { cardName, rankName } from "../../cards/names.js";
import { store, update } from "../../store.js";
import { choice, dropdown, stepper, toggle } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { capital, language, listOf, t } from "../../ui/words.js";
import { complain } from "./problems.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {Control, Explained, RulesState} from "../../protocol.js" */
/** @typedef {string | number | boolean} Value */

/**
 * @param {() => Game} current
 * @param {(chosen: Game) => unknown} choose
 * @param {() => Explained | undefined} [known] returns the explanation of `current()` that the screen has already fetched, if any
 */
export function ruleEditor(current, choose, known) {
  const state = {
    latest: /** @type {Explained | undefined} */ (undefined),
    /**
     * Values sent but not yet confirmed. The controls show these, so that each quick tap on a stepper counts.
     */
    asked: /** @type {Game["house"]} */ ({}),
  };
  let changing = Promise.resolve();
  // The last answer stays on show while the next is fetched.
  const shown = () => known?.() ?? state.latest;

  /** @param {(now: Game) => Game & {was?: string}} edit */
  function change(edit) {
    const mine = changing
      .then(async () => {
        const { game, house } = current();
        const wanted = edit({ game, house });
        const latest = await backend.explainRules({
          game: wanted.game,
          house: wanted.house,
          was: wanted.was,
          lang: language(),
        });
        tellDropped(wanted, latest);
        update(state, { latest });
        await choose({ game: latest.rules.game, house: latest.rules.house });
      })
      .catch((error) => void complain(error))
      .then(() => void (changing === mine && update(state, { asked: {} })));
    changing = mine;
  }

  /** @param {Game["house"]} changes */
  function set(changes) {
    update(state.asked, changes);
    change(({ game, house }) => ({ game, house: { ...house, ...changes } }));
  }

  /** @param {Explained} shown @param {Control} control */
  function field({ rules, choices, values }, control) {
    const { rule, resets } = control;
    const [options = [], label] = [choices[rule], t(`house.${rule}`)];
    const value = state.asked[rule] ?? values[rule] ?? null;
    const pick = (/** @type {Value | null} */ value) =>
      set({ ...Object.fromEntries(resets.map((other) => [other, null])), [rule]: value });
    const name = (/** @type {Value | null} */ value) => valueName(rules, control, value ?? "");
    if (control.control === "switch") return toggle(label, value === true, pick);
    if (control.control === "segments") return choice(label, options, value, name, pick);
    if (control.control !== "stepper") return dropdown(label, options, value, name, pick);
    const range = { low: Number(options[0]), high: Number(options.at(-1)) };
    return [
      control.optional &&
        toggle(t(`house.${rule}.set`), value !== null, (on) => pick(on ? (values.players ?? null) : null)),
      value !== null && stepper(label, Number(value), range, pick),
    ];
  }

  /** @param {(control: Control) => boolean} wanted @param {Partial<Control>} [instead] */
  function controls(wanted, instead) {
    const explained = shown();
    return explained?.controls.filter(wanted).map((each) => field(explained, { ...each, ...instead }));
  }

  /**
   * Waits for pending changes, then resolves to whether the dialog is still open. If the player closed it
   * meanwhile, the caller should drop its next step.
   */
  async function settledInDialog() {
    const dialog = store.dialogs.at(-1);
    await changing;
    return store.dialogs.some((each) => each === dialog);
  }

  return { shown, change, set, controls, settled: () => changing, settledInDialog };
}

/** @param {Game} wanted @param {Explained} explained */
function tellDropped({ house }, { values }) {
  const dropped = Object.entries(house).flatMap(([rule, value]) =>
    rule !== "players" && value !== null && values[rule] !== value ? `“${t(`house.${rule}`)}”` : [],
  );
  if (dropped.length > 0) toast(t("picker.dropped", { rules: listOf(dropped), count: dropped.length }));
}

/** @param {RulesState} rules @param {Control} control @param {Value} value */
function valueName({ family }, { rule, control }, value) {
  const own = store.texts[`house.${rule}.${value}`];
  if (own) return own;
  return capital(
    control === "cards"
      ? cardName(family, `${value}`)
      : control === "ranks"
        ? rankName(family, `${value}`)
        : `${value}`,
  );
}

/**
 * A rule and its value in words, such as "Play to: 50".
 * @param {RulesState} rules @param {Control} control @param {Value} value
 */
export function ruleLabel(rules, control, value) {
  const label = t(`house.${control.rule}`);
  return value === true ? label : `${label}: ${valueName(rules, control, value)}`;
}
