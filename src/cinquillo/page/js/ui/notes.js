// Small notes that this browser keeps in localStorage. Where storage is forbidden, they last until the page
// closes.

import { store, update } from "../store.js";

/** @param {string} name @returns {string} */
export function noted(name) {
  try {
    return store.notes[name] ?? localStorage.getItem(`cinquillo.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} [value] */
export function note(name, value = "yes") {
  if (noted(name) === value) return;
  update(store.notes, { [name]: value });
  try {
    if (value) localStorage.setItem(`cinquillo.${name}`, value);
    else localStorage.removeItem(`cinquillo.${name}`);
  } catch {}
}
