// The rows that a league's day, month and champions are all drawn with.

import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";

/** @import {Contender} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */

/** @param {number} count */
export const pointsFigure = (count) =>
  h("span.league-points", {}, h("b", {}, count), " ", h("small", {}, t("league.unit", { count })));

/**
 * The parts of a member's row. One who has no score has no place either.
 * @param {Contender & {place?: number, points?: number}} member @param {Child} detail
 */
export const scoreParts = ({ name, avatar: face, place, points }, detail) => [
  h("span.league-face", {}, avatar(face), place && h("b", { "data-place": place }, place)),
  h("span.who", {}, h("bdi", {}, name), detail),
  points !== undefined && pointsFigure(points),
];
