"""In a class, only the host sees more than the projector shows. A student also sees their own.

The projector names the leaders, and never shows who is last. Everything here cuts down what the
host sees. A mode that ranks students in fields of its own goes by `sees_all` and `count_named`.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from game.board import rounds
from game.payloads import Score, worded
from game.phrases import Names
from game.room.model import Room
from game.room.people import Seat, Viewer
from game.room.state import PlayerRow

LEADERS = 5  # the places that are named during play
PODIUM = 3  # and at the results
# From these, over a match, every student's place could be worked out.
_PERSONAL_PAYLOADS = frozenset({"points", "table_end"})

Sent = dict[str, Any]  # a payload


class Scored(Protocol):
    @property
    def points(self) -> int: ...


Ranked = TypeVar("Ranked", bound=Scored)


def sees_all(room: Room, viewer: Viewer) -> bool:
    """A watcher never does in a class, even with the host's token: that is the projector."""
    return not room.class_room or (isinstance(viewer, Seat) and viewer.id == room.host)


def own_id(viewer: Viewer) -> str | None:
    return viewer.id if isinstance(viewer, Seat) else None


def places_named(room: Room) -> int:
    return 0 if room.young else LEADERS if room.running else PODIUM


def by_points(each: Scored) -> int:
    return -each.points


def count_named(
    ranked: Sequence[Ranked], demerit: Callable[[Ranked], Any], places: int, *, in_teams: bool
) -> int:
    """How many may be named, from the front. At least two are not: one would be singled out.

    Those who are first are named in any case, unless it is teams that win.
    """
    count = 0
    while count < min(places, len(ranked)) and ranked[count].points > 0:
        with_equals = bisect_right(ranked, demerit(ranked[count]), key=demerit)
        behind = len(ranked) - with_equals
        if behind < 2 and (count or (behind and in_teams)):
            break
        count = with_equals
    return count


def leaders(room: Room, scores: Sequence[Score]) -> set[str]:
    """Of those who share a board, whose points may be shown. Only people have any to hide."""
    bots = {seat.id for seat in room.seats.values() if seat.bot}
    bots.update(room.match.stand_ins if room.match else ())
    people = sorted((each for each in scores if each.client_id not in bots), key=by_points)
    places = 0 if room.young else LEADERS
    named = count_named(people, by_points, places, in_teams=room.team_count > 0)
    return bots | {each.client_id for each in people[:named]}


class Roster:
    """`players`, where that is the whole class."""

    def __init__(self, room: Room, rows: list[PlayerRow]) -> None:
        scores = [Score(row.client_id, row.points or 0) for row in rows if row.in_match]
        named = leaders(room, scores) if room.match and room.match.shared_board else set()
        self.rows, self._place = rows, {row.client_id: at for at, row in enumerate(rows)}
        self._public = [
            replace(row, points=None) if row.in_match and row.client_id not in named else row
            for row in rows
        ]

    def seen_by(self, client_id: str | None) -> list[PlayerRow]:
        if client_id not in self._place:
            return self._public
        at = self._place[client_id]
        return [*self._public[:at], self.rows[at], *self._public[at + 1 :]]


class News:
    """Payloads that the whole class is told."""

    def __init__(self, room: Room, payloads: list[Sent], names: Names) -> None:
        self._payloads = payloads
        self._scoreboards = {
            at: _Scoreboard(room, each, names)
            for at, each in enumerate(payloads)
            if each["type"] == "scoreboard"
        }
        self._only_for = {
            at: people
            for at, each in enumerate(payloads)
            if each["type"] in _PERSONAL_PAYLOADS and (people := _people_in(each))
        }

    def seen_by(self, client_id: str | None) -> list[Sent]:
        seen = (
            self._scoreboards[at].seen_by(client_id) if at in self._scoreboards else each
            for at, each in enumerate(self._payloads)
            if at not in self._only_for or client_id in self._only_for[at]
        )
        return [each for each in seen if each]


class _Scoreboard:
    def __init__(self, room: Room, whole: Sent, names: Names) -> None:
        scores = [Score(each["client_id"], each["points"]) for each in whole["scores"]]
        self._named, self._names = leaders(room, scores), names
        self._scores = {each.client_id: each for each in scores}
        self._public = self._tell(self._named)

    def seen_by(self, client_id: str | None) -> Sent | None:
        if client_id not in self._scores or client_id in self._named:
            return self._public
        if not self._public:
            return self._tell({client_id})
        own = self._scores[client_id]
        row = {"client_id": client_id, "points": own.points, "name": self._names(client_id)}
        return self._public | {"scores": sorted([*self._public["scores"], row], key=_most_first)}

    def _tell(self, of: set[str]) -> Sent | None:
        scores = [self._scores[each] for each in sorted(of) if each in self._scores]
        return worded(to_builtins(rounds.scoreboard(scores)), self._names) if scores else None


def _most_first(score: Sent) -> int:
    return -int(score["points"])


def _people_in(payload: Sent) -> set[str]:
    args = payload["phrase"]["args"].values()
    return {each["player"] for each in args if isinstance(each, dict) and "player" in each}
