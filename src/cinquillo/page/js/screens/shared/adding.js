// The form that adds one person, or a whole list of them, to a group, a tournament or a shared device.

import { asProblem, Problem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { toast } from "../../ui/messages.js";
import { avatar } from "../../ui/pictures.js";
import { once } from "../../ui/taps.js";
import { listOf, t } from "../../ui/words.js";
import { namesIn, onPastedList } from "./name_lists.js";
import { faceField, isTooLong, nameField, tooLongNote } from "./player_fields.js";
import { explain } from "./problems.js";

/** @import {Guest} from "../../backend/interface.js" */

/**
 * @typedef {object} Adding
 * @property {(guest: Guest) => Promise<unknown>} add rejects if the person is refused
 * @property {() => string[]} taken the avatars that are in use
 * @property {() => unknown} [done] called when everyone has been added
 * @property {() => string[]} [faces] the avatars on offer
 */

const ALREADY_HERE = ["name_taken", "member_name_taken", "entrant_name_taken"];
/** After any other refusal, such as a full table or a lost connection, the rest of a list would fail too. */
const ABOUT_THE_NAME = [...ALREADY_HERE, "name_too_long", "name_needed", "member_was_removed"];

/** @param {Adding} adding */
export function addingForm({ add, taken, done, faces = () => store.me.menu.avatars }) {
  const form = { text: "", avatar: "", whole: /** @type {boolean | null} */ (null) };
  let sending = 0;
  const read = () => namesIn(form.text, form.whole);
  const write = (/** @type {string} */ text) => update(form, { text, whole: text ? form.whole : null });

  /** Gives each person the least used avatar. One person alone may choose. @param {string[]} names */
  function guestsFor(names) {
    const used = taken();
    const uses = (/** @type {string} */ face) => used.filter((each) => each === face).length;
    return names.map((name) => {
      const [spare = ""] = [...faces()].sort((a, b) => uses(a) - uses(b));
      used.push(spare);
      return { name, avatar: (names.length === 1 && form.avatar) || spare };
    });
  }

  async function addAll() {
    const { text } = form;
    const { names, whole } = read();
    const guests = guestsFor(names.length > 0 ? names : [""]);
    // The field is cleared at once, so that the next name can be typed while these are being sent.
    update(form, { text: "", whole: null });
    sending++;
    const refused = await addEach(guests, add);
    sending--;
    if (refused.length === 0) return [update(form, { avatar: "" }), done?.()];
    if (guests.length === 1) {
      update(form, { text: form.text || text, whole: form.text ? form.whole : whole || null });
      return toast(explain(refused[0]?.problem));
    }
    const left = refused.filter(({ problem }) => !ALREADY_HERE.includes(problem.code));
    const unsent = [...left.map(({ name }) => name), form.text].filter(Boolean);
    update(form, { text: unsent.join("; "), whole: left.length > 0 ? whole : form.whole });
    if (left.length === 0) done?.();
    return toast(
      report(
        refused.filter((each) => !left.includes(each)),
        left,
      ),
    );
  }
  // A second tap finds the field empty, and must not be told to type a name.
  const submit = () => (form.text || sending === 0) && once(`add ${form.text}`, addAll);

  function fields() {
    const { names, repeated, whole, isAmbiguous } = read();
    const guests = guestsFor(names.length > 0 ? names : [""]);
    return [
      nameField(t("group.name"), form.text, write, submit, {
        autocomplete: "off",
        ...onPastedList(write),
      }),
      names.some(isTooLong) ? tooLongNote() : !form.text && h("p.small-print", {}, t("import.names.hint")),
      names.length > 1
        ? h("ol.name-list", {}, guests.map(listed))
        : faceField(t("group.avatar"), faces(), guests[0]?.avatar ?? "", (avatar) =>
            update(form, { avatar }),
          ),
      repeated.length > 0 && h("p.small-print", {}, t("import.names.repeated", { names: listOf(repeated) })),
      isAmbiguous && toggle(t("import.names.whole"), whole, (whole) => update(form, { whole })),
    ];
  }

  function addButton() {
    const count = read().names.length;
    return button(count > 1 ? t("import.names.add", { count }) : t("action.add"), submit, "primary");
  }
  return { fields, addButton };
}

/** @param {Guest} guest */
const listed = ({ name, avatar: face }) =>
  h("li", { ".too-long": isTooLong(name) }, avatar(face), h("bdi", {}, name));

/** Adds people in order, and lists those who were refused. @param {Guest[]} guests @param {Adding["add"]} add */
async function addEach(guests, add) {
  /** @type {{name: string, problem: Problem}[]} */
  const refused = [];
  for (const guest of guests) {
    const stopped = refused.find(({ problem }) => !ABOUT_THE_NAME.includes(problem.code));
    try {
      if (stopped) throw stopped.problem;
      if (isTooLong(guest.name)) throw new Problem("name_too_long", { limit: store.me.menu.max_name });
      await add(guest);
    } catch (error) {
      refused.push({ name: guest.name, problem: asProblem(error) });
    }
  }
  return refused;
}

/** @param {{name: string}[]} known @param {{name: string, problem: Problem}[]} left */
function report(known, left) {
  const line = (/** @type {string} */ key, /** @type {{name: string}[]} */ people) =>
    people.length > 0 ? [t(key, { names: listOf(people.map(({ name }) => name)) })] : [];
  const causes = new Set(left.map(({ problem }) => explain(problem)));
  return [...line("import.names.known", known), ...line("import.names.left", left), ...causes].join(" ");
}
