// Keeping a tournament's state fresh, and sending it commands.

import { backend } from "../../backend/index.js";
import { store, update } from "../../store.js";
import { isShown } from "../../ui/page.js";
import { once } from "../../ui/taps.js";
import { follow } from "../shared/following.js";
import { complain } from "../shared/problems.js";
import { addressOf, myTable, onPads } from "./facts.js";

/** @import {TournamentCommand, TournamentState} from "../../protocol.js" */
/** @typedef {ReturnType<typeof arrive>} Visit */

/** @param {string} id @param {boolean} tv */
export const arrive = (id, tv) => ({
  id,
  tv,
  state: /** @type {TournamentState | null} */ (null),
  /** Why it is not being followed. */
  problem: /** @type {unknown} */ (null),
  /** How many states have been pushed. One that comes during a command may be newer than its answer. */
  told: 0,
  guest: firstGuess(store.me),
});

/** Few change the face that they are offered, and a room would be all foxes. @param {typeof store.me} me */
function firstGuess({ settings: { name, avatar }, menu: { avatars } }) {
  return { name, avatar: (!name && avatars[Math.floor(Math.random() * avatars.length)]) || avatar };
}

/** @param {Visit} visit @param {AbortSignal} leaving */
export function followTournament(visit, leaving) {
  follow(
    "tournament",
    visit.id,
    leaving,
    (state) => {
      visit.told++;
      take(visit, state);
    },
    (problem, fatal) => update(visit, { problem, state: fatal ? null : visit.state }),
  );
}

/** A player who is waiting goes to a new table unasked. @param {Visit} visit @param {TournamentState} state */
function take(visit, state) {
  const [before, table] = [visit.state, myTable(state)];
  update(visit, { state, problem: null });
  const isNew = before && table?.id && table.status === "playing" && table.id !== myTable(before)?.id;
  if (isNew && isShown(visit) && !(visit.tv || state.organiser || onPads(state)))
    location.assign(addressOf(state, table));
}

/** Rejects if it is refused. @param {Visit} visit @param {TournamentCommand} command */
export const carryOut = (visit, command) =>
  once(JSON.stringify(command), async () => {
    const { told } = visit;
    const state = await backend.tournamentCommand(visit.id, command);
    if (told === visit.told) take(visit, state);
  });

/** Says why if it is refused, and gives false. @param {Visit} visit @param {TournamentCommand} command */
export const send = (visit, command) =>
  carryOut(visit, command).then(
    () => true,
    (error) => Boolean(complain(error)),
  );
