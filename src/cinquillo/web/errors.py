"""Errors as clients get them: a status, a stable code, its parameters and an English sentence."""

from dataclasses import asdict

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from cinquillo.game.errors import GameError, IllegalMove
from cinquillo.protocol.errors import ErrorReply, Problem, Refusal, StoreError
from cinquillo.protocol.validation import malformed

_CODES = {
    400: "malformed name_too_long name_needed rules_link_damaged rules_link_long rules_link_newer"
    " group_name_needed leisure_needs_phones who_imports wrong_date no_such_day unknown_push_service",
    401: "no_device",
    403: "other_site unknown_host host_only keeper_only not_yours_to_answer first_device_only"
    " computer_only organiser_only owner_only old_group_link not_seated removed bad_link"
    " old_personal_link old_device_code passkey_failed unknown_passkey",
    404: "no_such_pad no_such_table no_such_group no_such_tournament no_such_code not_found",
    413: "too_big",
    425: "warming_up",
    429: "too_fast too_many_guesses too_many_connections too_many_tables too_many_analyses stored_too_much"
    " called_lately",
    503: "server_full",
}
_STATUS = {code: status for status, codes in _CODES.items() for code in codes.split()}


def refusal(error: Refusal | GameError) -> JSONResponse:
    # 409 is for a well-formed request that does not fit the current state.
    status = _STATUS.get(error.code, 409 if isinstance(error, Refusal | IllegalMove) else 400)
    return JSONResponse(
        asdict(ErrorReply(Problem.of(error))), 503 if isinstance(error, StoreError) else status
    )


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    @app.exception_handler(GameError)
    async def refused(_: Request, error: Refusal | GameError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return refusal(malformed(error.errors()))

    @app.exception_handler(HTTPException)
    async def unread(_: Request, error: HTTPException) -> JSONResponse:
        bad_body = Refusal("malformed", field="'body'")
        cause = {400: bad_body, 408: bad_body, 413: Refusal("too_big")}.get(
            error.status_code, Refusal("not_found")
        )
        return JSONResponse(asdict(ErrorReply(Problem.of(cause))), error.status_code, error.headers)
