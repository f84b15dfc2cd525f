// The picker for a game and its house rules, with the list of saved sets of rules.

import { fan } from "../../cards/faces.js";
import { store, update } from "../../store.js";
import { button, captioned, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { choice, entry } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { knownRules } from "./answers.js";
import { loadHouse } from "./late.js";
import { complain } from "./problems.js";
import { forgetRules, saveRules } from "./profile.js";
import { ruleEditor } from "./rule_controls.js";

/** @import {Game} from "../../backend/interface.js" */
/** @import {SavedRules} from "../../protocol.js" */

const COMMON_GAMES = 4;

/** @param {(house: Awaited<ReturnType<typeof loadHouse>>) => unknown} open */
function withHouse(open) {
  const { dialogs } = store;
  return once("house", async () => {
    const house = await loadHouse().catch(() => void toast(t("picker.not_loaded")));
    if (house && store.dialogs === dialogs) await open(house);
  }).catch(complain);
}

/**
 * Makes a game picker. The screen that shows it must call `needRules(current())` in its `prepare`.
 * @param {() => Game} current
 * @param {(chosen: Game) => unknown} choose
 * @param {string} [given] a rule to leave out of the picker, because the screen sets it in another way
 */
export function gamePicker(current, choose, given) {
  const { change, controls, settledInDialog } = ruleEditor(current, choose, knownRules);
  const state = {
    showAll: store.me.menu.games.findIndex(({ game }) => game === current().game) >= COMMON_GAMES,
    /** Deleted sets keep their rows while the picker is open, so that each deletion can be undone. */
    deleted: /** @type {{at: number, saved: SavedRules}[]} */ ([]),
  };
  const use = (/** @type {Game} */ { game, house }) => change(() => ({ game, house }));

  function main() {
    const { showAll } = state;
    const games = store.me.menu.games.slice(0, showAll ? undefined : COMMON_GAMES).map(({ game }) => game);
    const pick = (/** @type {string} */ game) => change(({ game: was, house }) => ({ game, house, was }));
    const ask = () =>
      withHouse(async (house) => (await settledInDialog()) && house.askHowYouPlay(current(), use));
    const words = captioned(t("ask"), t("ask.line"));
    return [
      button([icon("home"), words, icon("forward")], ask, "ask-home.plain"),
      savedRules(),
      choice(t("field.game"), games, current().game, gameLabel, pick, "games"),
      button(
        t(showAll ? "picker.fewer_games" : "picker.more_games"),
        () => update(state, { showAll: !showAll }),
        "link",
      ),
      controls((control) => control.main && control.rule !== given),
    ];
  }

  function savedRules() {
    const all = store.me.settings.saved_rules;
    const listed = [...all];
    for (const { at, saved } of [...state.deleted].sort((a, b) => a.at - b.at))
      if (!all.some(({ name }) => name === saved.name)) listed.splice(at, 0, saved);
    const rows = listed.map((saved, at) => (all.includes(saved) ? savedRow(saved, at) : deletedRow(saved)));
    return rows.length > 0 && h("ul.saved-rules", { "aria-label": t("picker.saved_rules") }, rows);
  }

  /** @param {SavedRules} saved @param {number} at */
  function savedRow(saved, at) {
    const { name = "" } = saved;
    function forget() {
      state.deleted = [...state.deleted.filter((each) => each.saved.name !== name), { at, saved }];
      once(`forget ${name}`, () => forgetRules(name));
    }
    return h(
      "li",
      { key: name },
      button(name, () => use(saved)),
      iconButton("share", t("picker.sheet", { name }), () => withHouse((house) => house.openSheet(saved))),
      h(
        "button.icon-button",
        { type: "button", key: "last", "aria-label": t("picker.forget", { name }), onclick: forget },
        icon("close"),
      ),
    );
  }

  /**
   * Draws the row of a deleted set. Undo has the same key as the delete button, so it keeps the keyboard's
   * focus.
   * @param {SavedRules} saved
   */
  const deletedRow = (saved) =>
    h(
      "li",
      { key: saved.name },
      h("span", { role: "status" }, t("picker.forgotten", { name: saved.name })),
      h(
        "button.plain.button",
        { type: "button", key: "last", onclick: () => saveRules(saved) },
        icon("undo"),
        t("picker.undo"),
      ),
    );

  /** @param {string} typed */
  async function save(typed) {
    const name = typed.trim();
    if (name && (await settledInDialog()) && (await saveRules({ ...current(), name })))
      toast(t("picker.saved", { name }));
  }

  const more = () =>
    h(
      "details",
      {},
      h("summary", {}, t("picker.more")),
      controls((control) => !control.main),
      entry(t("picker.save_as"), t("action.save"), save, { placeholder: t("picker.example") }),
    );

  return { main, more, settledInDialog };
}

/** @param {string} name */
export function gameLabel(name) {
  const game = store.me.menu.games.find(({ game }) => game === name);
  return [
    game && fan(game.deck.replace(/\d+/, ""), game.picture),
    captioned(t(`game.${name}`), t(`game.${name}.line`)),
  ];
}
