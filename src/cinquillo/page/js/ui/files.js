// Saving and opening files.

import { build, h } from "./dom.js";

/** @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  build(h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} label @param {(file: File) => unknown} open */
export function fileButton(label, open) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    if (file) open(file);
    // Clear the input, or choosing the same file again would fire no event.
    target.value = "";
  };
  return h("label.plain.button.file", { key: label }, label, h("input", { type: "file", onchange }));
}

/**
 * Reads a text file in UTF-8, or in UTF-16 with a byte order mark as Notepad saves it. `Blob.text` would
 * garble the latter.
 * @param {Blob} file @returns {Promise<string | null>} null if the file cannot be read
 */
export function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.error ? null : String(reader.result));
    reader.readAsText(file);
  });
}
