"""Picking up after server processes that have died, this one's earlier self included."""

import logging
from functools import cache

from game.refusals import RefusalError
from game.room import recovery, students, timeline
from game.room.change import Change
from game.service.alarms import Tasks
from game.service.effects import Effects, split_link
from game.service.rooms import Rooms
from game.storage.store import StorageError, owner_of

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.25
# The process that set a deadline has a timer for it. Others step in only when it is this late.
TAKE_OVER_SECONDS = 0.2
IDLE_SECONDS = 60


class Upkeep:
    def __init__(self, rooms: Rooms, tasks: Tasks) -> None:
        self._rooms, self._store, self._tasks = rooms, rooms.store, tasks
        self._present: frozenset[str] = frozenset()
        self._sweep_needed = self._lease_lapsed = False

    def start(self) -> None:
        """Recover every stored room, then keep watch in the background."""
        self._present = self._store.renew_lease(self._rooms.node).present
        self._tasks.repeat(self.renew_lease, BEAT_SECONDS)
        self._sweep(restarted=len(self._present) == 1)
        self._rooms.is_starting = False
        self._delete_damaged()
        self._tasks.repeat(self._rooms.forget_idle, IDLE_SECONDS)
        self._tasks.repeat(self.catch_up, BEAT_SECONDS)
        self._tasks.repeat(self._delete_damaged, 60 * 60)

    def renew_lease(self) -> None:
        """Renew this process's lease. It has a task to itself, so nothing can make it late."""
        self._call_roll()
        if self._lease_lapsed:
            self._lease_lapsed = False
            # The others have marked this process's players away. Reconnecting seats them again.
            self._rooms.audience.disconnect_all()

    def catch_up(self) -> None:
        for code, link in list(self._rooms.unreleased):
            self._rooms.release(code, link)
        if self._store.shared:
            for key in self._store.due_by(self._rooms.clock() - TAKE_OVER_SECONDS):
                if owner_of(key) not in self._rooms.broken:
                    self._rooms.alarms.set(owner_of(key), {key: 0})
        if self._sweep_needed:
            self._sweep_needed = False
            try:
                self._sweep(restarted=False)
            except StorageError:
                self._sweep_needed = True

    def _call_roll(self) -> frozenset[str]:
        """Safe under a room's lock, which a disconnect needs: a lapse is left for `renew_lease`."""
        roll = self._store.renew_lease(self._rooms.node)
        self._sweep_needed |= bool(self._present - roll.present) or roll.was_absent
        self._lease_lapsed |= roll.was_absent
        self._present = roll.present
        return roll.present

    def _delete_damaged(self) -> None:
        """A room that cannot be opened is kept as long as any other, in case it can be mended."""
        for code in self._store.due_by(self._rooms.clock() - timeline.ROOM_KEPT_SECONDS):
            if code in self._rooms.broken and (record := self._store.load(code)):
                self._store.delete(code, record.revision)

    def _sweep(self, *, restarted: bool) -> None:
        defaults = self._rooms.defaults()

        @cache
        def is_dead(node: str) -> bool:
            # Asked afresh, since a process may have started after this sweep did.
            return node not in self._present | self._call_roll()

        def recover(change: Change) -> Effects | None:
            room = change.room
            if change.now >= timeline.expiry(change):
                return Effects(deletes_room=True)
            # The server may have been restarted with more games.
            room.settings = defaults | room.settings
            if restarted and room.running and not change.has_recovered:
                recovery.restart_clocks(change, sockets_survived=False)
            students.hand_over_pins(change)
            recovery.lose_links(change, lambda link: is_dead(split_link(link)[0]))
            return None

        for code in self._store.owners():
            try:
                self._rooms.change(code, recover)
            except RefusalError as refusal:
                self._sweep_needed |= refusal.error == "unavailable"
            except Exception:
                log.exception("Room %s could not be recovered", code)
