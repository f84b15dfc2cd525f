"""Each declared call can be reached by every transport, as it is declared."""

import re

import pytest

from cinquillo.service import CALLS
from cinquillo.service.calls import FROM_CALLER, call
from cinquillo.service.session import Caller
from cinquillo.web.routes import create_api


def test_every_call_has_its_route_with_the_parameters_that_its_handler_takes():
    paths = create_api().openapi()["paths"]
    assert sum(map(len, paths.values())) == len(CALLS) > 50
    for each in CALLS.values():
        route = paths[f"/api/{each.path}"][each.method.lower()]
        assert [parameter.name for parameter in each.in_path] == re.findall(r"\{(\w+)\}", each.path)
        assert (route["operationId"], "requestBody" in route) == (each.name, each.body is not None)


def test_every_handler_belongs_to_a_part_of_the_service(house):
    for each in CALLS.values():
        owners = house.service.owner_of(each)
        assert [type(owner).__name__ for owner in owners] == each.handler.__qualname__.split(".")[:-1]


def test_a_handler_can_ask_for_all_that_a_caller_has():
    assert set(FROM_CALLER) == {name for name in vars(Caller) if not name.startswith("_")}


def test_a_name_cannot_be_declared_twice():
    with pytest.raises(ValueError, match="two calls are named me"):
        call("me", "GET other", repeat="always")(lambda: None)
