// Shared by a pad's corrections and its versions: the notice on the pad, and a card with one set of totals.

import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { avatar, icon } from "../../ui/pictures.js";
import { expectNewScreen } from "../../ui/taps.js";
import { signed, t } from "../../ui/words.js";

/** @import {PadSummary} from "../../protocol.js" */

/** @param {string} picture @param {string} text @param {() => unknown} open */
export const notice = (picture, text, open) =>
  button(
    [icon(picture), h("span", {}, text), icon("forward")],
    () => [expectNewScreen(), open()],
    "pad-notice",
  );

/**
 * @param {string} title @param {Pick<PadSummary, "names" | "avatars" | "totals" | "winners">} scores
 * @param {import("../../ui/dom.js").Child} [foot]
 */
export const outcome = (title, { names, avatars, totals, winners }, foot) =>
  h(
    "section.pad-outcome",
    {},
    h("h3", {}, title),
    h(
      "ul",
      {},
      names.map((name, seat) =>
        h(
          "li",
          {},
          avatar(avatars[seat] ?? ""),
          h("bdi", {}, name),
          winners.includes(seat) && [icon("crown"), h("span.unseen", {}, t("history.won"))],
          h("b", {}, signed(totals[seat] ?? 0)),
        ),
      ),
    ),
    foot,
  );
