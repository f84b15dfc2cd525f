// What an app with no server says about playing on several phones: the family needs an address of its own.

import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { entry } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { language, t } from "../../ui/words.js";

// Matches the host names of a home network. Such a computer has no certificate, so it is reached by plain
// http.
const HOME_NETWORK = /^([\d.]+|\[.*\]|[^.]+|.*\.(local|lan|home|home\.arpa|internal))$/;

export const openOwnAddress = () => openDialog("family.phones", severalPhones);

function severalPhones() {
  const guide = `guide/${language() === "en" ? "en" : "es"}.html`;
  return [
    h("p", {}, t("family.needs_address")),
    h("a.wide.plain.button", { href: guide }, t("family.guide")),
    entry(t("family.address"), t("family.open"), openAddress, {
      value: noted("family"),
      inputmode: "url",
      autocapitalize: "none",
      spellcheck: "false",
      placeholder: "https://…",
    }),
  ];
}

/** @param {string} typed */
function openAddress(typed) {
  const url = webAddress(typed.trim());
  if (!url) return toast(t("family.bad_address"));
  note("family", typed.trim());
  return location.assign(url);
}

/** @param {string} typed */
function webAddress(typed) {
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed);
  try {
    const url = new URL(hasScheme ? typed : `http://${typed}`);
    if (!/^https?:$/.test(url.protocol) || url.username || /\s/.test(typed)) return null;
    if (!hasScheme && !url.port && !HOME_NETWORK.test(url.hostname)) url.protocol = "https:";
    return url;
  } catch {
    return null;
  }
}
