// Keeps a review's position in its address, as ROUND-SEAT-MOVES, so that Back and a reload return to it.

/** @typedef {{round: number, seat: number | null, ply: number | null}} Place Round 0 means the last round. */

// Changes of address are debounced: Safari refuses more than about ten a second, and a held key makes more.
const SETTLE_MS = 150;
let timer = 0;

/** @param {string} [text] @returns {Place} */
export function readPlace(text = "") {
  const [, round, seat, ply] = /^(\d{1,3})-(\d)-(\d{1,4})$/.exec(text) ?? [];
  return round
    ? { round: Number(round), seat: Number(seat), ply: Number(ply) }
    : { round: 0, seat: null, ply: null };
}

/** @param {string} address the review's address without a position @param {Place} place @param {() => boolean} wanted */
export function keepPlace(address, { round, seat, ply }, wanted) {
  if (seat === null || ply === null) return;
  const from = location.hash;
  const write = () => history.replaceState(history.state, "", `${address}/${round}-${seat}-${ply}`);
  const crowded = timer !== 0;
  clearTimeout(timer);
  if (!crowded) write();
  timer = setTimeout(() => {
    timer = 0;
    if (crowded && wanted() && location.hash === from) write();
  }, SETTLE_MS);
}
