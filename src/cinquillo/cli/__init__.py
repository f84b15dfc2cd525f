"""The command line. Each command imports what it needs when it runs, so that none waits for the others."""

import sys

import typer

from cinquillo.cli import arena, coaching, keeping, playing, serving
from cinquillo.locales import Catalogue, system_language
from cinquillo.terminal.screen import OutputError, Screen, prepare_streams

app = typer.Typer(pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]})
app.callback(invoke_without_command=True)(serving.play)
app.command()(playing.terminal)
app.command()(playing.rules)
app.command()(serving.serve)
app.command()(arena.arena)
app.command()(coaching.advise)
app.command()(coaching.replay)
app.command()(keeping.backup)
app.command()(keeping.restore)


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
            Screen(stderr=True).show(say("error.cannot_output", cause=error.cause.strerror), "red")
        sys.exit(1)
