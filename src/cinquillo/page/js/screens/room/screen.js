// The room: waiting for a table among strangers, this player's nickname and rating, and the month's best.

import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { note, noted } from "../../ui/notes.js";
import { pageHead } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { keepAwake } from "../../ui/wake_lock.js";
import { t } from "../../ui/words.js";
import { errorOrLoading, explain } from "../shared/problems.js";
import { openNickname } from "./nickname.js";
import { attend, want } from "./queue.js";

/** @import {RoomPlace, RoomState} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Room} from "./queue.js" */

const SEATS = 4;

/** Only a tap joins the queue. A reload, a link or Back shows the room, and no more. @returns {Screen<Room>} */
export function roomScreen() {
  const { seatWanted: wanted } = store;
  const game = wanted?.game ?? (noted("room game") || "classic");
  return {
    state: {
      state: null,
      game,
      after: wanted?.after ?? null,
      wanting: Boolean(wanted),
      problem: null,
      askNow() {},
    },
    enter(room, leaving) {
      update(store, { seatWanted: null });
      keepAwake(leaving);
      attend(room, leaving);
    },
    draw: (room) =>
      h(
        "main.help.room",
        {},
        pageHead(t("home.online")),
        room.state
          ? [seatPanel(room, room.state), you(room, room.state), best(room.state), rules()]
          : h("p", { role: "status" }, errorOrLoading(room.problem)),
      ),
  };
}

/** @param {Room} room @param {RoomState} state */
function seatPanel(room, { place, nickname }) {
  const here = place.people.find(({ game }) => game === room.game);
  const isQueued = room.wanting && place.seconds_left !== null;
  const others = Math.max(0, (here?.waiting ?? 0) - Number(place.seconds_left !== null));
  const chair = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("span.room-chair", { ".taken": index < others }, index < others && icon("people"));
  const [headline, detail] = news(room, place);
  return h(
    "section.paper.room-seat",
    { ".searching": isQueued && !room.problem },
    h(
      "div.room-chairs",
      { "aria-hidden": true },
      avatar(nickname.avatar),
      Array.from({ length: SEATS - 1 }, chair),
    ),
    h("div.room-news", {}, h("h2", { "aria-live": "polite" }, headline), h("p", {}, detail)),
    choice(
      t("field.game"),
      place.people.map(({ game }) => game),
      room.game,
      (game) => t(`game.${game}`),
      (game) => [note("room game", game), want(room, { game, after: null })],
    ),
    h(
      "p.room-people",
      {},
      h("span", {}, t("room.playing", { count: here?.playing ?? 0 })),
      others > 0 && h("span", {}, t("room.waiting", { count: others })),
    ),
    place.table && !room.wanting
      ? h("a.primary.button", { href: `#/t/${place.table}` }, t("home.continue"))
      : room.wanting
        ? button(t("action.cancel"), () => want(room, { wanting: false, after: null }))
        : button(t("room.find"), () => want(room, { wanting: true }), "primary"),
  );
}

/** @param {Room} room @param {RoomPlace} place */
function news({ wanting, after, problem }, { table, seconds_left, penalty_seconds }) {
  if (problem) return [t(wanting ? "room.searching" : "room.ready"), explain(problem)];
  if (table) return [t("room.seated"), ""];
  if (penalty_seconds > 0) {
    const time = `${Math.floor(penalty_seconds / 60)}:${String(penalty_seconds % 60).padStart(2, "0")} min`;
    return [t("room.penalty"), t("room.penalty.why", { time })];
  }
  if (!wanting || seconds_left === null) return [t("room.ready"), t("room.ready.line")];
  return [t(after ? "room.searching.again" : "room.searching"), t("room.within", { count: seconds_left })];
}

/** @param {Room} room @param {RoomState} state */
function you(room, { name, nickname, rating, matches }) {
  // Someone who is choosing a nickname must not be whisked off to a table under the old one.
  const change = () => [want(room, { wanting: false, after: null }), openNickname(room, nickname)];
  return h(
    "section.paper.room-you",
    {},
    avatar(nickname.avatar),
    h(
      "div",
      {},
      h("h2", {}, name),
      h("p", {}, matches > 0 ? t("room.rating", { rating, count: matches }) : t("room.unrated")),
    ),
    button([icon("pencil"), t("room.nickname.change")], change),
  );
}

/** @param {RoomState} state */
function best({ best, best_needs }) {
  const rows = best.map(({ name, avatar: face, rating, is_you }, index) =>
    h(
      "li",
      { ".you": is_you, "aria-current": is_you && "true" },
      h("span.rank", {}, index + 1),
      avatar(face),
      h("span.nickname", {}, name),
      h("b", {}, h("span.unseen", {}, `${t("group.column.rating")} `), rating),
    ),
  );
  return h(
    "section.paper.room-best",
    {},
    h("h2", {}, icon("crown"), t("room.best")),
    rows.length > 0 && [h("p.caption", { "aria-hidden": true }, t("group.column.rating")), h("ol", {}, rows)],
    h("p.aside", {}, t(rows.length > 0 ? "room.best.rule" : "room.best.none", { count: best_needs })),
  );
}

const rules = () =>
  h(
    "section.paper.room-rules",
    {},
    h("h2", {}, t("room.rules")),
    h(
      "ul",
      {},
      ["room.rules.names", "room.rules.turns", "room.rules.rated", "room.rules.leaving"].map((key) =>
        h("li", {}, t(key)),
      ),
    ),
  );
