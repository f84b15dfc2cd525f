// Form controls.

import { h } from "./dom.js";
import { announce, toast } from "./messages.js";
import { icon } from "./pictures.js";
import { t } from "./words.js";

/** @import {Child, Props} from "./dom.js" */

/**
 * A row of radio buttons.
 * @template T
 * @param {string} legend
 * @param {T[]} values
 * @param {T} chosen
 * @param {(value: T) => Child} label
 * @param {(value: T) => unknown} choose
 * @param {string} [kind]
 */
export function choice(legend, values, chosen, label, choose, kind = "segments") {
  const options = values.map((value) =>
    h(
      "label",
      { key: String(value), ".chosen": value === chosen },
      h("input", { type: "radio", name: legend, checked: value === chosen, onchange: () => choose(value) }),
      h("span.option", {}, label(value)),
    ),
  );
  // Each radio group gets its own form, which keeps it apart from a group with the same name behind a dialog.
  return h(
    "form.field",
    { key: legend },
    h("fieldset", {}, h("legend", {}, legend), h(`div.${kind}`, {}, options)),
  );
}

/**
 * @template T
 * @param {string} legend
 * @param {T[]} values
 * @param {T} chosen
 * @param {(value: T) => string} label
 * @param {(value: T) => unknown} choose
 */
export function dropdown(legend, values, chosen, label, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    choose(/** @type {T} */ (values[target.selectedIndex]));
  const options = values.map((value) => h("option", { selected: value === chosen }, label(value)));
  return h("label.row-field", { key: legend }, h("span", {}, legend), h("select", { onchange }, options));
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} set */
export function toggle(label, on, set) {
  return h(
    "label.row-field",
    { key: label },
    h("span", {}, label),
    h("input.switch", { type: "checkbox", role: "switch", checked: on, onchange: () => set(!on) }),
  );
}

/**
 * Draws a form with one text field and a submit button.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} submit
 * @param {Props} [props]
 */
export function entry(label, action, submit, props = {}) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    submit(String(new FormData(event.target).get("text")));
  };
  return h(
    "form.entry",
    { key: label, onsubmit },
    h(
      "label.field",
      {},
      h("span", {}, label),
      h("input", { name: "text", required: true, autocomplete: "off", ...props }),
    ),
    h("button.plain.button", {}, action),
  );
}

/**
 * Draws a field for a whole number, which can be typed or changed with the minus and plus buttons beside it.
 * @param {string} label
 * @param {number} value
 * @param {{low: number, high: number, by?: number, key?: string}} range pass `key` if the label changes between redraws
 * @param {(value: number) => unknown} set
 */
export function stepper(label, value, { low, high, by, key }, set) {
  /** @param {"less" | "more"} way @param {number} to */
  function step(way, to) {
    const [name, within] = [t(`stepper.${way}`, { name: label }), Math.max(low, Math.min(high, to))];
    const onclick = () => within !== value && [set(within), announce(`${label}: ${within}`)];
    // Use `aria-disabled`, because `disabled` would drop the keyboard's focus.
    const props = {
      type: "button",
      key: way,
      "aria-label": name,
      "aria-disabled": within === value,
      onclick,
    };
    return h("button.icon-button", props, icon(way === "less" ? "minus" : "plus"));
  }
  function onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
    const typed = /^\d+$/.test(target.value.trim()) ? Number(target.value) : Number.NaN;
    if (typed >= low && typed <= high) return set(typed);
    target.value = String(value);
    return toast(t("stepper.range", { low, high }));
  }
  // Bigger numbers go in bigger steps, and land on round ones.
  const stride = (/** @type {number} */ from) =>
    by ?? (high <= 50 || from < 10 ? 1 : from < 50 ? 5 : from < 150 ? 10 : 50);
  const [down, up] = [stride(value - 1), stride(value)];
  return h(
    "div.row-field",
    { key: key ?? label },
    h("span", { "aria-hidden": true }, label),
    h(
      "span.stepper",
      {},
      step("less", Math.floor((value - 1) / down) * down),
      h("input", { value, inputmode: "numeric", autocomplete: "off", "aria-label": label, onchange }),
      step("more", (Math.floor(value / up) + 1) * up),
    ),
  );
}
