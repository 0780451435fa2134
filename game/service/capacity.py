"""Making space for a new room on a server that is full."""

from contextlib import suppress

from game.phrases import phrase
from game.refusals import RefusalError
from game.room.change import Change
from game.room.model import Room
from game.service.alarms import Tasks
from game.service.effects import Effects
from game.service.rooms import Rooms
from game.storage.store import StorageError

_ROOMS_BETWEEN_YIELDS = 50
_REST_SECONDS_A_ROOM = 0.001  # so that searches of a large server take a small part of its time


class Capacity:
    def __init__(self, rooms: Rooms, tasks: Tasks, most_rooms: int) -> None:
        self._rooms, self._tasks, self._most = rooms, tasks, most_rooms
        self._spare: list[str] = []  # the oldest is last
        self._next_search = 0.0

    def make_space(self) -> None:
        """Rooms that nobody is in and that never held a match give way, oldest first."""
        try:
            while self._rooms.store.count() >= self._most:
                if not self._spare and not self._search():
                    why = phrase("This server is full. Try again later.")
                    raise RefusalError("unavailable", why)
                with suppress(RefusalError):
                    self._rooms.change(self._spare.pop(), _delete_if_spare)
        except StorageError as error:
            raise self._rooms.unavailable(error) from error

    def _search(self) -> bool:
        now, codes = self._rooms.clock(), self._rooms.store.owners()
        rest = len(codes) * _REST_SECONDS_A_ROOM if len(codes) > _ROOMS_BETWEEN_YIELDS else 0
        if now < self._next_search <= now + rest:
            return False
        self._next_search, made_at = now + rest, {}
        for number, code in enumerate(codes, 1):
            with suppress(RefusalError):
                made_at[code] = self._rooms.read(code, _age_if_spare)
            if number % _ROOMS_BETWEEN_YIELDS == 0:
                self._tasks.sleep(0)
        spare = {code: time for code, time in made_at.items() if time is not None}
        self._spare = sorted(spare, key=spare.__getitem__, reverse=True)
        return bool(self._spare)


def _is_spare(room: Room) -> bool:
    return not (room.match or room.watchers or any(seat.connected for seat in room.humans))


def _age_if_spare(change: Change) -> float | None:
    return change.room.waiting_since if _is_spare(change.room) else None


def _delete_if_spare(change: Change) -> Effects:
    return Effects(deletes_room=_is_spare(change.room))
