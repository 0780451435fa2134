"""Background tasks: chores, and one for each room, which sleeps until the room's next deadline."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from game.storage.store import NEVER, StorageError, owner_of

log = logging.getLogger(__name__)

# Sleep is measured on a clock that stops with a closed laptop, so look at the real one at times.
LONGEST_SLEEP_SECONDS = 300
# Bots that play with no delay would otherwise take every pass of the event loop.
BREATH_SECONDS = 0.02


@dataclass(frozen=True)
class Tasks:
    """Whichever library runs the event loop."""

    start: Callable[..., object]
    sleep: Callable[[float], None]
    create_event: Callable[[], Any]

    def repeat(self, chore: Callable[[], None], seconds: float) -> None:
        """Do a chore again and again for the life of the server, whatever goes wrong in it."""
        self.start(self._repeat, chore, seconds)

    def _repeat(self, chore: Callable[[], None], seconds: float) -> None:
        while True:
            self.sleep(seconds)
            try:
                chore()
            except StorageError:
                continue  # commands and /healthz report it; here there is only trying again
            except Exception:
                log.exception("A background chore failed")


@dataclass(slots=True)
class _Alarm:
    interrupt: Any
    deadlines: dict[str, float] = field(default_factory=dict)  # by the key of a room or a board
    sleeping_until: float = 0


class Alarms:
    def __init__(
        self, tasks: Tasks, clock: Callable[[], float], ring: Callable[[str], None]
    ) -> None:
        """`ring` must not raise, and must set or clear the alarm of the key that it is given."""
        self._tasks, self._clock, self._ring = tasks, clock, ring
        self._alarms: dict[str, _Alarm] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._alarms)

    def set(self, code: str, deadlines: Mapping[str, float]) -> None:
        with self._lock:
            is_new = code not in self._alarms
            if is_new:
                self._alarms[code] = _Alarm(self._tasks.create_event())
            alarm = self._alarms[code]
            for key, due in deadlines.items():
                if due == NEVER:
                    alarm.deadlines.pop(key, None)
                else:
                    alarm.deadlines[key] = due
            # Most moves put a deadline later. The task finds that out when it wakes.
            if min(deadlines.values()) < alarm.sleeping_until:
                alarm.interrupt.set()
        if is_new:
            self._tasks.start(self._run, code, alarm)

    def clear(self, key: str) -> None:
        if alarm := self._alarms.get(owner_of(key)):
            with self._lock:
                alarm.deadlines.pop(key, None)

    def cancel(self, code: str) -> None:
        if alarm := self._alarms.pop(code, None):
            alarm.interrupt.set()

    def _run(self, code: str, alarm: _Alarm) -> None:
        while self._alarms.get(code) is alarm:
            with self._lock:
                now = self._clock()
                alarm.sleeping_until = min([*alarm.deadlines.values(), now + LONGEST_SLEEP_SECONDS])
                due = [key for key, time in alarm.deadlines.items() if time <= now]
            for key in due:
                self._ring(key)
                self._tasks.sleep(BREATH_SECONDS if key is due[-1] else 0)
            if not due:
                alarm.interrupt.wait(alarm.sleeping_until - now)
                alarm.interrupt.clear()
                if self._clock() < now:
                    alarm.deadlines[code] = self._clock()  # set back, which the room should know
