"""The pages, rendered with the room as it stands. Scripts keep them live from there."""

import io
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from msgspec import to_builtins
from werkzeug import Response as BaseResponse

from game.games import GAMES
from game.room import settings, view
from game.service.codes import read_code
from game.web.site import http_caller, site

pages = Blueprint("pages", __name__)


@pages.app_context_processor
def offer_games() -> dict[str, Any]:
    return {"games": [offer.rules for offer in GAMES.values()]}


@pages.get("/")
def home() -> str:
    return render_template("home.html")


@pages.get("/demo")
def demo() -> str:
    return render_template("demo.html")


@pages.get("/r/<code>", strict_slashes=False)
def room(code: str) -> str:
    return render_template("room.html", **_room_context(code))


@pages.get("/r/<code>/screen")
def screen(code: str) -> str:
    return render_template("screen.html", **_room_context(code))


@pages.get("/r/<code>/qr.svg")
def qr_code(code: str) -> Response:
    urls = _join_urls(read_code(code) or abort(404))
    position = request.args.get("address", 0, type=int)
    if not 0 <= position < len(urls):
        abort(404)
    picture = io.BytesIO()
    segno.make_qr(urls[position]).save(picture, kind="svg", border=2, light="#fff", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@pages.get("/favicon.ico")
def favicon() -> BaseResponse:
    """Browsers ask for this beside any answer that is not a page, such as the API's."""
    return redirect(url_for("static", filename="favicon.svg"))


@pages.get("/<code>")
def short_address(code: str) -> BaseResponse:
    return redirect(url_for(".room", code=read_code(code) or abort(404)))


def _room_context(code: str) -> dict[str, Any]:
    seen = site().dispatcher.look(http_caller(code))
    return {
        "code": seen.room.code,
        # A page request bears no token, so behind a closed door the state comes by socket.
        "state": to_builtins(view.state(seen.room, seen.step)) if seen.room.door_open else None,
        "join_urls": _join_urls(seen.room.code),
        "settings_form": settings.definitions(seen.step.library),
    }


def _join_urls(code: str) -> list[str]:
    """Links that a phone can reach, best first. `localhost` is of no use to one."""
    config, asked_at = site().config, request.url_root.rstrip("/")
    if config.public_url:
        roots = [config.public_url]
    elif urlsplit(asked_at).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
        roots = config.lan_urls() or [asked_at]
    else:
        roots = [asked_at, *config.lan_urls()] if asked_at in config.lan_urls() else [asked_at]
    return [f"{root}/r/{code}" for root in dict.fromkeys(roots)]
