// The screen that a group's link opens. A visitor gives their name and waits for a member to let them in,
// unless the link has a day pass, or enters with a personal link.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { isShown, pageHead } from "../../ui/page.js";
import { avatar } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { dateIn, t } from "../../ui/words.js";
import { follow } from "../shared/following.js";
import { restartOtherTabs } from "../shared/person.js";
import { guestFields } from "../shared/player_fields.js";
import { complain, explain } from "../shared/problems.js";
import { remember } from "../shared/profile.js";

/** @import {AtDoor, DoorState} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {{id: string, key: string, day_pass: string, door: DoorState | null, problem: unknown, asked: number}} Caller */

const FATAL_CODES = ["no_such_group", "old_group_link", "someone_else_here", "malformed"];

/** @param {string} id @param {string} key @param {string} day_pass @returns {Screen<Caller>} */
export const doorScreen = (id, key, day_pass) => ({
  state: { id, key, day_pass, door: null, problem: null, asked: 0 },
  enter(caller, signal) {
    const waits = () => !caller.problem && (!caller.door || caller.door.status === "waiting");
    const look = () => waits() && approach(caller, "look");
    follow("knock", id, signal, look, look);
  },
  draw,
});

/** @param {Caller} caller @param {AtDoor["type"]} type */
async function approach(caller, type) {
  const { id, key, day_pass, door: before } = caller;
  const { name, avatar } = store.me.settings;
  const mine = ++caller.asked;
  try {
    const door = await backend.groupDoor(id, { type, key, day_pass, name, avatar, with_code: true });
    if (mine !== caller.asked || !isShown(caller)) return;
    if (door.status !== "inside") {
      update(caller, { door });
      // News that came while the knock was on its way was ignored, and may have been its answer.
      if (type === "knock") approach(caller, "look");
      return;
    }
    // Take the link's secret key out of the address bar. A caller who has just been let in may now be a
    // member with other settings and another language, so the page is reloaded.
    location.replace(`#/g/${id}`);
    if (type === "enter" || type === "borrow") restartOtherTabs();
    if (before) location.reload();
  } catch (problem) {
    if (FATAL_CODES.includes(asProblem(problem).code)) update(caller, { problem });
    else complain(problem);
  }
}

/** @param {Caller} caller */
const draw = (caller) =>
  h(
    "main.help.group.door",
    {},
    (caller.door || caller.problem !== null) && [
      pageHead(caller.door?.group ?? "Cinquillo"),
      h(
        "section.paper.form",
        {},
        caller.door && !caller.problem
          ? stage(caller, caller.door)
          : h("p", { role: "alert" }, explain(caller.problem)),
      ),
    ],
  );

/** @param {Caller} caller @param {DoorState} door */
function stage(caller, door) {
  /** @param {AtDoor["type"]} type */
  const act = (type) => () => once("door", () => approach(caller, type));
  if (door.status === "outside")
    return [
      h("h2", {}, t("door.who")),
      guestFields(store.me.settings, remember, act("knock")),
      button(t(door.is_open ? "door.come_in" : "door.knock"), act("knock"), "wide.primary"),
    ];
  if (door.status === "expected" && (door.in_use || (door.joins && store.app?.sync?.unsaved)))
    return [
      h("span.caller", {}, avatar(door.avatar)),
      h("h2", {}, t("door.expected", door)),
      h("p", {}, t("door.in_use")),
      button(t("door.borrow"), act("borrow"), "wide.primary"),
      !store.me.borrowed && [
        button(t("door.own"), act("enter"), "wide.plain"),
        door.joins && h("p.small-print", {}, t("door.joins")),
      ],
    ];
  const text = door.opens_ms ? "door.opens" : door.joins ? "door.joins" : `door.${door.status}.text`;
  return [
    h("span.caller", { ".knocking": door.status === "waiting" }, avatar(door.avatar)),
    h("h2", { "aria-live": "polite" }, t(`door.${door.status}`, door)),
    h("p", {}, t(text, { ...door, date: dateIn(new Date(door.opens_ms ?? 0), "day") })),
    door.code && [
      h("p.small-print", {}, t("door.code")),
      h("p.door-code", {}, `${door.code.slice(0, 3)} ${door.code.slice(3)}`),
    ],
    door.status === "expected"
      ? button(t("door.enter", door), act("enter"), "wide.primary")
      : button(t(door.status === "waiting" ? "action.cancel" : "door.again"), act("withdraw")),
  ];
}
