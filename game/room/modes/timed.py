"""Boards of one's own against one clock, which runs only while the server does."""

import math
from dataclasses import dataclass

from game.phrases import translatable
from game.room import recovery
from game.room.change import Change
from game.room.modes.own_boards import OwnBoards
from game.rules.setting import Setting

# A missed deadline is how a room learns that the server slept, so a running clock keeps one near.
TICK_SECONDS = 2
AWAY_SECONDS = 60  # of running clock, for which the end waits for someone who has gone
_ROUNDING = 0.001  # of the clock's seconds, or a deadline could come and find nothing due
MINUTES = Setting(
    "minutes",
    translatable("Minutes"),
    "number",
    5,
    low=1,
    high=60,
    none_label=translatable("No time limit"),
)


@dataclass
class Timed(OwnBoards):
    started_at: float = 0  # moved later by each pause
    ticked_at: float = 0

    def start_clock(self, change: Change) -> None:
        self.started_at = self.ticked_at = change.now

    def tick(self, change: Change) -> None:
        """Also as the standings go out, so that a busy room is never woken for this alone."""
        if change.now >= min(self.ticked_at + TICK_SECONDS, change.match.standings_at or math.inf):
            self.ticked_at = change.now

    def elapsed(self, change: Change) -> float:
        return self.clock(change.now) - self.started_at

    def reached(self, change: Change) -> float:
        """The clock's reading, to compare with a deadline."""
        return self.elapsed(change) + _ROUNDING

    def seconds_allowed(self, change: Change) -> float | None:
        minutes = change.match.settings["minutes"]
        return None if minutes is None else minutes * 60.0

    def moment_of(self, elapsed: float | None) -> float | None:
        """When the clock will read this, unless it is standing still."""
        return None if elapsed is None or self.stopped else self.started_at + elapsed

    def deadlines(self, change: Change) -> list[float | None]:
        ends_at = self.moment_of(self.seconds_allowed(change))
        return [ends_at, ends_at and self.ticked_at + TICK_SECONDS]

    def go_on(self, change: Change, by: str | None = None) -> None:
        self.started_at += change.now - self.clock(change.now)
        self.ticked_at = change.now
        super().go_on(change, by)

    def restart_clocks(self, change: Change) -> None:
        """The clock goes on from the last sign of life."""
        change.boards()
        last_seen = self.clock(max(self.started_at, self.ticked_at, recovery.latest_moment(change)))
        self.started_at += change.now - last_seen
        self.ticked_at = change.now
        super().restart_clocks(change)
