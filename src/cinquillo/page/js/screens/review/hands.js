// Draws players' hands face up, in large print, for a review.

import { printedCard } from "../../cards/faces.js";
import { cardName } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { avatar } from "../../ui/pictures.js";
import { listOf, t } from "../../ui/words.js";

/** @import {Frame, Seated} from "../../protocol.js" */

/** @param {Seated} player */
export const nameAndFace = ({ name, avatar: face }) => [avatar(face), h("bdi.name", {}, name || t("you"))];

/** @param {Frame} frame @param {string} family @param {[number, Seated][]} seats the players, in the order to show them @param {string[]} marked */
export function openHands({ hands, turn }, family, seats, marked) {
  const rows = seats.map(([seat, player]) => {
    const cards = hands[seat] ?? [];
    const label = listOf(cards.map((card) => cardName(family, card)));
    return h(
      "li",
      { key: seat, ".to-move": turn === seat },
      h("span.who", {}, nameAndFace(player)),
      h(
        "div.open-hand",
        cards.length > 0 ? { role: "img", "aria-label": label, style: `--cards: ${cards.length}` } : {},
        cards.map((card) =>
          h(
            "span.card",
            { key: card, "data-card": card, ".could": marked.includes(card) },
            printedCard(family, card, true),
          ),
        ),
      ),
    );
  });
  return h("ul.open-hands", { "aria-label": seats.length > 1 ? t("review.hands") : null }, rows);
}
