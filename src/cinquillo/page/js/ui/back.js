// Makes the browser's Back button close a dialog. Each dialog gets a history entry with the same address and
// a depth one greater. Closing a dialog in any other way leaves its entry in place, because removing an entry
// is asynchronous and would race with a button that navigates. The next dialog reuses a leftover entry, and
// Back and Forward skip over it.

/** @returns {number} */
const depth = () => history.state?.depth ?? 0;
/**
 * Identifies the current history entry. A screen and its dialogs share a random id, because the address alone
 * cannot tell two visits apart.
 */
const here = () => ({ screen: history.state?.screen, depth: depth() });

let last = here();
/** @type {(() => void) | null} */
let unwound = null;

/**
 * Adds or reuses a history entry for a new dialog, and returns the dialog's depth.
 * @param {number} under the depth of the dialog beneath it, or 0
 */
export function deepen(under) {
  if (!history.state) history.replaceState({ screen: Math.random(), depth: 0 }, "");
  if (depth() <= under) history.pushState({ ...history.state, depth: depth() + 1 }, "");
  last = here();
  return depth();
}

/** @param {(depth: number) => boolean} closeDeeper closes the dialogs deeper than `depth`, and returns whether there were any */
export function watchBack(closeDeeper) {
  addEventListener("popstate", () => {
    const from = last;
    last = here();
    if (unwound) unwound();
    else if (!history.state || from.screen !== last.screen) return;
    else if (last.depth > from.depth) history.forward();
    else if (last.depth < from.depth && !closeDeeper(last.depth)) history.back();
  });
}

/**
 * Navigates to `place`, replacing the history entries of this screen and its dialogs, so that Back does not
 * return here.
 * @param {string} place
 */
export function replacePlace(place) {
  if (unwound) return;
  if (depth() === 0) return location.replace(place);
  unwound = () => {
    unwound = null;
    location.replace(place);
  };
  history.go(-depth());
}
