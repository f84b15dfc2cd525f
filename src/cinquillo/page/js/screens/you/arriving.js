// "I have played here before": proving who you are, and saying whose device this is.

import { asProblem } from "../../backend/problem.js";
import { update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { confirmFirst } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { entry } from "../../ui/fields.js";
import { pageHead } from "../../ui/page.js";
import { avatar, icon } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { passkeysWork, restartAllTabs } from "../shared/person.js";
import { complain, explain } from "../shared/problems.js";
import { loadYou, saveFirst, server, someone, summary } from "./parts.js";
import { keyFromPasskey } from "./passkeys.js";

/** @import {Arrival, Arrive} from "../../protocol.js" */
/** @import {Screen} from "../../store.js" */
/** @import {Known} from "./parts.js" */
/**
 * `unsaved` is whether this device has play that the server knows nothing of. `refusal` is why the last try failed.
 * @typedef {Known & {key: string, arrival: Arrival | null, unsaved: boolean, refusal: unknown}} Arriving
 */

/** @param {string} key from the address, or "" to ask for a proof @returns {Screen<Arriving>} */
export const arrivingScreen = (key) => ({
  state: { you: null, problem: null, key, arrival: null, unsaved: false, refusal: null },
  enter: (state) => [loadYou(state), key && arrive(state, "look", async () => key)],
  draw: (state) =>
    h(
      "main.help.you.arriving",
      {},
      pageHead(t("you.back")),
      state.arrival
        ? question(state, state.arrival)
        : state.key
          ? h("p", { role: "status" }, t("late.loading"))
          : proofs(state),
    ),
});

/** @param {Arriving} state @param {Arrive["type"]} type @param {() => Promise<string>} [getKey] */
const arrive = (state, type, getKey = async () => state.key) =>
  once("arrive", async () => {
    try {
      const key = await getKey();
      const { unsaved } = type === "look" ? await saveFirst() : state;
      const arrival = await server.arrive({ type, key });
      if (!arrival.inside) return update(state, { key, arrival, unsaved, refusal: null });
      // Every tab starts again as the new person. That also takes the key out of the address bar.
      restartAllTabs();
    } catch (refusal) {
      // Something was played here in the meantime, so the question has changed.
      if (asProblem(refusal).code !== "device_in_use") update(state, { key: "", arrival: null, refusal });
      else update(state, { arrival: await server.arrive({ type: "look", key: state.key }) });
    }
  }).catch(complain);

/** Takes a code, or a whole link: a copy on an iPhone's home screen cannot be opened by one. @param {Arriving} state @param {string} typed */
function submit(state, typed) {
  const [groupLink] = typed.match(/#\/g\/[\da-f]+\/[\w-]+/) ?? [];
  if (groupLink) location.hash = groupLink;
  else
    arrive(
      state,
      "look",
      async () => typed.match(/#\/you\/([\w-]{1,32})/)?.[1] ?? typed.trim().slice(0, 100),
    );
}

/** @param {Arriving} state */
function proofs(state) {
  const { you } = state;
  const trouble = state.refusal ?? state.problem;
  const pickUp = (/** @type {string} */ id) =>
    arrive(state, "look", async () => (await server.pickUp({ id })).key);
  return [
    trouble !== null &&
      h("p.paper.trouble", { key: "trouble", role: "alert" }, icon("warning"), explain(trouble)),
    Boolean(you?.at_computer.length) &&
      h(
        "section.paper",
        { key: "computer" },
        h("h2", {}, t("you.computer")),
        you?.at_computer.map(({ id, who }) => button(someone(who), () => pickUp(id), "item.plain")),
      ),
    you &&
      passkeysWork(you) &&
      h(
        "section.paper",
        { key: "passkey" },
        h("h2", {}, t("you.with_passkey")),
        button(t("you.passkey.use"), () => arrive(state, "look", keyFromPasskey), "wide.primary"),
      ),
    (you || trouble !== null) &&
      h(
        "section.paper",
        { key: "code" },
        h("h2", {}, t("you.with_code")),
        h(
          "p",
          {},
          t("you.with_code.how", { settings: t("settings"), you: t("you.title"), add: t("you.add") }),
        ),
        entry(t("you.code"), t("you.enter"), (typed) => submit(state, typed), { inputmode: "numeric" }),
        h("small", {}, t("you.with_link")),
      ),
  ];
}

/** @param {Arriving} state @param {Arrival} arrival */
function question(state, { who, here, may_join }) {
  const borrow = (/** @type {string} */ kind) =>
    button(t("door.borrow"), () => arrive(state, "borrow"), kind);
  const join = () => confirmFirst("you.join", t("you.join.sure"), () => arrive(state, "join"));
  return h(
    "section.paper.is-it-you",
    { key: "question" },
    avatar(who.avatar),
    h("h2", {}, who.name ? t("door.expected", who) : t("you.is_it")),
    h("small", {}, summary(who)),
    here || state.unsaved
      ? [
          h("div.aside", {}, t("you.in_use"), here && someone(here)),
          borrow("wide.primary"),
          h("small", {}, t("you.borrow.text", { forget: t("you.give_back") })),
          may_join && [button(t("door.own"), join, "wide.plain"), h("small", {}, t("you.join.text"))],
        ]
      : [
          button(t("you.it_is"), () => arrive(state, "enter"), "wide.primary"),
          borrow("wide.plain"),
          h("small", {}, t("you.only_yours")),
        ],
  );
}
