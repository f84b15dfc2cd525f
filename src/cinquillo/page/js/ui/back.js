// Back closes a dialog. Each has an entry in the browser's history, at the same address and one deeper.
// Closing it any other way leaves the entry there, since removing one takes time, and would race with a button
// that goes elsewhere. The next dialog reuses a spent entry, and Back and Forward step over it.

/** @returns {number} */
const depth = () => history.state?.depth ?? 0;
/** Two visits to one address are two screens, so each screen and its dialogs share an id. */
const here = () => ({ screen: history.state?.screen, depth: depth() });

let last = here();
/** @type {(() => void) | null} */
let unwound = null;

/** Gives a new dialog's depth. @param {number} under that of the one under it, or 0 */
export function deepen(under) {
  if (!history.state) history.replaceState({ screen: Math.random(), depth: 0 }, "");
  if (depth() <= under) history.pushState({ ...history.state, depth: depth() + 1 }, "");
  last = here();
  return depth();
}

/** @param {(depth: number) => boolean} closeDeeper gives whether any dialog was */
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

/** In place of this screen and its dialogs, so that Back does not lead here. @param {string} place */
export function replacePlace(place) {
  if (unwound) return;
  if (depth() === 0) return location.replace(place);
  unwound = () => {
    unwound = null;
    location.replace(place);
  };
  history.go(-depth());
}
