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
  /** The error that has interrupted the tournament's updates, if any. */
  problem: /** @type {unknown} */ (null),
  /**
   * How many states have been pushed. A state pushed during a command may be newer than the command's answer.
   */
  pushes: 0,
  guest: suggestedGuest(store.me),
});

/**
 * The name and avatar to offer a new entrant. Someone with no name yet gets a random avatar, because few
 * people change it and the whole room would otherwise be foxes.
 * @param {typeof store.me} me
 */
function suggestedGuest({ settings: { name, avatar }, menu: { avatars } }) {
  return { name, avatar: (!name && avatars[Math.floor(Math.random() * avatars.length)]) || avatar };
}

/** @param {Visit} visit @param {AbortSignal} leaving */
export function followTournament(visit, leaving) {
  follow(
    "tournament",
    visit.id,
    leaving,
    (state) => {
      visit.pushes++;
      receive(visit, state);
    },
    (problem, fatal) => update(visit, { problem, state: fatal ? null : visit.state }),
  );
}

/**
 * Shows a new state of the tournament. A waiting player who has just been given a table is taken straight to
 * it.
 * @param {Visit} visit @param {TournamentState} state
 */
function receive(visit, state) {
  const [before, table] = [visit.state, myTable(state)];
  update(visit, { state, problem: null });
  const isNew = before && table?.id && table.status === "playing" && table.id !== myTable(before)?.id;
  if (isNew && isShown(visit) && !(visit.tv || state.organiser || onPads(state)))
    location.assign(addressOf(state, table));
}

/**
 * Sends a command and shows the resulting state. The promise rejects if the command is refused.
 * @param {Visit} visit @param {TournamentCommand} command
 */
export const carryOut = (visit, command) =>
  once(JSON.stringify(command), async () => {
    const { pushes } = visit;
    const state = await backend.tournamentCommand(visit.id, command);
    if (pushes === visit.pushes) receive(visit, state);
  });

/**
 * Sends a command and resolves to true. On a refusal, shows the error and resolves to false.
 * @param {Visit} visit @param {TournamentCommand} command
 */
export const send = (visit, command) =>
  carryOut(visit, command).then(
    () => true,
    (error) => Boolean(complain(error)),
  );
