// Added to a copy of the app by benchmarks/app.py. It only watches, and calls what the screens call.

const channel = new BroadcastChannel("probe");
const loaded = import("./js/backend/index.js").then(({ backend }) => backend);
const probe = { drawn: null, moved: null, app: {} };
window.probe = probe;
loaded.then((backend) => backend.watchApp((app) => (probe.app = app)));

/** Follows a table, and gives a function that waits until it is my turn or the round is over. */
async function follow(id) {
  let [state, wake] = [null, () => {}];
  const stop = (await loaded).follow("table", id, {}, (news) => {
    state = news.state;
    wake();
  });
  async function turn() {
    while (!((state?.you.legal_moves.length && !state.you.forced) || state?.match.result)) await new Promise((done) => (wake = done));
    return state;
  }
  return Object.assign(turn, { stop });
}

const play = async ({ id, step, you }) => (await loaded).command(id, { type: "play", step, move: you.legal_moves[0] });

addEventListener("unhandledrejection", ({ reason }) => (probe.failed = String(reason.code ?? reason)));

new MutationObserver(async (_, observer) => {
  if (!document.querySelector(".hand .card")) return;
  observer.disconnect();
  requestAnimationFrame(() => (probe.drawn = performance.now()));
  if (location.search !== "?move") return;
  const turn = await follow(location.hash.split("/")[2]);
  await play(await turn());
  probe.moved = performance.now();
  await turn();
  probe.settled = true;
}).observe(document, { childList: true, subtree: true });

probe.python = (code) =>
  new Promise((resolve) => {
    channel.onmessage = ({ data }) => resolve(data);
    channel.postMessage(code);
  });

/** The page gives a table the pace in its settings, which the home screen reads as it is entered. */
probe.hurry = async () => {
  await (await loaded).changeSettings({ pace: "instant" });
  dispatchEvent(new Event("hashchange"));
  await (await loaded).me();
};

probe.open = async (wanted) => (await (await loaded).openTable({ pace: "instant", ...wanted })).id;

/** Each move's time, from the call until it is stored and its state has come. */
probe.playRounds = async (id, rounds, withHints) => {
  const [backend, turn, times] = [await loaded, await follow(id), []];
  while (rounds) {
    const state = await turn();
    if (state.match.result) {
      if (--rounds) await backend.command(id, { type: state.match.winners.length ? "deal" : "ready", step: state.step });
      continue;
    }
    if (withHints && state.match.history.length < 4) await backend.hint(id);
    const start = performance.now();
    await play(state);
    times.push(performance.now() - start);
  }
  turn.stop();
  return times;
};

/** How long a review takes, and the longest that the page's own timer waits meanwhile. */
probe.review = async (id) => {
  const backend = await loaded;
  const record = await backend.record(id);
  let [start, last, gap] = [performance.now(), performance.now(), 0];
  const ticking = setInterval(() => ([gap, last] = [Math.max(gap, performance.now() - last), performance.now()]), 5);
  await backend.review(record, { round: 0, seat: 0, level: "normal" });
  clearInterval(ticking);
  return [performance.now() - start, gap];
};
