"""A worker process: it reads deals to play, and writes their tally or the error that stopped them."""

import os
import pickle
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from cinquillo.arena.contest import Contest
from cinquillo.arena.errors import ArenaError
from cinquillo.arena.referee import play_deals
from cinquillo.arena.tally import Tally

Orders = SimpleQueue[tuple[Contest, range]]


def _listen(pipe: BinaryIO, orders: Orders) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            orders.put(pickle.load(pipe))
    # The arena has gone. Leave now, even if a bot is stuck in a loop.
    os._exit(0)


def main() -> None:
    # The pipes move out of a bot's reach: whatever it prints goes to stderr, and it has no input.
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    orders = Orders()
    Thread(target=_listen, args=(inward, orders), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answer: Tally | ArenaError
            try:
                answer = play_deals(*orders.get())
            except ArenaError as error:
                answer = error
            sys.stderr.flush()
            outward.write(pickle.dumps(answer))
    os._exit(0)


if __name__ == "__main__":
    main()
