// The little about who is playing that the first load needs. The rest is in screens/you/.

import { backend } from "../../backend/index.js";
import { forgetNotes } from "../../storage_name.js";
import { store } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { offerCard } from "../../ui/messages.js";
import { note, noted } from "../../ui/notes.js";
import { icon } from "../../ui/pictures.js";
import { t } from "../../ui/words.js";
import { need } from "./answers.js";

/** @import {Person} from "../../protocol.js" */

const OFFERED = "offered.passkey";

function restart() {
  forgetNotes("sessionStorage");
  location.replace(location.pathname);
}

const tabs = new BroadcastChannel(`person ${location.pathname}`);
tabs.onmessage = restart;

/** Call when this browser has become another person, so that no other tab goes on showing the last one. */
export const restartOtherTabs = () => tabs.postMessage(null);

export const restartAllTabs = () => [restartOtherTabs(), restart()];

/** Call at launch, in case this browser was signed out from another. An app learns that when it synchronises. */
export function dropLastPersonsNotes() {
  const { sign_outs, borrowed } = store.me;
  if (backend.forgetDevice || borrowed) return;
  if (sign_outs > Number(noted("sign_outs"))) forgetNotes("localStorage");
  note("sign_outs", sign_outs ? String(sign_outs) : "");
}

/** @param {Person} you */
export const passkeysWork = (you) =>
  "PublicKeyCredential" in window && you.passkey_origin === location.origin;

const hasPlayed = () => noted("played") || store.me.groups.length > 0;
const mayOffer = () =>
  backend.server && isSecureContext && hasPlayed() && !store.me.borrowed && !noted(OFFERED);

/** Asks whether a passkey is worth offering. Once it never will be, the home screen stops asking. */
export const needYou = () =>
  mayOffer() &&
  need("you", null, async () => {
    const you = await backend.you?.();
    if (you && passkeysWork(you) && you.passkeys.length === 0) return you.has_played;
    return note(OFFERED);
  });

/** Offers a passkey on the home screen, once there is something to lose. */
export function passkeyOffer() {
  return (
    mayOffer() &&
    store.answers.you?.value &&
    offerCard(OFFERED, icon("lock"), t("you.offer"), [
      button(t("install.later"), () => note(OFFERED)),
      h("a.plain.button", { href: "#/you", onclick: () => note(OFFERED) }, t("you.offer.yes")),
    ])
  );
}

/** The way out for someone who has borrowed this device. It is on the home screen for as long as they have it. */
export const giveBackLink = () =>
  store.me.borrowed && h("a.link.button", { href: "#/you" }, t("you.give_back"));

/** The way back for someone whom this browser does not know. @param {string} kind the button's class */
export function backLink(kind) {
  const isKnown = store.me.borrowed || store.me.settings.name || hasPlayed();
  return backend.server && !isKnown && h(`a.${kind}.button`, { href: "#/you/back" }, t("you.back"));
}
