"""`wordroom desks`: listing a server's desks, and issuing a new link for a lost one."""

import secrets
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from msgspec import json

from game.desk.desk_store import DeskStore, new_secret
from game.desk.operator import ANSWER, REQUEST, Answer, DeskRow, Request, carry_out, leave
from game.desk.quotas import Quotas
from game.room.access import digest
from game.storage.sqlite import FILE_NAME, SqliteStore
from game.storage.store import StorageError, Store, UnusableStoreError

PATIENCE_SECONDS = 20
_NAMES_SHOWN = 3


class DesksError(Exception):
    """The message says what to do."""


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


def _ask(request: Request, data_dir: Path, redis_url: str | None) -> list[DeskRow]:
    try:
        with closing(_open_store(data_dir, redis_url)) as store:
            quotas = Quotas(time.time, rate_limit=0, password=None)
            return carry_out(request, DeskStore(store, quotas, time.time, pause=lambda: None))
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
    leave(data_dir / REQUEST, request)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    try:
        while time.monotonic() < give_up_at:
            time.sleep(0.1)
            with suppress(FileNotFoundError):
                answer = json.decode((data_dir / ANSWER).read_bytes(), type=Answer)
                (data_dir / ANSWER).unlink()
                if answer.request_id == request.id:
                    return answer.desks
    finally:
        (data_dir / REQUEST).unlink(missing_ok=True)
    raise DesksError(f"The server that uses {data_dir} did not answer. Stop it, and try again.")


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more or "none"
