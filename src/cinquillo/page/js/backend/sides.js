// The rules for an app that has a server: which side answers a call, and how both sides' lists are joined.
// Nothing here reads the browser, so it is tested without one.

/** @import {Me, PadList, PadState, State} from "../protocol.js" */
/** @import {Call} from "./interface.js" */

/**
 * @typedef {object} Facts
 * @property {boolean} local whether the device has taken over this person's own things
 * @property {boolean} ready whether the engine has started
 * @property {boolean} held whether the call's subject is on the device
 * @property {boolean} partial whether past matches are still on their way from a server that can be reached
 */

/**
 * The id of the table, pad, group or tournament that a call is about, if any.
 * @param {Call} call @param {any[]} args @returns {string | null}
 */
export function subjectOf({ lives, route }, [first]) {
  if (lives === "subject" && route.includes("{id}")) return first;
  return lives !== "server" && typeof first?.group === "string" ? first.group : null;
}

/** Whether a call is about what one person keeps for themselves. @param {Call} call @param {any[]} args */
export function isPersonal(call, args) {
  const forSeveralDevices = args[0]?.shared && !args[0].one_device;
  return ["device", "history"].includes(call.lives) && !subjectOf(call, args) && !forSeveralDevices;
}

/**
 * "either" is whichever answers first. "server, else device" turns to the device if there is no connection.
 * @param {Call} call @param {any[]} args @param {Facts} facts
 * @returns {"device" | "server" | "either" | "server, else device"}
 */
export function sideFor(call, args, { local, ready, held, partial }) {
  if (subjectOf(call, args)) return held ? "device" : "server";
  if (!local) return "server";
  // A lobby needs its rules and its QR code, and must not wait for the engine to get them.
  if (call.lives === "anywhere") return ready ? "device" : "either";
  if (!isPersonal(call, args)) return "server";
  // A challenge that a device made is all in its link. Any other is a row in the server's database.
  if (args[0]?.challenge && !args[0].challenge.startsWith("z")) return "server";
  return call.lives === "history" && partial ? "server, else device" : "device";
}

/** Whether a table or a pad is one person's own, and so synchronises. @param {State | PadState} state */
export function isOwn(state) {
  if (state.group) return false;
  return "you" in state
    ? !(state.tournament || state.traits.strangers) && (!state.code || state.one_device)
    : true;
}

/** Whether nothing will happen at a table or on a pad until its player acts. @param {State | PadState} state */
export function waitsForPlayer(state) {
  if (!("you" in state)) return true;
  const { match, you, countdown } = state;
  return (
    countdown === null && (!match || match.result !== null || (you.legal_moves.length > 0 && !you.forced))
  );
}

/** How far a table or a pad has got. Each side counts its revisions apart. @param {State | PadState} state */
const progressOf = (state) => ("you" in state ? state.step : state.lines.length);

/** @param {State} state */
const positionOf = ({ match, you }) => JSON.stringify([{ ...match, id: 0 }, you.hand]);

/**
 * Whether the device's copy has all that the server has shown. It is further on if another tab has already
 * taken it over. A table's steps count its earlier matches too, which a copy lacks, so a rematch is known by
 * its position.
 * @param {State | PadState} copy @param {State | PadState} shown
 */
export const hasCaughtUp = (copy, shown) =>
  progressOf(copy) >= progressOf(shown) ||
  ("you" in copy && "you" in shown && positionOf(copy) === positionOf(shown));

/** @template {{id: string}} Item @param {Item[]} first @param {Item[]} second */
const eachOnce = (first, second) => [
  ...first,
  ...second.filter(({ id }) => !first.some((it) => it.id === id)),
];

/**
 * The device knows best about a person's own things, even those that it has deleted, except for those whose
 * latest changes are still only on the server.
 * @template {{id: string, touched_ms: number}} Item
 * @param {Item[]} here @param {Item[]} there @param {(item: Item) => boolean} own @param {string[]} ahead
 */
function joinedList(here, there, own, ahead) {
  const fromServer = there.filter((item) => !own(item) || ahead.includes(item.id));
  return eachOnce(fromServer, here).sort((a, b) => b.touched_ms - a.touched_ms);
}

/** @param {Me} here @param {Me | null} there @param {string[]} ahead @returns {Me} */
export function joinedProfile(here, there, ahead) {
  if (!there) return here;
  const { settings, menu, streak, puzzles_due } = here;
  return {
    ...here,
    ...there,
    ...{ settings, menu, streak, puzzles_due },
    tables: joinedList(here.tables, there.tables, ({ own }) => own, ahead),
    groups: eachOnce(there.groups, here.groups),
    tournaments: eachOnce(there.tournaments, here.tournaments),
  };
}

/** @param {PadList} here @param {PadList | null} there @param {string[]} ahead @returns {PadList} */
export const joinedPads = (here, there, ahead) => ({
  pads: joinedList(here.pads, there?.pads ?? [], ({ group }) => !group, ahead),
});
