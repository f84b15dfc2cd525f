// The offer of notifications on a group's page.

import { h } from "../../ui/dom.js";
import { noted } from "../../ui/notes.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { mayOffer, offerButtons } from "../shared/notifying.js";

/** It waits until the member has played, so that nobody meets it on arriving by the group's link. */
export const groupOffer = () =>
  mayOffer() &&
  noted("played") &&
  h(
    "section.offer.inline.paper",
    { key: "notifications" },
    icon("bell"),
    h("p", {}, t("notifications.offer")),
    h("div.button-row", {}, offerButtons()),
  );
