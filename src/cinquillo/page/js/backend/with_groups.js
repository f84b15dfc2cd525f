// Sends the calls about pads and groups through groups.js, which is kept out of the first load.

import { watchApp } from "./device/status.js";

/** @import {Backend} from "./interface.js" */

const NAMES = ["openPad", "pad", "changePad", "rematchPad", "deletePad", "pads", "group", "standings"];

/** @param {Backend} usual @param {Backend} device @returns {Backend} */
export function withGroups(usual, device) {
  /** @type {ReturnType<typeof import("./groups.js").overGroups> | undefined} */
  let made;
  async function groups() {
    const { overGroups } = await import("./groups.js");
    made ??= overGroups(usual, device);
    return made;
  }
  // It also keeps the groups' pages fresh, whether or not one is opened.
  watchApp(({ local, engine }) => local && engine === "ready" && !made && groups().catch(() => {}));
  const calls = NAMES.map((name) => [
    name,
    async (/** @type {unknown[]} */ ...args) => Reflect.get(await groups(), name)(...args),
  ]);
  return {
    ...usual,
    ...Object.fromEntries(calls),
    follow(name, id, query, tell) {
      if (!["pad", "group", "league"].includes(name)) return usual.follow(name, id, query, tell);
      let stopped = false;
      const following = groups().then(
        (loaded) => loaded.follow(name, id, query, (news) => stopped || tell(news)),
        () => tell({ problem: { code: "offline", params: {} }, fatal: true }),
      );
      return () => {
        stopped = true;
        following.then((stop) => stop?.());
      };
    },
  };
}
