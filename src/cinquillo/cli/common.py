"""Options that several commands take, and errors as one clear line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from cinquillo.game.errors import GameError
from cinquillo.locales import LANGUAGES, Catalogue, system_language
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.terminal.screen import Screen


def _language(text: str | None) -> str | None:
    lang = text and text.strip().lower().replace("_", "-").partition("-")[0]
    if lang is not None and lang not in LANGUAGES:
        raise typer.BadParameter(f"choose one of {', '.join(LANGUAGES)}")
    return lang


Lang = Annotated[
    str | None, typer.Option(envvar="CINQUILLO_LANG", callback=_language, help=f"{', '.join(LANGUAGES)}.")
]
DataDir = Annotated[Path | None, typer.Option(envvar="CINQUILLO_DATA_DIR", help="Where matches are kept.")]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database", envvar="CINQUILLO_DATABASE", help="postgresql://…, in place of the data folder."
    ),
]


def catalogue(context: typer.Context, lang: str | None) -> Catalogue:
    # These options count before the subcommand too.
    lang = lang or context.find_root().params.get("lang") or system_language()
    context.ensure_object(dict)["lang"] = lang  # for what fails after the command has returned
    return Catalogue(lang)


def data_folder(context: typer.Context, data_dir: Path | None) -> Path:
    chosen = data_dir or context.find_root().params.get("data_dir")
    try:
        return Path(chosen).expanduser() if chosen else user_data_path("cinquillo", appauthor=False)
    except RuntimeError:
        raise typer.BadParameter("after ~ comes a slash, or a user's name", param_hint="--data-dir") from None


@contextmanager
def clear_errors(say: Catalogue, folder: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (GameError, Refusal) as error:
        screen = Screen(stderr=True)
        screen.show(say.error(error.code, error.params), "red")
        if isinstance(error, StoreError) and folder:
            screen.show(say("server.folder", folder=folder))
        raise typer.Exit(2 if isinstance(error, GameError) else 1) from None
