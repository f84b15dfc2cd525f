// Draws a pad's totals, large enough to read across a table, and its sheet of rounds.

import { confetti } from "../../cards/faces.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { listOf, signed, t, withSign } from "../../ui/words.js";
import { distinctName } from "./names.js";

/** @import {PadState} from "../../protocol.js" */

/** @param {PadState} pad @param {number} seat */
export const nameAt = (pad, seat) => pad.seats[seat]?.name ?? "";

/** @param {PadState} pad @param {number} seat */
export function portrait({ seats, rules }, seat) {
  const team = rules.teams && ["a", "b"][rules.sides[seat] ?? 0];
  return h(
    "span.portrait",
    {},
    avatar(seats[seat]?.avatar ?? ""),
    team && h(`span.team.team-${team}`, { role: "img", "aria-label": t(`team.${team}`) }, team.toUpperCase()),
  );
}

/**
 * Draws each player's total. The order is by seat and not by score, so that nobody moves about on the screen.
 * @param {PadState} pad @param {((seat: number) => unknown) | null} tap
 */
export function totals(pad, tap) {
  const { rules, seats } = pad;
  // The last round's scores are no part of totals that a keeper has corrected.
  const last = pad.correction?.seats ? null : pad.lines.filter(({ scores }) => scores).at(-1);
  const length = rules.target ?? Math.max(1, ...pad.totals);
  const digits = Math.max(2, ...pad.totals.map((total) => String(total).length));
  const ahead = !pad.correction?.void && pad.places.some((place) => place > 1);
  /** @param {number} seat */
  function plate(seat) {
    const [total = 0, gain, out] = [pad.totals[seat], last?.scores?.[seat], pad.eliminated.includes(seat)];
    const leads = ahead && pad.places[seat] === 1;
    const content = [
      h(
        "span.pad-who",
        {},
        portrait(pad, seat),
        distinctName(pad, seat),
        leads &&
          h("span.pad-lead", { role: "img", "aria-label": t("seat.place", { place: 1 }) }, icon("crown")),
      ),
      h(
        "b.pad-total",
        { key: `total ${total}` },
        h("span.unseen", {}, `${t("result.total")} `),
        signed(total),
      ),
      h(
        "span.pad-marks",
        {},
        gain ? h("span.pad-gain", {}, h("span.unseen", {}, `${t("pad.last")} `), withSign(gain)) : null,
        out && h("span.pad-mark.is-out", {}, t("seat.out")),
        pad.dealer === seat && h("span.pad-mark", {}, t("pad.deals")),
      ),
      h(
        "span.track",
        {},
        h("span", { style: `--to: ${Math.max(0, Math.min(1, total / length)).toFixed(3)}` }),
      ),
    ];
    return h(
      "li",
      { key: seat, ".leads": leads, ".is-out": out },
      tap && !out
        ? h("button.pad-plate", { type: "button", onclick: () => tap(seat) }, content)
        : h("div.pad-plate", {}, content),
    );
  }
  return h(
    "ol.pad-totals",
    {
      "data-seats": seats.length,
      style: `--digits: ${digits}`,
      ".rising": rules.lowest_wins,
      "aria-label": t("result.standings"),
    },
    [...seats.keys()].map(plate),
  );
}

/** @param {PadState} pad */
export function verdict(pad) {
  const { winners } = pad;
  const names = listOf(winners.map((seat) => nameAt(pad, seat)));
  return [
    h(
      "div.verdict",
      { role: "status" },
      h(
        "div.winners",
        {},
        winners.map((seat) => h("span.portrait", {}, icon("crown"), avatar(pad.seats[seat]?.avatar ?? ""))),
      ),
      h("h2", {}, t("result.match_won", { names, count: winners.length })),
    ),
    confetti(pad.rules, 28),
  ];
}

/** @param {PadState} pad @param {(number: number) => unknown} correct */
export function sheet(pad, correct) {
  const seats = [...pad.seats.keys()];
  const rows = pad.lines.map(({ scores, winners }, index) =>
    h(
      "tr",
      { key: index, ".uncounted": !scores, onclick: () => correct(index + 1) },
      h(
        "th",
        { scope: "row" },
        h(
          "button",
          { type: "button", "aria-label": t("pad.correct.one_round", { number: index + 1 }) },
          index + 1,
          icon("pencil"),
        ),
      ),
      scores
        ? scores.map((score, seat) =>
            h(
              "td",
              {},
              h("span", { ".ringed": winners.includes(seat) }, score === null ? "–" : signed(score)),
            ),
          )
        : h(
            "td",
            { colspan: seats.length },
            t(pad.incomplete === index + 1 ? "pad.incomplete" : "pad.uncounted"),
          ),
    ),
  );
  const heading = (/** @type {number} */ seat) =>
    h("th", { scope: "col" }, avatar(pad.seats[seat]?.avatar ?? ""), distinctName(pad, seat));
  return h(
    "section.pad-paper.paper",
    { "aria-label": t("result.sheet") },
    h(
      "div.pad-lines",
      { tabindex: 0, role: "group", "aria-label": t("result.round") },
      h(
        "table.sheet",
        { ".many": seats.length > 5 },
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("result.round")), seats.map(heading))),
        h("tbody", {}, rows),
      ),
      rows.length > 0
        ? lastSum(pad)
        : h("p.pad-hint", {}, t(pad.asks.out > 0 ? "pad.hint" : "pad.hint.count")),
    ),
  );
}

/**
 * Breaks the last round's scores down into their terms, if one or two sides have more than one term.
 * @param {PadState} pad
 */
function lastSum(pad) {
  const sums = pad.terms.flatMap((terms, seat) =>
    terms.length > 1 && pad.rules.sides[seat] === seat
      ? h(
          "p.terms",
          {},
          h("bdi.name", {}, nameAt(pad, seat)),
          terms.map(({ name, amount }) =>
            h("span", {}, t(`term.${name}`), " ", h("b", {}, withSign(amount))),
          ),
        )
      : [],
  );
  return sums.length > 0 && sums.length < 3 && h("div.pad-sums", {}, sums);
}
