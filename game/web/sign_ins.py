"""A student's browser, known by a cookie, since Safari clears what a page's scripts have stored."""

import re
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, after_this_request, render_template, request
from msgspec import Struct
from werkzeug.http import parse_cookie

from game.desk import cards
from game.desk.model import DAY
from game.room import access
from game.room.change import Change
from game.service.commands.fields import Text, read_fields
from game.web.bodies import json_body
from game.web.desk_requests import desks, ok
from game.web.running import http_caller, running

COOKIE = "wordroom_device"
_KEPT_SECONDS = 400 * DAY  # the most that browsers allow
_SECRET = re.compile(r"[A-Za-z0-9_-]{32}")

sign_in_api = Blueprint("sign_ins", __name__)


class Card(Struct):
    card: Text


def device_in(environ: Mapping[str, Any]) -> str | None:
    """The hash by which rooms and desks know the browser that made a request."""
    secret = _secret_in(environ)
    return secret and access.digest(secret)


def keep_device() -> str:
    """Give this browser a cookie, or renew the one that it has."""
    secret = _secret_in(request.environ) or access.new_token()

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            COOKIE,
            secret,
            max_age=_KEPT_SECONDS,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response

    return access.digest(secret)


def signed_in_here(change: Change) -> list[dict[str, Any]]:
    """The students of the room's class whom this browser knows."""
    link, device = change.room.desk, device_in(request.environ)
    admissions = change.facilities.desks.admissions
    members = admissions.signed_in_on(link, device) if link and device else []
    return [{"id": member.student_id, "name": member.name} for member in members]


@sign_in_api.get("/card")
def card_page() -> str:
    """The card's secret follows the #, so that no server logs it."""
    return render_template("card.html")


@sign_in_api.post("/api/sign-in")
def sign_in_by_card() -> Response:
    running().dispatcher.count_request(http_caller())
    card = cards.read(read_fields(json_body(), Card).card)
    desk_store = desks().desk_store
    name = cards.sign_in(desk_store, card, keep_device())
    opened = desk_store.read(card.desk_id)
    rooms = [
        {"code": room.code, "title": room.title}
        for room in desks().housekeeper.open_rooms(opened)
        if room.link.class_id == card.class_id and room.closes_at
    ]
    return ok(name=name, class_name=opened.class_card(card.class_id).name, practices=rooms)


@sign_in_api.delete("/api/rooms/<code>/sign-ins/<student_id>")
def sign_out(code: str, student_id: str) -> Response:
    link = running().dispatcher.look(http_caller(code), lambda change: change.room.desk)
    if link and (device := device_in(request.environ)):
        running().rooms.facilities.desks.admissions.sign_out(link, student_id, device)
    return ok()


def _secret_in(environ: Mapping[str, Any]) -> str | None:
    secret = parse_cookie(environ.get("HTTP_COOKIE", "")).get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None
