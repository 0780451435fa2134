"""What whoever runs the server may ask of its desks, and how that reaches a running one.

A running server has its SQLite file to itself. So `wordroom desks` leaves its request in the
data folder, and the server leaves its answer there: whoever may write in that folder runs the
server, and the network gains no way in.
"""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from game.desk.desk_store import DeskStore, NewerDeskError, NoDeskError

REQUEST, ANSWER = "desks.request", "desks.answer"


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


def answer_request(data_dir: Path, desk_store: DeskStore) -> None:
    """A running server's side, which it does every second."""
    taken = data_dir / f"{REQUEST}.taken"
    try:
        (data_dir / REQUEST).replace(taken)
    except OSError:
        return
    try:
        request = json.decode(taken.read_bytes(), type=Request)
    finally:
        taken.unlink()
    leave(data_dir / ANSWER, Answer(request.id, carry_out(request, desk_store)))


def carry_out(request: Request, desk_store: DeskStore) -> list[DeskRow]:
    rows = []
    for desk_id in desk_store.desk_ids() if request.desk_id is None else [request.desk_id]:
        with suppress(NoDeskError, NewerDeskError, DecodeError):
            if request.key_hash:
                desk_store.replace_key(desk_id, request.key_hash)
            desk = desk_store.read(desk_id).desk
            classes = [card.name for card in desk.classes.values()]
            lists = [card.title for card in desk.lists.values()]
            rows.append(DeskRow(desk_id, desk.used_at, desk.size, classes, lists))
    return rows


def leave(path: Path, message: Struct) -> None:
    """Whole or not at all, and readable by the other side, which may be another user."""
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(json.encode(message))
    draft.chmod(0o644)
    draft.replace(path)
