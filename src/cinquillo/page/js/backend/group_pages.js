// The last page, standings and league of each of the server's groups, kept to be shown when there is no connection.

import { keep, recalled } from "./device/copies.js";
import { status, watchApp } from "./device/status.js";
import { hasMirror, padCopies } from "./device/stored_pads.js";
import { withUnsaved } from "./group_pads.js";
import { askOnce } from "./http.js";
import { Problem } from "./problem.js";
import { serverProfile } from "./reach.js";
import { PATIENCE_MS, serverElse } from "./server_else.js";

/** @import {GroupState, Standings} from "../protocol.js" */
/** @import {Backend, GroupPage, LeaguePage, News} from "./interface.js" */
/** @typedef {{group: GroupState, ms: number, standings?: Standings, edition?: string, league?: LeaguePage}} Kept */

const PAGES = "server's groups";

/** A borrowed browser's copies are the lender's. @returns {Record<string, Kept>} */
const pages = () => (status.usable && recalled(PAGES)) || {};

/** @param {(all: Record<string, Kept>) => Record<string, Kept>} edit */
const keepPages = (edit) => status.usable && keep(PAGES, edit(pages()));

/** @param {(id: string) => boolean} stays */
const keepOnly = (stays) =>
  keepPages((all) => Object.fromEntries(Object.entries(all).filter(([id]) => stays(id))));

/** Leaves out the invitation's key, and what is true only for the moment. @param {GroupState} state */
async function keepPage(state) {
  if (!status.usable) return;
  const { id, edition } = state;
  const group = { ...state, invitation: "", personal_key: null, knocks: [], newcomers: [], tables: [] };
  const before = pages()[id];
  const isCurrent = before?.edition === edition;
  // The time that is shown is that of the standings, if those are the older.
  keepPages((all) => ({ ...all, [id]: { ...before, group, ms: (!isCurrent && before?.ms) || Date.now() } }));
  if (isCurrent || !status.local) return;
  const standings = await askOnce("standings", [id]);
  keepPages((all) => (all[id] ? { ...all, [id]: { ...all[id], standings, edition, ms: Date.now() } } : all));
}

/** @param {Kept} kept @returns {Promise<GroupPage>} */
async function pageFrom({ group, ms }) {
  // The device's pads are fresher than the page's, since synchronising and scoring both change them.
  const here = (await padCopies()).flatMap(({ summary }) =>
    summary?.group === group.id && summary.winners.length === 0 ? summary : [],
  );
  here.sort((a, b) => b.touched_ms - a.touched_ms);
  return { ...(await withDevicePads(group, here)), as_of_ms: ms };
}

/** @param {GroupState} group @returns {Promise<GroupPage>} */
async function withDevicePads(group, listed = group.pads) {
  const unsaved = (await withUnsaved([], group.id)).map(({ id }) => id);
  return { ...group, pads: await withUnsaved(listed, group.id), unsaved };
}

/** @param {GroupState} group */
const peopleOf = ({ name, me, members, merged }) => JSON.stringify([name, me, members, merged]);

/** @param {Backend} usual answers for a group that is stored on the device, or of which nothing is kept */
export function groupPages(usual) {
  /** Each is called when the app's status has changed. @type {Set<() => void>} */
  const followers = new Set();
  /** The sync's count of news when the groups were last fetched. @type {number | null} */
  let received = null;

  /** Fetches every group, since the signal may go before the person has opened one. */
  async function fetchAll() {
    const groups = (await serverProfile.get())?.groups ?? [];
    for (const { id } of groups) await keepPage(await askOnce("group", [id]));
  }

  watchApp(async ({ local, connected, sync }) => {
    for (const follower of followers) follower();
    if (!(local && connected && sync?.caught_up) || sync.busy || sync.problem) return;
    if (sync.received === received) return;
    received = sync.received;
    for (const id of Object.keys(pages())) if (!(await hasMirror(id))) keepOnly((each) => each !== id);
    await fetchAll().catch(() => {
      received = null;
    });
  });

  return {
    /** @type {Backend["group"]} */
    group(id) {
      const kept = pages()[id];
      return kept ? serverElse("group", [id], () => pageFrom(kept)) : usual.group(id);
    },

    /** @type {Backend["standings"]} */
    async standings(id, query) {
      const kept = pages()[id];
      if (!kept || status.connected) return usual.standings(id, query);
      if (!kept.standings || query?.season || query?.member) throw new Problem("offline");
      return kept.standings;
    },

    /** Of a league, the latest day that was looked at is kept. @param {string} id @param {{day?: string}} query @param {(news: News<any>) => void} tell */
    followLeague: (id, query, tell) =>
      usual.follow("league", id, query, (news) => {
        const kept = pages()[id];
        if ("problem" in news) return tell(kept?.league && !news.fatal ? { state: kept.league } : news);
        const league = { ...news.state, as_of_ms: Date.now() };
        if (kept && league.day >= (kept.league?.day ?? ""))
          keepPages((all) => ({ ...all, [id]: { ...kept, league } }));
        tell(news);
      }),

    /** @param {string} id @param {(news: News<any>) => void} tell */
    async follow(id, tell) {
      /** @type {GroupState | null} */
      let live = null;
      let [stopped, isLate, turns, told] = [false, false, 0, ""];

      async function show() {
        const [turn, kept] = [++turns, pages()[id]];
        const isCutOff = !status.connected || (isLate && !live);
        const state = await (kept && isCutOff ? pageFrom(kept) : live && withDevicePads(live));
        if (!state || stopped || turn !== turns || JSON.stringify(state) === told) return;
        told = JSON.stringify(state);
        tell({ state });
      }

      const timer = setTimeout(() => {
        isLate = true;
        show();
      }, PATIENCE_MS / 2);
      const stop = usual.follow("group", id, {}, (news) => {
        if (status.held.includes(id)) return tell(news);
        if ("state" in news) {
          const before = pages()[id]?.group;
          if (!before || peopleOf(before) !== peopleOf(news.state)) usual.synchronise?.();
          live = news.state;
          keepPage(news.state).catch(() => {});
        } else if (news.fatal) {
          if (news.problem.code === "no_such_group") keepOnly((each) => each !== id);
          stopped = true;
          usual.synchronise?.();
        }
        if ("problem" in news && (news.fatal || !pages()[id])) tell(news);
        show();
      });
      followers.add(show);
      return () => {
        stopped = true;
        clearTimeout(timer);
        followers.delete(show);
        stop();
      };
    },
  };
}
