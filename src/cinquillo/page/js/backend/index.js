// The backend that every screen goes through.

import { httpBackend } from "./http.js";

/** @import {Backend} from "./interface.js" */

/** @type {Backend} */
export const backend = httpBackend;
