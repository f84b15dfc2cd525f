"""The API: a route for each of the service's calls, and a socket for each that can be followed."""

from collections.abc import Callable, Collection
from functools import cache
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Body, FastAPI, Path, Query, Request, Response, WebSocket
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.routing import APIWebSocketRoute

from cinquillo.protocol.errors import ErrorReply
from cinquillo.protocol.validation import adapter
from cinquillo.service import CALLS
from cinquillo.service.calls import Call, File, Record
from cinquillo.service.feeds import state_after
from cinquillo.web.caller import session_of
from cinquillo.web.cookie import welcome
from cinquillo.web.errors import answer_errors
from cinquillo.web.route_limits import LimitedRoute
from cinquillo.web.sockets import serve_socket

_TEXT_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}
_AFTER = Annotated[int | None, Query(description="Waits up to a heartbeat for another revision than this.")]


def create_api(features: Collection[str] | None = None) -> FastAPI:
    """With no `features` given, it has the calls of all of them."""
    calls = [each for each in CALLS.values() if features is None or each.feature in (None, *features)]
    api = _api(calls, described=False)
    # Describing every answer takes a fifth of a launch, and only the OpenAPI spec needs it.
    vars(api)["openapi"] = cache(lambda: _api(calls, described=True).openapi())
    return api


def _api(calls: list[Call], *, described: bool) -> FastAPI:
    api = FastAPI(
        title="Cinquillo",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both documentation pages would load scripts from a CDN.
        redoc_url=None,
        separate_input_output_schemas=False,
    )
    answer_errors(api)
    # The first route that matches wins, so history/skill must come before history/{id}.
    for call in sorted(calls, key=lambda call: len(call.in_path)):
        api.routes.append(_route(call, described))
        if call.feed:
            api.routes.append(_socket(call))
    return api


# A game at home has up to three entrances. Routes hold no state and are slow to make, so they share them.
@cache
def _route(call: Call, described: bool) -> LimitedRoute:
    body, answer = call.body, call.signature.return_annotation
    takes_text = body is not None and body.annotation == Record

    async def endpoint(
        request: Request, response: Response, after: int | None = None, **sent: Any
    ) -> Response:
        state, secure = request.app.state, call.welcomes and request.url.scheme == "https"
        session = session_of(request, welcome(request, response, secure=secure) if call.welcomes else None)
        if body and takes_text:
            sent[body.name] = await request.body()
        if after is not None:
            value = await state_after(await session.follow(call, sent), after, state.options.timing.heartbeat)
        else:
            value = await session.call(call, sent)
        reply: Response = (
            await state.downloads.send(value) if isinstance(value, File) else _reply(answer, value)
        )
        reply.raw_headers.extend(response.raw_headers)  # the device's cookie
        return reply

    parameters = [_named("request", Request), _named("response", Response), *_in_address(call)]
    if body and not takes_text:
        parameters.append(_placed(body, Body()))
    if call.feed:
        parameters.append(_named("after", _AFTER, None))
    return LimitedRoute(
        call,
        _with_signature(endpoint, parameters),
        operation_id=call.name,
        description=call.handler.__doc__,
        response_model=(call.schema or answer) if described else None,
        response_class=PlainTextResponse if answer is str else JSONResponse,
        status_code=204 if answer is None else 200,
        responses={"default": {"model": ErrorReply}} if described else None,
        openapi_extra=_TEXT_BODY if takes_text else None,
    )


def _reply(answer: Any, value: Any) -> Response:
    if answer is None:
        return Response(status_code=204)
    if answer is str:
        return PlainTextResponse(value)
    return Response(adapter(answer).dump_json(value), media_type="application/json")


@cache
def _socket(call: Call) -> APIWebSocketRoute:
    async def endpoint(websocket: WebSocket, **sent: Any) -> None:
        if "looking" in sent:
            sent["looking"] = False  # until the page answers a ping
        await serve_socket(websocket, lambda: session_of(websocket).follow(call, sent))

    parameters = [_named("websocket", WebSocket), *_in_address(call)]
    return APIWebSocketRoute(f"/api/{call.path}/socket", _with_signature(endpoint, parameters))


def _in_address(call: Call) -> list[Parameter]:
    return [_placed(each, Path()) for each in call.in_path] + [
        _placed(each, Query()) for each in call.in_query
    ]


def _placed(parameter: Parameter, place: object) -> Parameter:
    return _named(parameter.name, Annotated[parameter.annotation, place], parameter.default)


def _named(name: str, kind: Any, default: Any = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)


def _with_signature(endpoint: Callable[..., Any], parameters: list[Parameter]) -> Callable[..., Any]:
    """Give an endpoint these parameters, since FastAPI reads what a route takes from the signature."""
    vars(endpoint)["__signature__"] = Signature(parameters)
    return endpoint
