"""The peer, `cinquillo-core`, timed in an environment of its own, since it too imports as `cinquillo`."""

import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

REQUIREMENT = "cinquillo-core==0.1.0"

_TIMED = """
import sys, time
from cinquillo.bot_jugador import BotJugador
from cinquillo.motor import MotorJuego

rounds = int(sys.argv[1])
start = time.perf_counter()
for _ in range(rounds):
    players = [BotJugador(name) for name in "abcd"]
    engine = MotorJuego()
    engine.nueva_partida(players)
    for _ in range(400):
        engine.jugar_turno()
        if engine.partida.finalizada:
            break
    else:
        sys.exit("the peer's round did not end")
print(rounds / (time.perf_counter() - start))
"""


@contextmanager
def peer() -> Iterator[Callable[[int], float]]:
    """Gives a function from a number of four-player rounds to the peer's rounds a second."""
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run(
            [python, "-m", "pip", "install", "--quiet", REQUIREMENT], check=True, capture_output=True
        )
        yield lambda rounds: float(subprocess.check_output([python, "-I", "-c", _TIMED, str(rounds)]))
