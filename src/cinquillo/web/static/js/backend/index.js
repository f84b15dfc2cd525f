// The backend that every screen goes through.

import { remote } from "./remote.js";

/** @import {Backend} from "./interface.js" */

/** @type {Backend} */
export const backend = remote;
