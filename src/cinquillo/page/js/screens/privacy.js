// "Your data": what is stored, who can see it and how to delete it, wherever this page keeps things.

import { backend } from "../backend/index.js";
import { store } from "../store.js";
import { h } from "../ui/dom.js";
import { pageHead } from "../ui/page.js";
import { icon } from "../ui/pictures.js";
import { t } from "../ui/words.js";

/** @import {Screen} from "../store.js" */
/** @import {Child} from "../ui/dom.js" */

/** @param {string} key */
const say = (key) => h("p", {}, t(key, { you: t("you.title"), delete: t("you.delete") }));

/** @param {string} title @param {string[]} keys @param {Child} [more] */
const section = (title, keys, more) => h("section.paper", {}, h("h2", {}, t(title)), keys.map(say), more);

function content() {
  const { server } = backend;
  // A borrowed browser keeps nothing of the borrower's, even if it has the app.
  const alsoHere = store.app && !store.me.borrowed ? ["privacy.kept.both"] : [];
  const places = server
    ? ["privacy.kept.server", ...alsoHere, "privacy.notifications"]
    : ["privacy.kept.device"];
  const room = store.me.features?.includes("room") ? ["privacy.room"] : [];
  return [
    section("privacy.what", ["privacy.things", "privacy.duels", ...places, "privacy.no_ads"]),
    section(
      "privacy.who",
      server ? ["privacy.players", "privacy.league", ...room, "privacy.owner"] : ["privacy.only_you"],
    ),
    section(
      "privacy.how",
      ["privacy.delete", ...(server ? ["privacy.stays", "privacy.backups"] : [])],
      h("a.plain.button", { href: "#/you" }, icon("people"), t("you.title")),
    ),
  ];
}

/** @returns {Screen<null>} */
export const privacyScreen = () => ({
  state: null,
  draw: () => h("main.help.you", {}, pageHead(t("privacy.title")), content()),
});
