// Keeping a tournament's state fresh, and sending it commands.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { store, update } from "../../store.js";
import { isShown } from "../../ui/page.js";
import { once } from "../../ui/taps.js";
import { complain } from "../shared/problems.js";
import { addressOf, myTable, onPads } from "./facts.js";

/** @import {TournamentCommand} from "../../backend/interface.js" */
/** @import {TournamentState} from "../../protocol.js" */
/** @typedef {ReturnType<typeof arrive>} Visit */

const POLL_MS = 2500;

/** @param {string} id @param {boolean} tv */
export const arrive = (id, tv) => ({
  id,
  tv,
  state: /** @type {TournamentState | null} */ (null),
  /** Why the last look failed. */
  problem: /** @type {unknown} */ (null),
  /** How many commands have been answered. A look that began before one is out of date. */
  answered: 0,
  guest: firstGuess(store.me),
});

/** Few change the face that they are offered, and a room would be all foxes. @param {typeof store.me} me */
function firstGuess({ settings: { name, avatar }, menu: { avatars } }) {
  return { name, avatar: (!name && avatars[Math.floor(Math.random() * avatars.length)]) || avatar };
}

/** @param {Visit} visit @param {AbortSignal} leaving */
export async function follow(visit, leaving) {
  let wake = () => {};
  document.addEventListener("visibilitychange", () => wake(), { signal: leaving });
  for (let first = true; !leaving.aborted; first = false) {
    const { answered } = visit;
    try {
      const state = (first || !document.hidden) && (await backend.tournament(visit.id));
      if (state && answered === visit.answered) take(visit, state);
    } catch (problem) {
      if (asProblem(problem).code === "no_such_tournament") return update(visit, { problem, state: null });
      update(visit, { problem });
    }
    await new Promise((resume) => {
      wake = () => resume(null);
      setTimeout(resume, POLL_MS);
    });
  }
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
    const state = await backend.tournamentCommand(visit.id, command);
    visit.answered++;
    take(visit, state);
  });

/** Says why if it is refused, and gives false. @param {Visit} visit @param {TournamentCommand} command */
export const send = (visit, command) =>
  carryOut(visit, command).then(
    () => true,
    (error) => Boolean(complain(error)),
  );
