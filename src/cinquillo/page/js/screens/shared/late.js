// What most visits never need is fetched only when it is: a screen's code, styles and words, the French deck and
// the cast's portraits.

import { backend } from "../../backend/index.js";
import { hostAnswers, pageFile, reloadIfUpgraded } from "../../files.js";
import { store, update } from "../../store.js";
import { build, find, h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { show } from "../../ui/page.js";
import { addSprite } from "../../ui/pictures.js";
import { language, t, useLanguage } from "../../ui/words.js";

/** @import {Screen} from "../../store.js" */

const SLOW_MS = 700;
const RETRY_MS = 2000;

const pause = () => new Promise((resume) => setTimeout(resume, RETRY_MS));

/**
 * Shows a screen once its code has come, and keeps trying until the player leaves.
 * @template Code
 * @param {() => Promise<Code>} load
 * @param {(code: Code) => Screen<any>} screen
 */
export function showLate(load, screen) {
  show({
    state: { slow: false, failed: false },
    draw: ({ slow, failed }) =>
      h(
        "main.notice",
        {},
        (slow || failed) && [
          h("h1", { tabindex: -1 }, "Cinquillo"),
          h("p", { role: "status" }, t(failed ? "late.failed" : "late.loading")),
          h("a.ghost.button", { href: "#/" }, t("menu.home")),
        ],
      ),
    async enter(state, leaving) {
      setTimeout(() => leaving.aborted || update(state, { slow: true }), SLOW_MS);
      for (let connected = false; !leaving.aborted; ) {
        const code = await load().catch(console.warn);
        if (leaving.aborted) return;
        if (code) return show(screen(code));
        // Some browsers remember a module's failure for as long as the page lives.
        if (connected) return location.reload();
        update(state, { failed: true });
        await pause();
        connected = await hostAnswers();
      }
    },
  });
}

/**
 * Gives the code once the styles and the words that it needs have come too.
 * @template Code
 * @param {Promise<Code>} code
 * @param {...string} styles in css/late
 */
export const withStyles = async (code, ...styles) =>
  (await Promise.all([code, lateWords(), ...styles.map(lateStyles)]).catch(reloadIfUpgraded))[0];

let hasFailed = false;

/**
 * Answers a tap with a part that loads late, unless the player has left the screen by the time it comes.
 * @template Code
 * @param {() => Promise<Code>} load
 * @param {(code: Code) => unknown} open
 */
export async function openLate(load, open) {
  const { screen, dialogs } = store;
  const code = await load().catch(console.warn);
  // The first of two taps has opened its dialog by now, so the second opens none.
  if (store.screen !== screen || store.dialogs.length > dialogs.length) return;
  if (code) return open(code);
  // Some browsers remember a module's failure for as long as the page lives.
  if ((await hostAnswers()) && hasFailed) return location.reload();
  hasFailed = true;
  toast(t("picker.not_loaded"));
}

/** The questions about a family's own rules, and their sheet. */
export const loadHouse = () => withStyles(import("../house/index.js"), "house");

/** The dialogs that show the cast. */
export const loadCast = () => withStyles(import("./cast.js"), "cast");

async function lateWords() {
  if (store.allTexts) return;
  const texts = await backend.texts(language());
  // A language that was chosen meanwhile came whole.
  if (!store.allTexts) useLanguage(language(), texts);
}

/**
 * Searches only what is drawn. The sprites have thousands of shapes, and this is asked after every move.
 * @param {string} selector
 */
const isDrawn = (selector) =>
  [find("#page"), ...store.dialogs.map(({ element }) => element)].some((part) =>
    part?.querySelector(selector),
  );

const PRIZES = '[data-felt^="town-"], [data-back^="town-"]';
let askedForPrizes = false;

/** After each drawing. The felts and backs that are won on the journey have their styles and names apart. */
export function needPrizes() {
  if (askedForPrizes || !(document.documentElement.matches(PRIZES) || isDrawn(PRIZES))) return;
  askedForPrizes = true;
  Promise.all([lateWords(), lateStyles("prizes")]).catch(async () => {
    await pause();
    askedForPrizes = false;
  });
}

/** @param {string} name */
export function lateStyles(name) {
  const href = pageFile(`css/late/${name}.css`);
  const link = find(`link[href="${href}"]`) ?? build(h("link", { rel: "stylesheet", href }));
  if (/** @type {HTMLLinkElement} */ (link).sheet) return null;
  return new Promise((loaded, failed) => {
    link.addEventListener("load", loaded);
    link.addEventListener("error", () => [link.remove(), failed(new Error(`${href} did not come`))]);
    if (!link.isConnected) document.head.append(link);
  });
}

/** @type {Set<string>} */
const askedFor = new Set();

/** After each drawing. Cards and faces that are already on the page fill in when their pictures come. */
export function needSprites() {
  needSprite("french", '[data-face^="fr-"]', "late.cards");
  // The first drawings come before the profile.
  const portraits = store.me?.menu?.cast.map(({ id }) => `use[href="#avatar-${id}"]`);
  if (portraits) needSprite("cast", portraits.join());
}

/** @param {string} name @param {string} users selects what is drawn from it @param {string} [apology] */
async function needSprite(name, users, apology) {
  if (askedFor.has(name) || !isDrawn(users)) return;
  askedFor.add(name);
  for (let untell = () => {}; isDrawn(users); await pause()) {
    const sprite = await backend.sprite(name).catch(() => null);
    if (sprite) {
      untell();
      addSprite(sprite);
      return update(store);
    }
    if (apology) untell = toast(t(apology));
  }
  askedFor.delete(name);
}
