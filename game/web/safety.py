"""What holds for every HTTP response: same origin, strict headers, and never a traceback."""

import logging

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from game.refusals import HTTP_STATUS, RefusalError
from game.web.api import respond
from game.web.dispatch import internal_error
from game.web.site import site

log = logging.getLogger(__name__)

_ERROR_PAGES = {
    "no_such_room": (
        "No room has that code",
        "Check the six letters and try again. A room is deleted a day after it was last used.",
    ),
    "unknown_command": ("There is no such page", "Check the address, or enter your room's code."),
    "rate_limited": ("Too many wrong codes", "Wait a few seconds, check the code and try again."),
}


def protect(app: Flask) -> None:
    app.before_request(_require_same_origin)
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _explain)


def _require_same_origin() -> None:
    origin = request.headers.get("Origin")
    if request.method == "POST" and not site().config.allows_origin(origin, request.environ):
        raise RefusalError("not_allowed", "Requests from other sites' pages are not accepted.")


def _add_headers(response: Response) -> Response:
    # Older Safari does not count this site's WebSockets as 'self'.
    sockets = f"{'wss' if request.is_secure else 'ws'}://{request.host}"
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self' {sockets}; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _explain(error: Exception) -> Response:
    refusal = _as_refusal(error)
    if request.path.startswith(("/api/", "/healthz")):
        return respond(refusal.reply())
    status = HTTP_STATUS[refusal.error]
    title, message = _ERROR_PAGES.get(refusal.error, ("Something went wrong", refusal.message))
    page = render_template("error.html", status=status, title=title, message=message)
    return make_response(page, status)


def _as_refusal(error: Exception) -> RefusalError:
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, RequestEntityTooLarge):
        return RefusalError("too_large", "That is too large: the limit is 2 MB.")
    if isinstance(error, HTTPException) and error.code in (404, 405):
        return RefusalError("unknown_command", f"Nothing at this address takes a {request.method}.")
    if isinstance(error, HTTPException):
        return RefusalError("invalid", "request: it could not be read.")
    log.error("A request failed", exc_info=error)
    return internal_error()
