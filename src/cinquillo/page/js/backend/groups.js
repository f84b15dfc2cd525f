// What an app can still do in its server's groups when there is no connection. This module is loaded on demand.

import { report, watchApp } from "./device/status.js";
import { leftPads } from "./device/stored_pads.js";
import { groupPads } from "./group_pads.js";
import { groupPages } from "./group_pages.js";

/** @import {Backend, News} from "./interface.js" */

/** @param {Backend} usual @param {Backend} device */
export function overGroups(usual, device) {
  const [pads, pages] = [groupPads(usual, device), groupPages(usual)];
  let received = -1;
  watchApp(async ({ sync }) => {
    if (received === (sync?.received ?? 0)) return;
    received = sync?.received ?? 0;
    report({ left: await leftPads() });
  });
  return {
    ...pads,
    ...pages,
    /** @param {string} name @param {string} id @param {{day?: string}} query @param {(news: News<any>) => void} tell */
    follow: (name, id, query, tell) =>
      name === "league"
        ? pages.followLeague(id, query, tell)
        : (name === "pad" ? pads : pages).follow(id, tell),
  };
}
