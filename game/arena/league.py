"""Every pair of bots, played side by side, and the standings that come of it."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt
from statistics import NormalDist

from game.arena.process import BotError
from game.arena.referee import Entrant, Record, Referee

_Z = NormalDist().inv_cdf(0.975)
_REPLAYS_IN_ALL = 400
_REPLAYS_A_PAIR = range(2, 11)
_POLL_SECONDS = 0.2


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def score(self) -> float:
        """The share of games won, with a draw as half."""
        return (self.won + self.drawn / 2) / self.played

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest at 0% and 100%."""
        score, spread = self.score, _Z**2 / self.played
        middle = (score + spread / 2) / (1 + spread)
        reach = sqrt(spread * score * (1 - score) + spread**2 / 4) / (1 + spread)
        return max(0, middle - reach), min(1, middle + reach)


@dataclass
class Meeting(Tally):
    """How one bot did against one other."""

    replays: list[Record] = field(default_factory=list)  # of lost games, no two alike


@dataclass
class Standing(Tally):
    name: str = ""
    rank: int = 0
    meetings: dict[str, Meeting] = field(default_factory=dict)  # by the opponent's name
    mistakes: Counter[str] = field(default_factory=Counter)  # games lost to each
    _first_words: dict[object, str] = field(default_factory=dict)

    @property
    def faults(self) -> int:
        return self.mistakes.total()

    def note_fault(self, fault: BotError) -> None:
        self.mistakes[self._first_words.setdefault(fault.kind, str(fault))] += 1


class League:
    def __init__(self, entrants: Sequence[Entrant], referee: Referee, games: int) -> None:
        self._entrants, self._referee, self._games = entrants, referee, games
        self._standings = {each: Standing(name=each.name) for each in entrants}
        self._pairs = _schedule(len(entrants))
        share = _REPLAYS_IN_ALL // (2 * len(self._pairs))
        self._most_replays = min(max(share, _REPLAYS_A_PAIR[0]), _REPLAYS_A_PAIR[-1])
        self._pool, self._stopped = ThreadPoolExecutor(_cores()), threading.Event()

    @property
    def games_in_all(self) -> int:
        return len(self._pairs) * self._games

    def load(self) -> list[BotError]:
        """Start the bots, and say what is wrong with those that cannot play."""
        jobs = [self._pool.submit(_load, each) for each in self._entrants]
        _wait_for(jobs, lambda: None)
        return [each.import_fault for each in self._entrants if each.import_fault]

    def play(self, show_progress: Callable[[int], None]) -> list[Standing]:
        """A bot meets its opponents one at a time and in a fixed order, so that a run repeats."""
        jobs: list[Future[None]] = []
        latest: dict[int, Future[None]] = {}
        for pair in self._pairs:
            earlier = [latest[at] for at in pair if at in latest]
            jobs.append(self._pool.submit(self._play_pair, pair, earlier))
            latest |= dict.fromkeys(pair, jobs[-1])
        standings = list(self._standings.values())
        _wait_for(jobs, lambda: show_progress(sum(each.played for each in standings) // 2))
        return _ranked(standings)

    def close(self) -> None:
        self._stopped.set()
        for entrant in self._entrants:
            if entrant.process:
                entrant.process.close()
        self._pool.shutdown(cancel_futures=True)

    def _play_pair(self, pair: tuple[int, int], earlier: list[Future[None]]) -> None:
        wait(earlier)
        one, other = (self._entrants[at] for at in pair)
        for number in range(self._games):
            if self._stopped.is_set():
                return
            # With an odd number of games, the spare first moves are shared out.
            first, second = (one, other) if (number + sum(pair)) % 2 else (other, one)
            record = self._referee.play(first, second, deal=number // 2)
            self._count(record, one, other)
            self._count(record, other, one)

    def _count(self, record: Record, entrant: Entrant, opponent: Entrant) -> None:
        standing = self._standings[entrant]
        meeting = standing.meetings.setdefault(opponent.name, Meeting())
        for tally in (standing, meeting):
            tally.won += record.loser is opponent
            tally.drawn += record.loser is None
            tally.lost += record.loser is entrant
        if record.loser is not entrant:
            return
        if record.fault:
            standing.note_fault(record.fault)
        if all(kept.steps != record.steps for kept in meeting.replays):
            by_faults_first = sorted([*meeting.replays, record], key=lambda each: not each.fault)
            meeting.replays = by_faults_first[: self._most_replays]


def _load(entrant: Entrant) -> None:
    try:
        if entrant.process:
            entrant.process.load()
    except BotError as fault:
        entrant.import_fault = fault


def _wait_for(jobs: list[Future[None]], meanwhile: Callable[[], None]) -> None:
    """In short waits, since on Windows one without a limit does not hear Ctrl-C."""
    for job in jobs:
        while wait([job], _POLL_SECONDS).not_done:
            meanwhile()
        job.result()
        meanwhile()


def _schedule(count: int) -> list[tuple[int, int]]:
    """Pairs whose numbers have the same sum share no bot, so neighbours here can play at once."""
    return sorted(combinations(range(count), 2), key=lambda pair: sum(pair) % count)


def _ranked(standings: list[Standing]) -> list[Standing]:
    for standing in standings:
        standing.rank = 1 + sum(other.score > standing.score for other in standings)
    return sorted(standings, key=lambda each: (each.rank, each.name))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
