// The one client. It has a function for each of the service's calls, and sends it by whichever transport it is given.

import { CALLS } from "./calls.js";

/** @import {Calls} from "../protocol.js" */
/** @import {Call} from "./interface.js" */

/**
 * @param {(call: Call, args: any[]) => Promise<unknown>} send the arguments are the path's values, the body, and the query
 * @param {(call: Call) => boolean} [offers] whether the transport can answer a call
 */
export function clientOver(send, offers = () => true) {
  const calls = Object.entries(CALLS).map(([name, declared]) => ({ name, ...declared }));
  const functions = calls
    .filter(offers)
    .map((call) => [call.name, (/** @type {any[]} */ ...args) => send(call, args)]);
  return /** @type {Calls} */ (Object.fromEntries(functions));
}
