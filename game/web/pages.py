"""The pages, rendered with the room as it stands. Scripts keep them live from there."""

import io
from typing import Any

import segno
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from msgspec import Struct, to_builtins
from werkzeug import Response as BaseResponse

from game.games import GAMES
from game.room import settings, view, young
from game.room.change import Change
from game.room.modes import MODES
from game.service.codes import read_code
from game.web.addresses import reachable_roots
from game.web.bodies import read_query
from game.web.running import http_caller, running
from game.web.sign_ins import keep_device, signed_in_here

pages = Blueprint("pages", __name__)


class _QrCode(Struct):
    address: int = 0  # which of the join links


@pages.app_context_processor
def offer_games() -> dict[str, Any]:
    return {"games": [offer.rules for offer in GAMES.values()], "modes": _modes()}


@pages.app_template_global()
def has_old_copy() -> bool:
    computer = running().config.this_computer
    return bool(computer and computer.has_old_copy())


@pages.get("/")
def home() -> str:
    return render_template("home.html")


@pages.get("/demo", strict_slashes=False)
def demo() -> str:
    return render_template("demo.html")


@pages.get("/desk", strict_slashes=False)
def desk() -> str:
    """A page request never bears the desk's key, so scripts fetch all that is on it."""
    return render_template("desk.html", desk_url=f"{reachable_roots()[0]}/desk")


@pages.get("/parts/host")
def host_markup() -> str:
    """The dialogs that only a host opens. They hold nothing of any room."""
    return render_template("partials/host_dialogs.html")


@pages.get("/parts/marking")
def marking_markup() -> str:
    return render_template("partials/marking.html")


@pages.get("/r/<code>", strict_slashes=False)
def room(code: str) -> str:
    context = _room_context(code)
    if context["may_have_class"]:
        keep_device()
    return render_template("room.html", **context)


@pages.get("/r/<code>/screen")
def screen(code: str) -> str:
    return render_template("screen.html", **_room_context(code))


@pages.get("/r/<code>/qr.svg")
def qr_code(code: str) -> Response:
    urls = running().dispatcher.look(http_caller(code), _join_urls)
    position = read_query(_QrCode).address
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
    return redirect(url_for(".room", code=read_code(code) or abort(404), k=request.args.get("k")))


def _modes() -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "title": mode.traits.title,
            "blurb": mode.traits.blurb,
            "class_only": mode.traits.class_only,
            "games": mode.traits.games,
            "is_homework": mode.traits.is_homework,
            "is_lesson": mode.traits.carries_over and not mode.traits.is_homework,
        }
        for key, mode in MODES.items()
    ]


def _traits_for_scripts() -> dict[str, dict[str, bool]]:
    return {
        key: {
            "isHomework": mode.traits.is_homework,
            "sharesOneBoard": not mode.traits.has_drills and "teams" not in mode.traits.ignores,
        }
        for key, mode in MODES.items()
    }


def _room_context(code: str) -> dict[str, Any]:
    def read(change: Change) -> dict[str, Any]:
        room = change.room
        return {
            "code": room.code,
            "key": room.join_key,
            "mode": room.settings["mode"],
            # A page request bears no token, so behind a closed door the state comes by socket.
            "state": to_builtins(view.state(change, None)) if room.door_open else None,
            "traits": _traits_for_scripts(),
            "may_have_class": room.class_room or room.desk is not None,
            "is_homework": room.mode.traits.is_homework,
            "has_class": bool(room.desk and room.desk.class_id),
            "is_young": room.young,
            "names_to_tap": young.names_to_tap(change),
            "signed_in": signed_in_here(change),
            "join_urls": _join_urls(change),
            "settings_form": settings.definitions(change.facilities.words),
        }

    return running().dispatcher.look(http_caller(code), read)


def _join_urls(change: Change) -> list[str]:
    return [f"{root}/r/{change.room.code}?k={change.room.join_key}" for root in reachable_roots()]
