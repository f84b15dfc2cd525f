// Where a review stands, kept in its address as ROUND-SEAT-MOVES so that Back and a reload return there.

/** @typedef {{round: number, seat: number | null, ply: number | null}} Place round 0 is the last */

// Safari refuses more than about ten changes of address a second, and a held key makes more.
const SETTLE_MS = 150;
let timer = 0;

/** @param {string} [text] @returns {Place} */
export function readPlace(text = "") {
  const [, round, seat, ply] = /^(\d{1,3})-(\d)-(\d{1,4})$/.exec(text) ?? [];
  return round
    ? { round: Number(round), seat: Number(seat), ply: Number(ply) }
    : { round: 0, seat: null, ply: null };
}

/** @param {string} address the review's, without a place @param {Place} place @param {() => boolean} wanted */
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
