"""`wordroom desks`: listing a server's desks, and issuing a new link for a lost one.

A running server has its SQLite file to itself. So the command then leaves its request in the data
folder, and the server leaves its answer there: whoever may write in that folder runs the server,
and the network gains no way in.
"""

import secrets
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import DecodeError, Struct, json

from game.desk.cabinet import Cabinet, NoDeskError, new_secret
from game.desk.quotas import Quotas
from game.room.access import digest
from game.storage.sqlite import FILE_NAME, SqliteStore
from game.storage.store import StorageError, Store, UnusableStoreError

PATIENCE_SECONDS = 20
_REQUEST, _ANSWER = "desks.request", "desks.answer"
_NAMES_SHOWN = 3


class DesksError(Exception):
    """The message says what to do."""


class Request(Struct):
    id: str
    desk_id: str | None = None
    key_hash: str | None = None  # that desk's new one. The key itself is never in a file.


class DeskRow(Struct):
    id: str
    used_at: float
    size: int
    classes: list[str]
    lists: list[str]


class Answer(Struct):
    request_id: str
    desks: list[DeskRow]


def list_desks(data_dir: Path, redis_url: str | None) -> str:
    desks = _ask(Request(secrets.token_hex(8)), data_dir, redis_url)
    if not desks:
        return "There are no desks."
    lines = [f"{'Desk':<14}{'Last used':<12}{'Size':>10}  Classes and lists"]
    for desk in sorted(desks, key=lambda desk: -desk.used_at):
        lines.append(
            f"{desk.id:<14}{datetime.fromtimestamp(desk.used_at):%Y-%m-%d}  "
            f"{-(-desk.size // 1024):>7,} KB  "
            f"classes: {_some(desk.classes)}; lists: {_some(desk.lists)}"
        )
    return "\n".join(lines)


def new_link(desk_id: str, data_dir: Path, redis_url: str | None, site_url: str) -> str:
    key = new_secret(desk_id)
    if not _ask(Request(secrets.token_hex(8), desk_id, digest(key)), data_dir, redis_url):
        raise DesksError(f"There is no desk {desk_id}. `wordroom desks` lists them.")
    return f"{site_url}/desk#key={key}"


def answer_request(data_dir: Path, cabinet: Cabinet) -> None:
    """A running server's side, which it does every second."""
    taken = data_dir / f"{_REQUEST}.taken"
    try:
        (data_dir / _REQUEST).replace(taken)
    except OSError:
        return
    try:
        request = json.decode(taken.read_bytes(), type=Request)
    finally:
        taken.unlink()
    _leave(data_dir / _ANSWER, Answer(request.id, _carry_out(request, cabinet)))


def _ask(request: Request, data_dir: Path, redis_url: str | None) -> list[DeskRow]:
    try:
        with closing(_open_store(data_dir, redis_url)) as store:
            quotas = Quotas(time.time, rate_limit=0, password=None)
            return _carry_out(request, Cabinet(store, quotas, time.time, pause=lambda: None))
    except (UnusableStoreError, StorageError, OSError) as error:
        if getattr(error.__cause__, "sqlite_errorname", None) != "SQLITE_BUSY":
            raise DesksError(str(error)) from error
    return _ask_running_server(request, data_dir)


def _open_store(data_dir: Path, redis_url: str | None) -> Store:
    if redis_url:
        from game.storage.redis import RedisStore

        return RedisStore(redis_url)
    if not (data_dir / FILE_NAME).exists():
        raise DesksError(f"{data_dir} has no store. Give the server's own --data-dir or --redis.")
    return SqliteStore(data_dir)


def _ask_running_server(request: Request, data_dir: Path) -> list[DeskRow]:
    _leave(data_dir / _REQUEST, request)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    try:
        while time.monotonic() < give_up_at:
            time.sleep(0.1)
            with suppress(FileNotFoundError):
                answer = json.decode((data_dir / _ANSWER).read_bytes(), type=Answer)
                (data_dir / _ANSWER).unlink()
                if answer.request_id == request.id:
                    return answer.desks
    finally:
        (data_dir / _REQUEST).unlink(missing_ok=True)
    raise DesksError(f"The server that uses {data_dir} did not answer. Stop it, and try again.")


def _carry_out(request: Request, cabinet: Cabinet) -> list[DeskRow]:
    rows = []
    for desk_id in cabinet.desk_ids() if request.desk_id is None else [request.desk_id]:
        with suppress(NoDeskError, DecodeError):
            if request.key_hash:
                cabinet.replace_key(desk_id, request.key_hash)
            desk = cabinet.read(desk_id).desk
            classes = [card.name for card in desk.classes.values()]
            lists = [card.title for card in desk.lists.values()]
            rows.append(DeskRow(desk_id, desk.used_at, desk.size, classes, lists))
    return rows


def _leave(path: Path, message: Struct) -> None:
    """Whole or not at all, and readable by the other side, which may be another user."""
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(json.encode(message))
    draft.chmod(0o644)
    draft.replace(path)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more or "none"
