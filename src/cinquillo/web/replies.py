"""Errors as clients get them: a status, a stable code, its parameters and an English sentence."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from cinquillo.game.errors import GameError, IllegalMove
from cinquillo.locales import Catalogue
from cinquillo.protocol.errors import Refusal, StoreError

_STATUS = {
    "malformed": 400,
    "name_too_long": 400,
    "name_needed": 400,
    "no_device": 401,
    "other_site": 403,
    "unknown_host": 403,
    "host_only": 403,
    "not_seated": 403,
    "removed": 403,
    "bad_link": 403,
    "no_such_table": 404,
    "no_such_code": 404,
    "not_found": 404,
    "too_big": 413,
    "too_fast": 429,
    "too_many_guesses": 429,
    "too_many_connections": 429,
    "too_many_tables": 429,
    "too_many_analyses": 429,
    "server_full": 503,
    "warming_up": 425,
}


class Problem(BaseModel):
    code: str
    params: dict[str, Any]
    message: str


class ErrorReply(BaseModel):
    error: Problem


def problem(error: Refusal | GameError) -> dict[str, Any]:
    return {"error": {**_coded(error), "message": Catalogue("en").error(error.code, error.params)}}


def _coded(error: Refusal | GameError) -> dict[str, Any]:
    params = {
        key: _coded(value) if isinstance(value, GameError) else value for key, value in error.params.items()
    }
    return {"code": error.code, "params": params}


def refusal(error: Refusal | GameError) -> JSONResponse:
    # 409 is for what is well put, but does not fit the table as it stands.
    status = _STATUS.get(error.code, 409 if isinstance(error, Refusal | IllegalMove) else 400)
    if isinstance(error, StoreError):
        status = 503
    return JSONResponse(problem(error), status)


def http_refusal(error: HTTPException) -> JSONResponse:
    unread = Refusal("malformed", field="'body'")
    known = {400: unread, 408: unread, 413: Refusal("too_big")}
    return JSONResponse(
        problem(known.get(error.status_code, Refusal("not_found"))), error.status_code, error.headers
    )


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    @app.exception_handler(GameError)
    async def refused(_: Request, error: Refusal | GameError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal(Refusal("malformed", field=ascii(".".join(map(str, first["loc"])))[:60]))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        return http_refusal(error)
