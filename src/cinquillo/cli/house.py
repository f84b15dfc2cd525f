"""The house rules as options, made from the rulebook's own list."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from cinquillo.cli.options import option
from cinquillo.game.house_rules import HOUSE_RULES, HouseRule
from cinquillo.locales.typed import reworded

Command = Callable[..., None]

_VALUES = {"anchor": "RANK", "opening": "CARD", "hand_size": "N"}


def _option(rule: HouseRule, flags: dict[str, str], hidden: bool) -> Parameter:
    name = rule.name.replace("_", "-")
    flag = flags.get(rule.name, f"--{name}/--no-{name}" if rule.type is bool else f"--{name}")
    value = "N" if rule.type is int else _VALUES.get(rule.name, "NAME")
    about = option(value, rule.help, flag, rich_help_panel="House rules", hidden=hidden)
    annotation = Annotated[rule.type | None, about]  # type: ignore[name-defined]
    return Parameter(rule.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_house_rules(*, hidden: tuple[str, ...] = (), **flags: str) -> Callable[[Command], Command]:
    """Give a command an option for each house rule, and pass it those that were given as the dict `house`.

    `flags` maps a rule to another flag for it. The rules in `hidden` are left out of the help.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            house = {rule: value for rule in HOUSE_RULES if (value := arguments.pop(rule)) is not None}
            house |= {rule: reworded(house[rule]) for rule in ("anchor", "opening") if rule in house}
            command(house=house, **arguments)

        own = [each for each in signature(command).parameters.values() if each.name != "house"]
        options = [_option(rule, flags, rule.name in hidden) for rule in HOUSE_RULES.values()]
        vars(run)["__signature__"] = signature(command).replace(parameters=own + options)
        return run

    return decorate
