"""Turning errors into JSON answers."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from waypost.core.errors import ErrorCode, Refusal, database_is_away, log_unexpected
from waypost.db.sql import OUTAGES


def answer_errors_as_json(app: FastAPI) -> None:
    for kind in (Refusal, HTTPException, RequestValidationError, ClientDisconnect, *OUTAGES):
        app.add_exception_handler(kind, _answer)
    app.add_exception_handler(Exception, _mask)


async def _mask(request: Request, error: Exception) -> Response:
    error_id, message = log_unexpected(error)
    body = {"error": {"code": "INTERNAL", "message": message, "field": None, "id": error_id}}
    return JSONResponse(body, 500, {"Cache-Control": "no-store"})


async def _answer(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    status, headers = refusal.http_status, refusal.http_headers
    if isinstance(error, HTTPException):
        status, headers = error.status_code, dict(error.headers or {})
    return JSONResponse(refusal.as_json(), status, {"Cache-Control": "no-store", **headers})


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(ErrorCode.NOT_FOUND if error.status_code == 404 else ErrorCode.INVALID, error.detail)
    if isinstance(error, ClientDisconnect):
        return Refusal(ErrorCode.INVALID, "The request was cut short.")
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        return Refusal(ErrorCode.INVALID, f"{problem['msg']}.", str(problem["loc"][-1]))
    logging.getLogger(__name__).warning("A request failed: %r", error)
    return database_is_away()
