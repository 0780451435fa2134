"""The HTTP API: the same commands as Socket.IO, and the routes that only HTTP has."""

from random import Random
from typing import Any

from flask import Blueprint, Response, abort, request
from msgspec.structs import asdict

from game.refusals import HTTP_STATUS, RefusalError, invalid
from game.room import guards, tokens, view
from game.storage.store import StorageError
from game.transport import wire
from game.web.call import bad_token
from game.web.config import LONGEST_HTTP_BODY
from game.web.report import report_csv
from game.web.site import http_caller, site
from game.words.nicknames import friendly_name
from game.words.reader import UnreadableError, read_words

api = Blueprint("api", __name__)


def respond(reply: dict[str, Any]) -> Response:
    status = 200 if reply["ok"] else HTTP_STATUS[reply["error"]]
    return Response(wire.encode(reply), status, mimetype="application/json")


@api.post("/api/rooms")
def create_room() -> Response:
    return respond(site().dispatcher.handle(http_caller(), "create", _json_body()))


@api.post("/api/rooms/<code>/<name>")
def run_command(code: str, name: str) -> Response:
    data, caller = _json_body(), http_caller(code)
    if name in ("create", "watch"):
        site().dispatcher.admit(caller)
        raise RefusalError("unknown_command", f"{name} cannot be sent to this address.")
    if name == "join" and isinstance(data, dict | None):
        data = {**(data or {"token": caller.token}), "code": code}
    return respond(site().dispatcher.handle(caller, name, data))


@api.get("/api/rooms/<code>")
def poll_room(code: str) -> Response:
    caller = http_caller(code)
    site().dispatcher.admit(caller)
    seen = site().dispatcher.look(caller)
    room = seen.room
    if caller.token and not tokens.opens_door(room, caller.token):
        raise bad_token()
    since = request.args.get("since", "0")
    if not (since.isascii() and since.isdigit() and len(since) < 19):
        raise invalid("since", "must be a version: a whole number, 0 or more")
    if not caller.token and not room.door_open:
        raise RefusalError("not_allowed", "The door is closed, so this needs a token.")
    return respond(
        {
            "ok": True,
            "state": view.state(room, seen.step),
            "payloads": room.journal.since(int(since)),
            "truncated": int(since) < room.journal.forgotten,
        }
    )


@api.get("/api/rooms/<code>/report.csv")
def download_report(code: str) -> Response:
    caller = http_caller(code)
    site().dispatcher.admit(caller)
    room = site().dispatcher.look(caller).room
    if not (seat := caller.seat_in(room)):
        raise bad_token()
    guards.require_host(room, seat)
    if not room.results:
        raise RefusalError("wrong_phase", "No match has finished in this room yet.")
    attachment = {"Content-Disposition": f'attachment; filename="wordroom-{room.code}.csv"'}
    return Response(report_csv(room.results), mimetype="text/csv", headers=attachment)


@api.post("/api/wordlists/parse")
def parse_wordlist() -> Response:
    body = _body()
    site().dispatcher.admit(http_caller())
    separator, swap = request.args.get("separator") or None, request.args.get("swap")
    try:
        reading = site().dispatcher.worker.run(
            lambda: read_words(body, separator=separator, swap=swap in ("1", "true"))
        )
    except UnreadableError as error:
        raise RefusalError("invalid", str(error)) from None
    return respond({"ok": True, **asdict(reading)})


@api.get("/api/wordlists")
def list_wordlists() -> Response:
    lists = site().dispatcher.rooms.library.lists.values()
    rows = [{"id": each.id, "title": each.title, "count": len(each.entries)} for each in lists]
    return respond({"ok": True, "wordlists": rows})


@api.get("/api/dictionary.txt")
def download_dictionary() -> Response:
    words = site().dispatcher.rooms.library.dictionary
    return Response("\n".join(words) + "\n", mimetype="text/plain")


@api.get("/api/friendly-name")
def suggest_name() -> Response:
    return respond({"ok": True, "name": friendly_name(Random())})


@api.get("/healthz")
def health() -> Response:
    rooms = site().dispatcher.rooms
    try:
        rooms.store.check()
        return respond({"ok": True, "rooms": rooms.store.count(), "timers": len(rooms.alarms)})
    except StorageError as error:
        raise RefusalError("unavailable", "Storage is down, so nobody can play.") from error


def _body() -> bytes:
    # Werkzeug cuts a chunked body off at its limit in silence, so its limit is one byte more.
    body = request.get_data(cache=False)
    if len(body) > LONGEST_HTTP_BODY:
        abort(413)
    return body


def _json_body() -> object:
    """Whatever the Content-Type says, so that `curl -d` works as it is."""
    body = _body()
    return wire.decode(body) if body.strip() else None
