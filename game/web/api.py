"""The HTTP API: the same commands as Socket.IO, and the routes that only HTTP has."""

from contextlib import suppress
from random import Random
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from game.phrases import phrase
from game.refusals import RefusalError
from game.room import access, word_lists
from game.room.change import Change
from game.room.desk_link import LIST_SETTINGS
from game.service.commands.fields import LongBody
from game.service.commands.sender import Sender
from game.service.effects import Effects
from game.storage.store import StorageError
from game.web.bodies import json_body, read_query, respond
from game.web.running import http_caller, running
from game.web.translation import translator
from game.words.nicknames import friendly_name
from game.words.units import unit_rows

api = Blueprint("api", __name__)


class _Poll(Struct):
    since: Annotated[int, Meta(ge=0, le=2**53)] = 0


@api.post("/api/rooms")
def create_room() -> Response:
    data = json_body(may_hold_list=True)
    return respond(running().dispatcher.handle(http_caller(), "create", data).reply)


@api.post("/api/rooms/<code>/<name>")
def run_command(code: str, name: str) -> Response:
    data, caller = json_body(may_hold_list=name == "words"), http_caller(code)
    if name in ("create", "watch"):
        running().dispatcher.count_request(caller)
        why = phrase("{command} cannot be sent to this address.", command=name)
        raise RefusalError("unknown_command", why)
    if isinstance(data, LongBody) and name != "words":
        data = running().worker.run(data.decode)
    if name == "join" and isinstance(data, dict | None):
        data = {**(data or {"token": caller.token}), "code": code}
    return respond(running().dispatcher.handle(caller, name, data).reply)


@api.get("/api/rooms/<code>")
def poll_room(code: str) -> Response:
    def poll(change: Change, sender: Sender) -> Effects:
        token = sender.caller.token
        if token and not access.opens_door(change.room, token):
            raise access.bad_token()
        if not token and not change.room.door_open:
            raise RefusalError("not_allowed", phrase("The door is closed, so this needs a token."))
        return Effects({"ok": True}, sender.viewer, "state", since=read_query(_Poll).since)

    return respond(running().dispatcher.ask(http_caller(code), poll).reply)


@api.get("/api/rooms/<code>/words")
def own_list(code: str) -> Response:
    def read(change: Change, sender: Sender) -> Effects:
        room = change.room
        if not sender.as_host().instructor:
            access.require_waiting(room)  # a host who plays would see the answers
        title = room.own_list.title if room.own_list else None
        words = change.words("words") if room.own_list else []
        about = {name: room.settings[name] for name in LIST_SETTINGS}
        list_id = room.own_list.id if room.own_list and not room.own_list.is_excerpt else None
        return Effects({"ok": True, "title": title, **about, "list_id": list_id, "words": words})

    return respond(running().dispatcher.ask(http_caller(code), read).reply)


@api.get("/api/rooms/<code>/units")
def units_to_choose(code: str) -> Response:
    def read(change: Change, sender: Sender) -> Effects:
        sender.as_host()
        units = []
        with suppress(RefusalError):  # its list has been deleted from the desk
            units = unit_rows(word_lists.with_units(change))
        return Effects({"ok": True, "units": units})

    return respond(running().dispatcher.ask(http_caller(code), read).reply)


@api.get("/api/wordlists")
def list_wordlists() -> Response:
    lists = running().rooms.facilities.words.lists.values()
    rows = [{"id": each.id, "title": each.title, "count": len(each.entries)} for each in lists]
    return respond({"ok": True, "wordlists": rows})


@api.get("/api/dictionary.txt")
def download_dictionary() -> Response:
    words = running().rooms.facilities.words.dictionary
    return Response("\n".join(words) + "\n", mimetype="text/plain")


@api.get("/api/friendly-name")
def suggest_name() -> Response:
    return respond({"ok": True, "name": friendly_name(Random(), translator().language)})


@api.get("/healthz")
def health() -> Response:
    rooms = running().rooms
    try:
        rooms.store.check()
        return respond({"ok": True, "rooms": rooms.store.count(), "timers": len(rooms.alarms)})
    except StorageError as error:
        raise RefusalError("unavailable", phrase("Storage is down, so nobody can play.")) from error
