"""The command line. Each command imports what it needs when it runs, so that none waits for the others."""

import sys
from collections.abc import Callable

import typer

from cinquillo.cli import arena, coaching, home, keeping, playing, ranking, serving
from cinquillo.cli.errors import complain
from cinquillo.cli.help import Command, Group
from cinquillo.locales import Catalogue, system_language
from cinquillo.terminal.screen import OutputError, prepare_streams

_EXAMPLES: dict[Callable[..., None], str] = {
    playing.terminal: "--level hard --players 3",
    playing.rules: "parejas",
    coaching.advise: '--hand "6o 4c 5e" --table "1-5o 5-12c" --counts 8,9,9',
    coaching.replay: "record.txt --review",
    arena.arena: "mine.py:Mine hard hard hard",
    ranking.rank: "students/ easy --plot class.svg",
    serving.serve: "--public-url https://example.org/cinquillo",
    keeping.backup: "today.db",
    keeping.restore: "today.db",
}
"""Every command with an example of its arguments, in the order in which the help lists them."""

app = typer.Typer(
    cls=Group, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
app.callback(invoke_without_command=True, epilog="For a command's own options: cinquillo COMMAND --help")(
    home.play
)
for command, example in _EXAMPLES.items():
    app.command(cls=Command, epilog=f"Example:\n  cinquillo {command.__name__} {example}")(command)


def main() -> None:
    prepare_streams()
    chosen = {"lang": system_language()}
    try:
        try:
            app(prog_name="cinquillo", obj=chosen)
        finally:
            sys.stdout.flush()
    except OutputError as error:
        if not isinstance(error.cause, BrokenPipeError):  # `| head` has had all that it wants
            say = Catalogue(chosen["lang"])
            complain(say("error.cannot_output", cause=error.cause.strerror))
        sys.exit(1)
