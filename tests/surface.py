"""All that a program could rely on today, one fact a line. `python -m tests.surface` prints the lines.

data/surface.txt holds those that are promised, because the manual shows them.
"""

import importlib
import inspect
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import pyspiel
import typer.main
from typer.testing import CliRunner

import cinquillo
from cinquillo import Match, Rules
from cinquillo.bots import LEVELS
from cinquillo.cli import app
from cinquillo.envs import pettingzoo
from cinquillo.envs.observation import Observation
from cinquillo.envs.vector import make_vector
from cinquillo.game.presets import PRESETS
from cinquillo.locales.catalogue import texts
from tests.servers import Device, threaded_server

MODULES = ("cinquillo", "cinquillo.bots")
MODULES += ("cinquillo.envs.gymnasium", "cinquillo.envs.pettingzoo", "cinquillo.envs.openspiel")


def named(name, value):
    """The name, and a line for each parameter if it is a function, so that a new parameter changes no line.

    A parameter's line has its position, unless it is given only by keyword, and its default.
    """
    yield name
    if inspect.isfunction(getattr(value, "__func__", value)):
        yield from parameters(name, value)


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        position = f"{place}: " if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        yield f"{name}({position}{each.replace(annotation=each.empty)})"


def members(name, thing):
    for member in dir(getattr(thing, "unwrapped", thing)):  # a wrapper passes on names that it does not list
        if not member.startswith("_") and hasattr(thing, member):
            yield from named(f"member {name}.{member}", getattr(thing, member))


def library():
    for module in map(importlib.import_module, MODULES):
        yield f"import {module.__name__}"
        for name in module.__all__:
            yield from named(f"export {module.__name__}.{name}", getattr(module, name))
    if cinquillo.__version__:
        yield "export cinquillo.__version__"
    match, auctioned = Match.new(Rules.preset(), seed=0), Match.new(Rules.preset("pujas"), seed=0)
    while not auctioned.view(0).sales:
        auctioned = auctioned.play(auctioned.round.legal_moves()[-1])
    view = auctioned.view(0)
    for thing in (match, match.round, match.rules, match.rules.cards[0], view, view.auction, view.sales[0]):
        yield from members(type(thing).__name__, thing)
    try:
        match.play("pass")
    except cinquillo.IllegalMove as error:
        yield from members("IllegalMove", error)
    yield from (f"level {level}" for level in LEVELS)
    yield from (f"game {game}" for game in PRESETS)
    yield from (key.replace(".", " ") for key in texts("en") if re.fullmatch(r"error\.\w+", key))


def environments():
    parts = Observation(Rules.preset()).parts
    yield "observation " + " ".join(f"{name}:{part.size}" for name, part in parts.items())
    single, vector = gymnasium.make("Cinquillo-v0"), gymnasium.make_vec("Cinquillo-v0", num_envs=1)
    yield from parameters("gymnasium make", type(single))
    yield from parameters("gymnasium make_vec", make_vector)
    yield from (f"gymnasium info {key}" for key in single.reset(seed=0)[1])
    table, game = pettingzoo.env(), pyspiel.load_game("python_cinquillo")
    yield from (f"openspiel parameter {name}" for name in game.get_parameters())
    things = {"gymnasium": single, "gymnasium_vector": vector, "pettingzoo": table, "openspiel": game}
    for name, thing in (things | {"openspiel_state": game.new_initial_state()}).items():
        yield from members(name, thing)


def commands():
    root = typer.main.get_command(app)
    for name, command in {"cinquillo": root, **root.commands}.items():
        for option in command.params:
            yield from (f"command {name} {flag}" for flag in (*option.opts, *option.secondary_opts))
            if option.envvar:
                yield f"command {name} ${option.envvar}"


def keys(value, path):
    if isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from keys(item, f"{path}{key}.")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, path)


def results():
    """The fields of `--json`. The empty file is there to be left unranked."""
    with TemporaryDirectory() as folder:
        (empty := Path(folder, "empty.py")).touch()
        for line in (["arena", "easy", "hard"], ["rank", "easy", str(empty)]):
            ran = CliRunner().invoke(app, [*line, "--matches", "1", "--seed", "0", "--jobs", "1", "--json"])
            yield from keys(json.loads(ran.stdout), f"output {line[0]} ")


def fields(schema, known, path="", above=()):
    """The path to each field of a schema, and its fixed values. A command's paths begin with its type."""
    if "$ref" in schema:
        if (name := schema["$ref"].rpartition("/")[2]) not in above:
            yield from fields(known[name], known, path, (*above, name))
        return
    for part in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("items")):
        if part:
            yield from fields(part, known, path, above)
    yield from (f"{path[:-1]}={value}" for value in choices(schema))
    own = dict(schema.get("properties", {}))
    kinds = choices(own.pop("type")) if "type" in own else []
    yield from (f"{path}type={kind}" for kind in kinds)
    for start in [f"{path}{kind}:" for kind in kinds if not kind.startswith("state")] or [path]:
        for name, field in own.items():
            yield start + name
            yield from fields(field, known, f"{start}{name}.", above)


def choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def protocol():
    with TemporaryDirectory() as folder, threaded_server(Path(folder), features=("room",)) as server:
        me = Device(server.url)
        spec = me.http.get("openapi.json").json()
        yield "route GET openapi.json"
        yield from keys(me.http.post("codes", json={}).json(), "refusal ")
        me.open()
        with me.socket():
            yield "route WS tables/{id}/socket"
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path.removeprefix('/api/')}"
            yield route
            asked = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
            yield from (f"{route} ?{name}" for name in asked)
            bodies = {
                "takes": operation.get("requestBody", {}),
                "gives": operation["responses"].get("200", {}),
            }
            for verb, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                yield from (
                    f"{route} {verb} {field}" for field in fields(schema, spec["components"]["schemas"])
                )


def surface():
    return {*library(), *environments(), *commands(), *results(), *protocol()}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
