"""The command line. Each command imports what it needs when it runs, so that none waits for the others."""

import typer

from cinquillo.cli import arena, coaching, keeping, playing, serving
from cinquillo.terminal.screen import prepare_streams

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
    app(prog_name="cinquillo")
