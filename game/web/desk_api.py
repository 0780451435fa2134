"""The routes of a desk as a whole. Those of its lists and its classes have a module each."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from typing import IO, Any

from flask import Blueprint, Flask, Response, request
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from game.desk import classes, lists
from game.desk.desk_file import LARGEST_FILE
from game.desk.desk_store import DeskStore, desk_id_in, new_secret
from game.desk.housekeeper import Housekeeper
from game.desk.model import MEGABYTE, not_found, over_limit
from game.desk.operator import answer_request
from game.desk.transfer import Transfer
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest
from game.room.desk_link import OpenRooms, RoomSummary
from game.service.alarms import Tasks
from game.service.codes import read_code
from game.service.commands.fields import Text
from game.storage.store import StorageError
from game.web.bodies import download, respond
from game.web.config import Config
from game.web.desk_classes import class_api
from game.web.desk_lists import list_api
from game.web.desk_marks import marks_api
from game.web.desk_media import media_api
from game.web.desk_progress import progress_api
from game.web.desk_reports import described, unfiled_api
from game.web.desk_requests import Lane, RunningDesks, desks, ok, own_desk, sent
from game.web.desk_sittings import sitting_api
from game.web.desk_students import student_api
from game.web.running import http_caller
from game.web.sign_ins import sign_in_api
from game.web.worker import Worker

_UPLOAD_BYTES = 64 * 1024

log = logging.getLogger(__name__)

desk_api = Blueprint("desk_api", __name__)
desk_api.register_blueprint(list_api)
desk_api.register_blueprint(marks_api)
desk_api.register_blueprint(media_api)
desk_api.register_blueprint(class_api)
desk_api.register_blueprint(student_api)
desk_api.register_blueprint(sign_in_api)
desk_api.register_blueprint(progress_api)
desk_api.register_blueprint(sitting_api)
desk_api.register_blueprint(unfiled_api)


class NewDesk(Struct):
    password: Text | None = None


def serve_desks(
    app: Flask, config: Config, desk_store: DeskStore, rooms: OpenRooms, tasks: Tasks
) -> None:
    housekeeper = Housekeeper(desk_store, rooms, config.keep_days)
    pages, files = Lane(Worker(config.engine)), Lane(Worker(config.engine))
    app.extensions["desks"] = RunningDesks(desk_store, housekeeper, rooms, pages, files)
    app.register_blueprint(desk_api)
    tasks.repeat(housekeeper.make_round_if_due, 1)
    tasks.repeat(partial(housekeeper.add_up_a_class, Worker(config.engine).run), 1)
    if config.data_dir:
        tasks.repeat(partial(answer_request, config.data_dir, desk_store), 1)


@desk_api.errorhandler(StorageError)
def _storage_is_down(error: StorageError) -> Response:
    why = phrase("The server cannot reach its storage just now. Try again shortly.")
    return respond(RefusalError("unavailable", why).reply())


@desk_api.after_request
def _note_a_changed_class(response: Response) -> Response:
    class_id = (request.view_args or {}).get("class_id")
    if class_id and request.method != "GET" and response.status_code == HTTPStatus.OK:
        desks().housekeeper.note_change(desk_id_in(http_caller().token or ""), class_id)
    return response


@desk_api.post("/api/desks")
def make_desk() -> Response:
    address, desk_store = http_caller().address, desks().desk_store
    desk_store.quotas.require_password(sent(NewDesk).password, address)
    desk_store.quotas.count_new_desk(address)
    desks().housekeeper.make_way()
    key = desk_store.create()
    desk_store.quotas.note_address(desk_id_in(key), address)
    return ok(key=key)


@desk_api.get("/api/desk")
def show_desk() -> Response:
    opened, housekeeper = own_desk(), desks().housekeeper
    desk, keep_days = opened.desk, housekeeper.keep_days
    kept = [lists.describe(list_id, card) for list_id, card in desk.lists.items()]
    taught = [classes.describe(id_, card, keep_days) for id_, card in desk.classes.items()]
    return ok(
        lists=sorted(kept, key=lambda row: -row["updated_at"]),
        classes=sorted(taught, key=lambda row: -row["used_at"]),
        rooms=[_room_row(room) for room in housekeeper.open_rooms(opened)][::-1],
        reports=described(opened, keep_days),
        settings=desk.settings,
        modes_played=sorted({*desk.other_settings, desk.settings.get("mode", "")} - {""}),
        keep_days=keep_days,
    )


@desk_api.delete("/api/desk")
def delete_desk() -> Response:
    desks().housekeeper.delete_desk(own_desk().id)
    return ok()


@desk_api.post("/api/desk/key")
def replace_key() -> Response:
    desk_id = own_desk().id
    key = new_secret(desk_id)
    desks().desk_store.replace_key(desk_id, digest(key))
    return ok(key=key)


@desk_api.post("/api/desk/rooms/<code>/host")
def take_controls(code: str) -> Response:
    if not (token := desks().rooms.new_host_token(own_desk().id, read_code(code) or "")):
        raise not_found(phrase("This desk has no open room with that code."))
    return ok(token=token)


@desk_api.get("/api/desk/export")
def export_desk() -> Response:
    opened = own_desk()
    name = f"wordroom-desk-{datetime.fromtimestamp(opened.now, UTC):%Y-%m-%d}.wordroom"
    return download(_transfer().export(opened.id), name, "application/octet-stream")


@desk_api.post("/api/desk/import")
def import_desk() -> Response:
    desk_id = own_desk().id
    with desks().imports.taken_by(http_caller().address), _uploaded() as file:
        return ok(**_transfer().import_file(desk_id, file))


@contextmanager
def _uploaded() -> Iterator[IO[bytes]]:
    request.max_content_length = LARGEST_FILE
    with ExitStack() as stack:
        try:
            # Unbuffered, or a full disk would fail once more when the file is closed.
            file = stack.enter_context(tempfile.TemporaryFile(buffering=0))
            while rest := request.stream.read(_UPLOAD_BYTES):
                while rest:
                    rest = rest[file.write(rest) :]
        except RequestEntityTooLarge:
            why = phrase("A desk's file has at most {limit} MB.", limit=LARGEST_FILE // MEGABYTE)
            raise over_limit(why) from None
        except OSError as error:
            log.warning("An import could not be held in the temporary folder: %s", error)
            why = phrase(
                "The server has no disk space for this file just now. Nothing was imported."
            )
            raise RefusalError("unavailable", why) from None
        yield file


def _transfer() -> Transfer:
    return Transfer(desks().desk_store, desks().housekeeper, desks().files.offload)


def _room_row(room: RoomSummary) -> dict[str, Any]:
    shown = ("code", "phase", "mode", "game", "title", "players", "closes_at")
    return {name: getattr(room, name) for name in shown} | {"class_id": room.link.class_id}
