// The form that sets up a new tournament.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { button, captioned } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { choice, dropdown, stepper, toggle } from "../../ui/fields.js";
import { pageHead } from "../../ui/page.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { chooseStep, stepRow } from "../shared/child_steps.js";
import { onDevice } from "../shared/engine.js";
import { goToTable } from "../shared/opening.js";
import { nameField } from "../shared/player_fields.js";
import { explain } from "../shared/problems.js";
import { newOnce } from "../shared/request_names.js";

/** @import {Plan, TournamentOffer} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {{group: string, once: string, offer: TournamentOffer | null, problem: unknown, plan: Plan}} Form */

/** @type {Record<Plan["medium"], string>} */
const PICTURES = { screens: "screen", same_cards: "cards", pads: "sheet" };

/** @param {string} group @returns {Screen<Form>} */
export const newTournamentScreen = (group) => ({
  state: {
    group,
    once: newOnce(),
    offer: null,
    problem: null,
    plan: {
      name: "",
      game: "classic",
      medium: "screens",
      size: 4,
      rounds: 4,
      hands: 4,
      child_help: null,
      ranked: true,
    },
  },
  async enter(form) {
    try {
      const offer = await backend.tournamentOffer({ group });
      update(form, { offer });
      if (onDevice(group)) update(form.plan, { medium: "pads" });
      chooseGame(form, offer, offer.game, offer.size);
    } catch (problem) {
      update(form, { problem });
    }
  },
  draw: (form) =>
    h(
      "main.help.tournament.setting-up",
      {},
      pageHead(t("tournament.new"), `#/g/${group}`, t("tournament.group")),
      form.problem ? h("p.paper", {}, explain(form.problem)) : form.offer && fields(form, form.offer),
    ),
});

/** @param {Form} form @param {TournamentOffer} offer @param {string} game @param {number} wished */
function chooseGame({ plan }, offer, game, wished) {
  const [size] = [...(offer.sizes[game] ?? [])].sort((a, b) => Math.abs(a - wished) - Math.abs(b - wished));
  update(plan, { game, size });
}

/** @param {Form} form @param {TournamentOffer} offer */
function fields(form, offer) {
  const { plan, group, once } = form;
  const create = () =>
    goToTable(
      async () => ({
        id: (await backend.createTournament({ ...plan, group, once })).id,
        place: "tournament",
      }),
      "replace",
    );
  return h(
    "section.paper",
    {},
    nameField(t("tournament.name"), plan.name, (name) => update(plan, { name }), undefined, {
      placeholder: t("tournament"),
    }),
    onDevice(form.group) ? h("p", {}, t("tournament.medium.pads.line")) : mediumField(plan),
    dropdown(
      t("tournament.game"),
      Object.keys(offer.sizes),
      plan.game,
      (game) => t(`game.${game}`),
      (game) => chooseGame(form, offer, game, plan.size),
    ),
    choice(t("tournament.size"), offer.sizes[plan.game] ?? [], plan.size, String, (size) =>
      update(plan, { size }),
    ),
    stepper(t("tournament.rounds"), plan.rounds, { low: 1, high: offer.max_rounds }, (rounds) =>
      update(plan, { rounds }),
    ),
    stepper(t("tournament.hands"), plan.hands, { low: 1, high: offer.max_hands }, (hands) =>
      update(plan, { hands }),
    ),
    classFields(plan),
    h("p.small-print", {}, t("tournament.house", { name: offer.group_name })),
    button(t("tournament.create"), create, "wide.primary"),
  );
}

/** @param {Plan} plan */
const mediumField = (plan) =>
  choice(
    t("tournament.medium"),
    /** @type {Plan["medium"][]} */ (Object.keys(PICTURES)),
    plan.medium,
    (medium) => [
      icon(PICTURES[medium]),
      captioned(t(`tournament.medium.${medium}`), t(`tournament.medium.${medium}.line`)),
    ],
    (medium) => update(plan, { medium }),
    "games.media",
  );

/** @param {Plan} plan */
function classFields(plan) {
  const set = (/** @type {boolean} */ on) =>
    update(plan, { ranked: !on, child_help: on ? store.me.settings.child_help : null });
  const choose = () => chooseStep(plan.child_help, (child_help) => update(plan, { child_help }), "");
  return [
    toggle(t("tournament.class"), !plan.ranked, set),
    !plan.ranked && [
      h("p.small-print", {}, t("tournament.class.line")),
      plan.medium !== "pads" && stepRow(plan.child_help, choose),
    ],
  ];
}
