// The cards on a group's page that ask whether to let someone in, and that tell you when another member has
// made you a member, or has let a new browser in as you.

import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { entry } from "../../ui/fields.js";
import { dateIn, t } from "../../ui/words.js";
import { isCutOff } from "./cut_off.js";
import { confirmLeaving } from "./settings.js";
import { meIn, memberOf, portrait, send } from "./visit.js";

/** @import {KnockState, NewcomerState} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Open} from "./visit.js" */

/** @param {Open} visit */
export const callers = (visit) =>
  h(
    "div.knocks",
    { "aria-live": "polite" },
    addedCard(visit),
    visit.group.newcomers.map((newcomer) => newcomerCard(visit, newcomer)),
    visit.group.knocks.map((knock) => knockCard(visit, knock)),
  );

/** @param {Open} visit */
function addedCard(visit) {
  const { group } = visit;
  const adder = !isCutOff(group) && memberOf(group, group.added_by);
  if (!adder) return null;
  const leave = button(t("group.leave"), () => confirmLeaving(group));
  const stay = button(t("group.brought.stay"), () => send(visit, { type: "stay" }), "primary");
  const choices = h("div.button-row", {}, leave, stay);
  return card("added", adder, t("group.brought", adder), t("group.brought.league"), choices);
}

/** @param {Open} visit @param {NewcomerState} newcomer */
function newcomerCard(visit, { id, let_in_by, let_in_ms, joins }) {
  const params = { name: memberOf(visit.group, let_in_by)?.name, date: dateIn(new Date(let_in_ms), "day") };
  return card(
    `in ${id}`,
    meIn(visit.group),
    t("newcomer", params),
    t(joins ? "knock.mine.joins" : "newcomer.check"),
    answers(visit, id, "newcomer.no", "knock.mine.yes"),
  );
}

/** @param {Open} visit @param {KnockState} knock */
function knockCard(visit, knock) {
  const member = memberOf(visit.group, knock.member);
  const mine = knock.member === visit.group.me;
  const question = !member ? "knock.new" : mine ? "knock.mine" : "knock.known";
  const yes = mine ? "knock.mine.yes" : knock.say === "vouches" ? "knock.vouch.yes" : "knock.yes";
  const params = { name: knock.name, date: dateIn(new Date(knock.opens_ms ?? 0), "day") };
  if (knock.joins && knock.needs_code) return codeCard(visit, knock);
  return card(knock.id, knock, t(question, params), member && t(whatYesDoes(knock, member.removed), params), [
    knock.say !== "none" && !knock.agreed && answers(visit, knock.id, "knock.no", yes),
    member?.has_device && !mine && meIn(visit.group).keeper && inPlaceOfLostPhone(visit, knock.id, member.id),
  ]);
}

/**
 * Draws the button that lets a caller in after shutting out the member's earlier devices. The usual "Let in"
 * only adds a device, so a lost phone would stay in the group.
 * @param {Open} visit @param {string} knock @param {string} member
 */
function inPlaceOfLostPhone(visit, knock, member) {
  const replace = async () =>
    (await send(visit, { type: "shut_out", member })) &&
    send(visit, { type: "answer_knock", knock, allow: true });
  return h("div.button-row.lost-phone", {}, button(t("knock.lost_phone"), replace));
}

/** Asks for the code on the caller's screen, which only someone who holds both devices can type. @param {Open} visit @param {KnockState} knock */
function codeCard(visit, knock) {
  /** @param {boolean} allow @param {string} [code] */
  const answer = (allow, code) => send(visit, { type: "answer_knock", knock: knock.id, allow, code });
  return card(knock.id, knock, t("knock.mine"), t("knock.mine.code"), [
    entry(t("knock.code"), t("knock.mine.yes"), (code) => answer(true, code), { inputmode: "numeric" }),
    h(
      "div.button-row",
      {},
      button(t("knock.no"), () => answer(false)),
    ),
  ]);
}

/** @param {KnockState} knock @param {boolean} removed */
function whatYesDoes({ say, agreed, joins }, removed) {
  if (removed) return "knock.removed";
  if (say === "none") return "knock.not_yours";
  if (say === "vouches") return agreed ? "knock.opens" : "knock.vouch";
  return joins ? "knock.mine.joins" : "knock.known.check";
}

/** @param {Open} visit @param {string} id @param {string} no @param {string} yes */
function answers(visit, id, no, yes) {
  const answer = (/** @type {boolean} */ allow) => () =>
    send(visit, { type: "answer_knock", knock: id, allow });
  return h("div.button-row", {}, button(t(no), answer(false)), button(t(yes), answer(true), "primary"));
}

/** @param {string} key @param {{avatar: string}} face @param {string} question @param {Child} note @param {Child} actions */
const card = (key, face, question, note, actions) =>
  h(
    "section.paper.knock",
    { key },
    portrait(face),
    h("p", {}, h("strong", {}, question), note && h("small", {}, note)),
    actions,
  );
