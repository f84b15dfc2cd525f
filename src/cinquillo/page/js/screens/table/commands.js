// Telling the table what to do.

import { backend } from "../../backend/index.js";
import { asProblem } from "../../backend/problem.js";
import { toast } from "../../ui/messages.js";
import { sound } from "../../ui/sounds.js";
import { expectNewScreen, once } from "../../ui/taps.js";
import { explain } from "../shared/problems.js";

/** @import {Problem} from "../../backend/problem.js" */
/** @import {Command} from "../../protocol.js" */
/** @import {Visit} from "./state.js" */

const CLEAR_THE_TABLE = ["deal", "ready", "skip", "end_match"];

/** Gives the answer, or throws. @param {Visit} table @param {Command} command */
export const carryOut = ({ id }, command) =>
  once(JSON.stringify([id, command]), () => backend.command(id, command));

/** Says why if refused, and gives false. @param {Visit} table @param {Command} command @param {(problem: Problem) => boolean} [told] true if it has said why in its own way */
export async function send(table, command, told) {
  if (CLEAR_THE_TABLE.includes(command.type)) expectNewScreen();
  try {
    await carryOut(table, command);
    return true;
  } catch (error) {
    // A stale command is a double tap or an old picture: a fresh state is the whole answer.
    if (asProblem(error).code !== "stale" && !told?.(asProblem(error))) {
      toast(explain(error, table.state?.rules.family));
      sound("wrong");
    }
    return false;
  }
}
