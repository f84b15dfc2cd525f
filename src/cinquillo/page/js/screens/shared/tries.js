// Showing and sharing first tries at the deal of the day. The styles are in css/late/tries.css.

import { spread } from "../../cards/faces.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { copy, reachableAt, shareButton } from "./links.js";

/** @import {Line} from "../../protocol.js" */

const MOST_ROWS = 12;

/** @param {{left: number, gave_up?: boolean}} result */
export const outcome = ({ left, gave_up }) =>
  gave_up ? t("daily.gave_up") : left ? t("daily.left", { count: left }) : t("daily.won");

/** @param {number} played @param {number} left */
export const squares = (played, left) => "🟩".repeat(played) + "⬜".repeat(left);

/**
 * Draws the cards that someone laid, in order, and those that they were left with.
 * @param {string} who @param {string} how @param {Line | string} cards or the text to show until they come
 * @param {string} [marked] a card to point out
 */
export function tryLine(who, how, cards, marked) {
  const line = typeof cards === "string" ? null : cards;
  /** @param {"played" | "left"} part */
  const part = (part) =>
    line &&
    line[part].length > 0 &&
    h(
      `span.cards-${part}`,
      { role: "group", "aria-label": t(`daily.cards.${part}`) },
      spread("spanish", line[part], marked ? [marked] : []),
    );
  const won = line?.left.length === 0;
  return h(
    "div.try",
    { ".won": won },
    h("p", {}, h("strong", {}, h("bdi", {}, who)), h("span", {}, won && icon("crown"), how)),
    h("div.cards", {}, typeof cards === "string" ? h("em", {}, cards) : [part("played"), part("left")]),
  );
}

/** Offers a text for a chat, with a link to the deal of the day. @param {() => string} write */
export function openSharedText(write) {
  openDialog("invite.share", () => {
    const text = write();
    const url = reachableAt() ? `${reachableAt()}#/daily` : "";
    const whole = `${text}\n${url}`.trim();
    const copyWhole = () => copy(whole, "daily");
    const share = shareButton(url, text, copyWhole);
    const rows = Math.min(MOST_ROWS, whole.split("\n").length + 1);
    return [
      h("textarea.shared", { key: whole, readonly: true, rows, "aria-label": t("daily.result") }, whole),
      h("div.next", {}, button(t("invite.copy"), copyWhole, share ? "plain" : "primary"), share),
    ];
  });
}
