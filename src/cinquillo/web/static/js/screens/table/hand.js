// My cards.

import { printedCard } from "../../cards/faces.js";
import { layOutHand } from "../../cards/hand_layout.js";
import { cardName } from "../../cards/names.js";
import { store } from "../../store.js";
import { find, h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { isMyTurn, roundKey } from "./facts.js";
import { tapMove } from "./playing.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Playing, Table} from "./state.js" */

/** @param {Table} table @param {Playing} state @param {(card: string) => Child} mark what the coach adds to a card */
export function hand(table, state, mark) {
  const size = table.sizes.hand;
  const { you, rules, match } = state;
  if (!size.width) return null;
  const playable = you.hand.map((card) => isMyTurn(state) && you.legal_moves.includes(card));
  const shown =
    (store.me.settings.large_cards || state.traits.for_children) && you.hand.length <= 21 ? 0.62 : 0.36;
  const { width, lift, spots } = layOutHand(playable, { ...size, shown });
  const cards = you.hand.map((card, index) => {
    const dead = match.dead.flat().includes(card);
    return h(
      "button.card",
      {
        type: "button",
        key: card,
        "data-card": card,
        ".playable": playable[index],
        ".selected": card === table.selected,
        ".dead": dead,
        "aria-label": dead
          ? t("card.dead", { name: cardName(rules.family, card) })
          : cardName(rules.family, card),
        "aria-disabled": !playable[index],
        style: `--x: ${spots[index]?.x}px; --y: ${spots[index]?.y}px; --order: ${index}`,
        onclick: () => tapMove(table, card),
      },
      printedCard(rules.family, card),
      mark(card),
    );
  });
  const props = {
    key: `${roundKey(state)}/${you.seat}`,
    style: `--w: ${width}px; --lift: ${lift}px`,
    onkeydown: moveFocus,
  };
  return h("section.hand", { ...props, "aria-label": t("table.hand") }, cards);
}

/** Left and right go card by card; up and down, between legal moves. @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !(event.currentTarget instanceof Element)) return;
  const anyCard = event.key === "ArrowLeft" || event.key === "ArrowRight";
  const pass = anyCard ? null : find(".pass");
  const cards = [...event.currentTarget.querySelectorAll("button")].filter(
    (card) => anyCard || card === event.target || card.matches(".playable"),
  );
  const here = cards.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  (pass ?? cards[(here + step + cards.length) % cards.length])?.focus();
  event.preventDefault();
}
