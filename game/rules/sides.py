"""Who is playing, as a game sees them."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from game.payloads import PointsPayload
from game.phrases import Phrase, counted, phrase, player


class Member(Struct, omit_defaults=True):
    """One player's part in a side. The points are personal ones, earned by voting in a team."""

    points: int = 0
    owed: int = 0  # held back until the round ends, since they would give letters away
    votes: int = 0
    has_moved: bool = False
    stats: dict[str, int] = {}


class Side(Struct, omit_defaults=True):
    """What takes a turn: a player, a team or a bot."""

    members: dict[str, Member]
    team: int | None = None
    title: Phrase | None = None  # a team's
    points: int = 0
    lives: int | None = None
    late: bool = False  # it came after the start
    agrees_aloud: bool = False  # a team that has no devices to vote on

    @property
    def votes(self) -> bool:
        return self.team is not None and not self.agrees_aloud

    @property
    def client_id(self) -> str | None:
        return None if self.team else next(iter(self.members))

    @property
    def id(self) -> str | int:
        """A team's number, or else the player's id."""
        return self.team or next(iter(self.members))

    @property
    def name(self) -> object:
        """For a phrase's argument."""
        return self.title or player(next(iter(self.members)))

    @property
    def is_in(self) -> bool:
        return self.lives != 0

    @property
    def has_moved(self) -> bool:
        return any(member.has_moved for member in self.members.values())

    def points_of(self, client_id: str) -> int:
        return self.members[client_id].points if self.team else self.points

    def score(self, points: int) -> PointsPayload:
        self.points += points
        total = counted(
            "{side} now has {count} point",
            "{side} now has {count} points",
            self.points,
            side=self.name,
        )
        return PointsPayload(
            client_id=self.client_id, team=self.team, points=self.points, phrase=total
        )

    def record(self, stat: str, amount: int = 1, among: Iterable[str] | None = None) -> None:
        """Add to a statistic of every member, or of those named who are still here."""
        for client_id in self.members if among is None else among:
            if member := self.members.get(client_id):
                member.stats[stat] = member.stats.get(stat, 0) + amount


def team_title(number: int, *, teams: int, class_room: bool) -> Phrase:
    if teams > 1:
        return phrase("Team {number}", number=number)
    return phrase("The class") if class_room else phrase("The team")


class Mover(Struct, frozen=True):
    """The side that made a move, and how it came to choose it."""

    side: Side
    backers: list[str]  # the members who chose it
    why: Phrase | None = None  # a bot's reason
    tally: dict[str, int] | None = None  # a team's votes

    @property
    def signature(self) -> dict[str, Any]:
        """The fields of a `MovePayload` that say whose move it is."""
        if self.tally:
            return {"team": self.side.team, "tally": self.tally}
        if self.side.team:
            return {"team": self.side.team}
        reason = {"why_phrase": self.why} if self.why else {}
        return {"client_id": self.side.client_id, **reason}

    def record(self, stat: str, amount: int = 1) -> None:
        self.side.record(stat, amount, self.backers)
