// The journey round Spain: the map, the chosen stop, and the list of them all.

import { backend } from "../../backend/index.js";
import { afterDraw, store, update } from "../../store.js";
import { button, captioned } from "../../ui/buttons.js";
import { find, h } from "../../ui/dom.js";
import { pageHead } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { joinDetails, t } from "../../ui/words.js";
import { needRules, ruleList } from "../shared/answers.js";
import { openTable } from "../shared/opening.js";
import { complain } from "../shared/problems.js";
import { map } from "./map.js";
import { prizeRow, prizeSample } from "./prizes.js";

/** @import {StopState} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @typedef {{stops: StopState[], town: string | null}} JourneyState */

/** @returns {Screen<JourneyState>} */
export const journeyScreen = () => ({
  state: { stops: [], town: null },
  enter(state, signal) {
    // Another tab may have won a stop meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || refresh(state), { signal });
    refresh(state);
  },
  refresh,
  prepare(state) {
    const stop = chosenStop(state);
    if (stop) needRules(stop.rules);
  },
  draw,
});

/** @param {JourneyState} state */
const refresh = (state) => backend.journey().then(({ stops }) => update(state, { stops }), complain);

/** The stop that was tapped, or else the furthest that is open. @param {JourneyState} state */
const chosenStop = ({ stops, town }) =>
  stops.find((stop) => stop.town === town) ?? stops.filter(({ open }) => open).at(-1);

/** @param {JourneyState} state */
function draw(state) {
  const [{ stops }, chosen] = [state, chosenStop(state)];
  const won = stops.filter(({ won_ms }) => won_ms !== null).length;
  const choose = (/** @type {StopState} */ { town }) => update(state, { town });
  function chooseFromList(/** @type {StopState} */ stop) {
    choose(stop);
    afterDraw(() => find(".stop h2")?.focus());
  }
  return h(
    "main.help.journey",
    {},
    pageHead(t("kind.journey"), "#/challenges", t("home.challenges")),
    chosen && [
      h("div.journey-now", {}, map(stops, chosen, choose), stopCard(chosen, stops.indexOf(chosen) + 1)),
      h(
        "section.paper",
        {},
        h("h2", {}, t("journey.stops")),
        h(
          "p",
          {},
          won === stops.length ? t("journey.done") : t("journey.progress", { won, all: stops.length }),
        ),
        h(
          "ol.stops",
          {},
          stops.map((stop, index) => h("li", {}, stopRow(stop, index + 1, chooseFromList))),
        ),
      ),
    ],
  );
}

/** @param {StopState} stop */
const terms = ({ rules }) =>
  joinDetails([
    t(`game.${rules.game}`),
    rules.rounds && t("journey.rounds", { count: rules.rounds }).replace(" ", "\u00a0"),
    rules.scoring === "places" && t("journey.places"),
  ]);

/** @param {StopState} stop @param {number} number */
function stopCard(stop, number) {
  const play = () => openTable({ kind: "journey", stop: stop.town });
  const label = stop.begun ? "home.continue" : stop.won_ms === null ? "home.play" : "action.play_again";
  return h(
    "section.stop.paper",
    {},
    h(
      "div.stop-head",
      {},
      h("h2", { tabindex: -1 }, h("small", {}, t("journey.stop", { number })), " ", t(`town.${stop.town}`)),
      stop.open && button(t(label), play, "primary"),
    ),
    !stop.open && h("p.closed", {}, icon("lock"), t("error.stop_locked")),
    h("p", {}, h("strong", {}, terms(stop)), h("br"), t(`game.${stop.rules.game}.line`)),
    prizeRow(stop),
    h(
      "ul.company",
      {},
      stop.rivals.map((id, index) => rival(id, stop.rules.sides[index + 1] === 0)),
    ),
    h("details", { key: stop.town }, h("summary", {}, t("menu.rules")), ruleList()),
    h("small", {}, t("journey.unaided")),
  );
}

/** @param {string} id @param {boolean} isPartner */
function rival(id, isPartner) {
  const { name, level } = store.me.menu.cast.find((each) => each.id === id) ?? {};
  const heading = joinDetails([name, t(`level.${level}`), isPartner && t("seat.partner")]);
  return h("li", { key: id }, avatar(id), captioned(heading, t(`cast.habit.${id}`)));
}

/** @param {StopState} stop @param {number} number @param {(stop: StopState) => unknown} choose */
function stopRow(stop, number, choose) {
  const isWon = stop.won_ms !== null;
  return h(
    "button",
    { type: "button", onclick: () => choose(stop) },
    h("span.pin", { ".won": isWon, ".open": stop.open }, number),
    captioned(t(`town.${stop.town}`), terms(stop)),
    (isWon || !stop.open) && [
      icon(isWon ? "check" : "lock"),
      h("span.unseen", {}, t(isWon ? "journey.won" : "journey.locked")),
    ],
    prizeSample(stop),
  );
}
