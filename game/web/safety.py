"""What holds for every HTTP response: same origin, strict headers, and never a traceback."""

import logging

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from game.phrases import phrase
from game.refusals import HTTP_STATUS, RefusalError, internal_error, invalid, too_large
from game.web.bodies import respond
from game.web.running import running
from game.web.translation import translator

log = logging.getLogger(__name__)

_ERROR_PAGES = {
    "no_such_room": (
        phrase("No room has that code"),
        phrase(
            "Check the six letters and try again. A room is deleted a day after it was last used."
        ),
    ),
    "unknown_command": (
        phrase("There is no such page"),
        phrase("Check the address, or enter your room's code."),
    ),
    "rate_limited": (
        phrase("Too many wrong codes"),
        phrase("Wait a few seconds, check the code and try again."),
    ),
}


def protect(app: Flask) -> None:
    app.before_request(_require_same_origin)
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _explain)


def _require_same_origin() -> None:
    origin = request.headers.get("Origin")
    if request.method not in ("GET", "HEAD") and not running().config.allows_origin(
        origin, request.environ
    ):
        raise RefusalError(
            "not_allowed", phrase("Requests from other sites' pages are not accepted.")
        )


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    if response.mimetype in ("text/javascript", "text/css"):
        return response  # the rest would do nothing there, and a page loads dozens of these
    # Older Safari does not count this site's WebSockets as 'self'.
    sockets = f"{'wss' if request.is_secure else 'ws'}://{request.host}"
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self' {sockets}; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    )
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def _explain(error: Exception) -> Response:
    refusal = _as_refusal(error)
    if request.path.startswith(("/api/", "/healthz")):
        return respond(refusal.reply())
    status = HTTP_STATUS[refusal.error]
    title, message = _ERROR_PAGES.get(
        refusal.error, (phrase("Something went wrong"), refusal.phrase)
    )
    word = translator().word
    page = render_template("error.html", status=status, title=word(title), message=word(message))
    return make_response(page, status)


def _as_refusal(error: Exception) -> RefusalError:
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, RequestEntityTooLarge):
        return too_large()
    if isinstance(error, HTTPException) and error.code in (404, 405):
        return RefusalError(
            "unknown_command",
            phrase("Nothing at this address takes a {method}.", method=request.method),
        )
    if isinstance(error, HTTPException):
        return invalid("request", phrase("It could not be read."))
    log.error("A request failed", exc_info=error)
    return internal_error()
