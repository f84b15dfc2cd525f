"""Real states of a table, played below the browser and then put on show: far quicker than tapping."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from cinquillo.protocol.state import State
from cinquillo.protocol.validation import adapter
from cinquillo.store import SqlStore
from tests.service.house import House

MOMENTS = {
    "first turn": lambda state: state.you.legal_moves,
    "last lot": lambda state: state.you.legal_moves and len(state.match.sales) == 3,
    "late": lambda state: state.you.legal_moves and len(state.match.table) > 2 * len(state.rules.ranks),
    "result": lambda state: state.match.result,
    "final": lambda state: state.match.winners,
}
_STAGE = """async (state) => {
  const { backend } = await pageModule("backend/index.js");
  const place = `#/t/${state.id}${state.you.seats.length ? "" : "/tv"}`;
  if (location.hash === place) return window.tell({ state });
  await new Promise((followed) => {
    backend.follow = (name, id, query, tell) => {
      window.tell = tell;
      queueMicrotask(() => followed(tell({ state })));
      return () => {};
    };
    location.hash = place;
  });
}"""


@contextmanager
def backstage(folder):
    """Its loop runs on another thread, since Playwright has this one's."""
    runner = asyncio.Runner()
    with closing(SqlStore(folder)) as store, ThreadPoolExecutor(1) as thread:
        yield House(store, lambda work: thread.submit(runner.run, work).result())
        thread.submit(runner.close).result()


def alone(house, moment, game="classic", kind="match", pace="instant", child_help=None, **rules):
    house.open("Ana", game=game, kind=kind, house=rules, level="easy", pace=pace, child_help=child_help)
    return scene(house, moment)


def as_json(state):
    return json.loads(adapter(State).dump_json(state))


def scene(house, moment, me="Ana", *others):
    """Plays the open table on, through as many rounds as it takes."""
    reached = MOMENTS.get(moment, moment)
    while not reached(state := house.play_until(lambda s: reached(s) or s.match.result, me, *others)):
        for device in [me] if state.match.winners else [me, *others]:
            house.send(device, "deal" if state.match.winners else "ready")
        house.wait(1)
    return as_json(state)


def stage(page, state):
    page.wait_for_selector("main")
    page.evaluate(_STAGE, state)
