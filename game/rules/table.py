"""Who is playing, as a game sees them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct

from game.payloads import PointsPayload, counted
from game.rules.setting import Settings
from game.words.dictionary import Dictionary
from game.words.entries import Entry


class Member(Struct, omit_defaults=True):
    """One player's part in a side. The points are personal ones, earned by voting in a team."""

    points: int = 0
    owed: int = 0  # held back until the round ends, since they would give letters away
    stats: dict[str, int] = {}


class Side(Struct, omit_defaults=True):
    """What takes a turn: a player, a team or a bot."""

    name: str
    members: dict[str, Member]
    team: int | None = None
    points: int = 0
    lives: int | None = None

    @property
    def client_id(self) -> str | None:
        return None if self.team else next(iter(self.members))

    @property
    def id(self) -> str | int:
        """A team's number, or else the player's id."""
        return self.team or next(iter(self.members))

    @property
    def is_in(self) -> bool:
        return self.lives != 0

    def points_of(self, client_id: str) -> int:
        return self.members[client_id].points if self.team else self.points

    def score(self, points: int) -> PointsPayload:
        self.points += points
        return PointsPayload(
            client_id=self.client_id,
            team=self.team,
            points=self.points,
            message=f"{self.name} now has {counted(self.points, 'point')}",
        )

    def record(self, stat: str, amount: int = 1, among: Iterable[str] | None = None) -> None:
        """Add to a statistic of every member, or of those named who are still here."""
        for client_id in self.members if among is None else among:
            if member := self.members.get(client_id):
                member.stats[stat] = member.stats.get(stat, 0) + amount


@dataclass(frozen=True)
class Mover:
    """The side that made a move, and the members who chose it."""

    side: Side
    backers: list[str]

    def record(self, stat: str, amount: int = 1) -> None:
        self.side.record(stat, amount, self.backers)


@dataclass(frozen=True)
class Table:
    """Everything outside its own state that a game may use."""

    settings: Settings
    sides: list[Side]
    class_room: bool
    dictionary: Dictionary
    word_list: Callable[[], Sequence[Entry]]
    rng: Random

    @property
    def sides_in(self) -> list[Side]:
        return [side for side in self.sides if side.is_in]
