// All that a table loads of the challenges before one is sent.

import { store } from "../../store.js";
import { once } from "../../ui/taps.js";
import { withStyles } from "../shared/late.js";
import { complain } from "../shared/problems.js";

/** Offers the round that has just ended as a challenge, or as the answer to one. @param {string} table */
export const openChallenge = (table) =>
  once("challenges", async () => {
    const { screen } = store;
    const { sendRound } = await withStyles(import("./index.js"), "challenges");
    if (store.screen === screen) await sendRound(table);
  }).catch(complain);
