"""Picking up after server processes that have died, this one's earlier self included."""

import logging
from functools import cache

from game.refusals import RefusalError
from game.room import recovery, settings, timeline
from game.service.change import Change, split_link
from game.service.rooms import Rooms
from game.service.tasks import Tasks
from game.storage.store import StorageError

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.25
# The process that set a deadline has a timer for it. Others step in only when it is this late.
TAKE_OVER_SECONDS = 0.2


class Upkeep:
    def __init__(self, rooms: Rooms, tasks: Tasks) -> None:
        self._rooms, self._store, self._tasks = rooms, rooms.store, tasks
        self._present: frozenset[str] = frozenset()
        self._sweep_needed = self._lease_lapsed = False

    def start(self) -> None:
        """Recover every stored room, then keep watch in the background."""
        self._present = self._store.renew_lease(self._rooms.node).present
        self._tasks.repeat(self.attend, BEAT_SECONDS)
        self._delete_abandoned()
        self._sweep(restarted=len(self._present) == 1)
        self._tasks.repeat(self.tend, BEAT_SECONDS)
        self._tasks.repeat(self._delete_abandoned, 60 * 60)

    def attend(self) -> None:
        """Renew this process's lease. It has a task to itself, so nothing can make it late."""
        self._renew_lease()
        if self._lease_lapsed:
            self._lease_lapsed = False
            # The others have marked this process's players away. Reconnecting seats them again.
            self._rooms.audience.disconnect_all()

    def tend(self) -> None:
        for code, link in list(self._rooms.unreleased):
            self._rooms.release(code, link)
        if self._store.shared:
            for code in self._store.due_by(self._rooms.clock() - TAKE_OVER_SECONDS):
                if code not in self._rooms.broken:
                    self._rooms.alarms.set(code, 0)
        if self._sweep_needed:
            self._sweep_needed = False
            try:
                self._sweep(restarted=False)
            except StorageError:
                self._sweep_needed = True

    def _renew_lease(self) -> frozenset[str]:
        """Safe under a room's lock, which a disconnect needs: a lapse is left for `attend`."""
        roll = self._store.renew_lease(self._rooms.node)
        self._sweep_needed |= bool(self._present - roll.present) or roll.was_absent
        self._lease_lapsed |= roll.was_absent
        self._present = roll.present
        return roll.present

    def _delete_abandoned(self) -> None:
        """No room sleeps longer than it is kept, so these have expired, readable or not."""
        for code in self._store.due_by(self._rooms.clock() - timeline.ROOM_KEPT_SECONDS):
            if record := self._store.load(code):
                self._store.delete(code, record.revision)

    def _sweep(self, *, restarted: bool) -> None:
        defaults = settings.defaults(self._rooms.library, class_room=False)

        @cache
        def is_dead(node: str) -> bool:
            # Asked afresh, since a process may have started after this sweep did.
            return node not in self._present | self._renew_lease()

        def recover(change: Change) -> None:
            room, now = change.room, change.step.now
            # The server may have been restarted with more games.
            room.settings = defaults | room.settings
            if restarted and room.match:
                recovery.restart_clocks(room, now)
            change.payloads += recovery.lose_links(room, lambda at: is_dead(split_link(at)[0]), now)

        for code in self._store.owners():
            try:
                self._rooms.change(code, recover)
            except RefusalError as refusal:
                self._sweep_needed |= refusal.error == "unavailable"
            except Exception:
                log.exception("Room %s could not be recovered", code)
