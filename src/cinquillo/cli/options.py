"""The options that several commands take, and how their values are resolved."""

from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path

from cinquillo.locales import LANGUAGES, Catalogue, system_language


def option(value: str, help: str, *flags: str, **settings: Any) -> Any:
    """A Typer option. `value` is the name that the help gives its value, such as FILE."""
    return typer.Option(*flags, metavar=value, help=help, **settings)


def _language(text: str | None) -> str | None:
    lang = text and text.strip().lower().replace("_", "-").partition("-")[0]
    if lang is not None and lang not in LANGUAGES:
        raise typer.BadParameter(f"choose one of {', '.join(LANGUAGES)}")
    return lang


GAME = option("NAME", "The game. `cinquillo rules` lists them.")
Lang = Annotated[
    str | None,
    option("CODE", f"The language: {', '.join(LANGUAGES)}.", envvar="CINQUILLO_LANG", callback=_language),
]
DataDir = Annotated[Path | None, option("FOLDER", "Where matches are kept.", envvar="CINQUILLO_DATA_DIR")]
DatabaseUrl = Annotated[
    str | None,
    option(
        "URL",
        "A PostgreSQL database, in place of the data folder.",
        "--database",
        envvar="CINQUILLO_DATABASE",
    ),
]
Restore = Annotated[
    str | None,
    option("BACKUP", "Go back, once, to a backup: its date, its name or latest.", envvar="CINQUILLO_RESTORE"),
]
Port = Annotated[
    int | None,
    option(
        "N",
        "The port to listen on. Default: 8555, or the next one free.",
        envvar="CINQUILLO_PORT",
        min=0,
        max=65535,
    ),
]


def given(context: typer.Context, name: str, value: Any) -> Any:
    """An option's value, or else the one given before the command's name, as in `cinquillo --lang
    es rules`."""
    return context.find_root().params.get(name) if value is None else value


def catalogue(context: typer.Context, lang: str | None) -> Catalogue:
    chosen = given(context, "lang", lang) or system_language()
    # `main` needs the language for errors after the command has returned.
    context.ensure_object(dict)["lang"] = chosen
    return Catalogue(chosen)


def data_folder(context: typer.Context, data_dir: Path | None) -> Path:
    chosen = given(context, "data_dir", data_dir)
    try:
        return Path(chosen).expanduser() if chosen else user_data_path("cinquillo", appauthor=False)
    except RuntimeError:
        raise typer.BadParameter("after ~ comes a slash, or a user's name", param_hint="--data-dir") from None
