"""One background task for each room, which sleeps until the room's next deadline."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.service.tasks import Tasks

# Sleep is measured on a clock that stops with a closed laptop, so look at the real one at times.
LONGEST_SLEEP_SECONDS = 300
# Bots that play with no delay would otherwise take every pass of the event loop.
BREATH_SECONDS = 0.02


@dataclass
class _Alarm:
    due: float
    interrupt: Any
    sleeping_until: float = 0


class Alarms:
    def __init__(
        self, tasks: Tasks, clock: Callable[[], float], ring: Callable[[str], None]
    ) -> None:
        """`ring` must not raise, and must set the room's alarm again or cancel it."""
        self._tasks, self._clock, self._ring = tasks, clock, ring
        self._alarms: dict[str, _Alarm] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._alarms)

    def set(self, code: str, due: float) -> None:
        with self._lock:
            if alarm := self._alarms.get(code):
                alarm.due = due
                # Most moves put the deadline later. The task finds that out when it wakes.
                if due < alarm.sleeping_until:
                    alarm.interrupt.set()
                return
            alarm = self._alarms[code] = _Alarm(due, self._tasks.create_event())
        self._tasks.start(self._run, code, alarm)

    def cancel(self, code: str) -> None:
        if alarm := self._alarms.pop(code, None):
            alarm.interrupt.set()

    def _run(self, code: str, alarm: _Alarm) -> None:
        while self._alarms.get(code) is alarm:
            with self._lock:
                now = self._clock()
                alarm.sleeping_until = min(alarm.due, now + LONGEST_SLEEP_SECONDS)
            if alarm.sleeping_until > now:
                alarm.interrupt.wait(alarm.sleeping_until - now)
                alarm.interrupt.clear()
                if self._clock() < now:
                    alarm.due = self._clock()  # it has been set back, which the room should know
            else:
                self._ring(code)
                self._tasks.sleep(BREATH_SECONDS)
