// Builds the service's client: one function for each declared call, sent through the given transport (HTTP or
// the app's worker).

import { CALLS } from "./calls.js";

/** @import {Calls} from "../protocol.js" */
/** @import {Call} from "./interface.js" */

/**
 * @param {(call: Call, args: any[]) => Promise<unknown>} send sends a call; `args` holds the path's values, then the body, then the query
 * @param {(call: Call) => boolean} [offers] whether the transport can answer a call
 */
export function clientOver(send, offers = () => true) {
  const calls = Object.entries(CALLS).map(([name, declared]) => ({ name, ...declared }));
  const functions = calls
    .filter(offers)
    .map((call) => [call.name, (/** @type {any[]} */ ...args) => send(call, args)]);
  return /** @type {Calls} */ (Object.fromEntries(functions));
}
