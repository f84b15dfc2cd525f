// Form controls.

import { h } from "./dom.js";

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
  // A form of its own keeps this group apart from one with the same name behind a dialog.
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
 * One line of text and its button.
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
