"""What the pages may ask about the computer that the server was started on."""

from pathlib import Path

from game.server import tickets
from game.server.arrivals import Arrivals
from game.server.notes import read_note, write_note
from game.storage.sqlite import FILE_NAME
from game.storage.sqlite_file import old_copies


class Computer:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir, self._arrivals = data_dir, Arrivals()
        self.system = self._arrivals.system

    @property
    def reached_at(self) -> float | None:
        return self._arrivals.reached_at

    @property
    def desk_id(self) -> str:
        return read_note(self._data_dir / "own-desk.txt")

    @desk_id.setter
    def desk_id(self, desk_id: str) -> None:
        write_note(self._data_dir / "own-desk.txt", desk_id)

    def has_old_copy(self) -> bool:
        return bool(old_copies(self._data_dir / FILE_NAME))

    def note_request(self, address: str | None, now: float) -> None:
        self._arrivals.note(address, now)

    def redeem(self, ticket: str) -> bool:
        return tickets.redeem(self._data_dir, ticket)
