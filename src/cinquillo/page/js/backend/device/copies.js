// What the page keeps in localStorage, to use until the engine is ready. The truth is in IndexedDB.

/** @param {string} name */
export function recalled(name) {
  try {
    return JSON.parse(localStorage.getItem(`cinquillo ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    localStorage.setItem(`cinquillo ${name}`, JSON.stringify(value));
  } catch {
    // The next launch waits for the engine instead.
  }
}
