"""A tournament's tables, and the standings that follow from them."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct

from game.room.modes.pairing import Entrant

WIN, DRAW = 2, 1

TableEnding = Literal["played", "forfeit", "host", "idle"]


class Table(Struct, array_like=True):
    heat: int
    board: str
    players: tuple[str, str | None]  # the first mover first, unless the other is the stand-in
    starts_second: bool = False  # against the stand-in
    points: tuple[int, int] | None = None  # once it is done
    ending: TableEnding | None = None

    @property
    def winner(self) -> str | None:
        return self.players[self.points.index(WIN)] if self.points and WIN in self.points else None


class Place(NamedTuple):
    client_id: str
    rank: int
    points: int
    tiebreak: int  # their opponents' points
    played: int


def entrants(ids: list[str], tables: list[Table]) -> list[Entrant]:
    """Best first, and otherwise in the order given."""
    points, met = _points(tables), _opponents(tables)
    lead: Counter[str | None] = Counter()
    for table in tables:
        first, second = table.players[::-1] if table.starts_second else table.players
        lead[first] += 1
        lead[second] -= 1
    found = [Entrant(each, points[each], lead[each], met.get(each, [])) for each in ids]
    return sorted(found, key=lambda each: -each.points)


def places(ids: list[str], tables: list[Table]) -> list[Place]:
    """Best first. Equal results share a rank."""
    done = [table for table in tables if table.points]
    points, met = _points(done), _opponents(done)
    merits = {
        each: (points[each], sum(points[other] for other in met.get(each, ()) if other))
        for each in ids
    }
    ranks: dict[tuple[int, int], int] = {}
    return [
        Place(each, ranks.setdefault(merits[each], place), *merits[each], len(met.get(each, ())))
        for place, each in enumerate(sorted(ids, key=merits.__getitem__, reverse=True), 1)
    ]


def _points(tables: list[Table]) -> Counter[str | None]:
    total: Counter[str | None] = Counter()
    for table in tables:
        for player, points in zip(table.players, table.points or (0, 0), strict=True):
            total[player] += points
    return total


def _opponents(tables: list[Table]) -> dict[str | None, list[str | None]]:
    met: dict[str | None, list[str | None]] = {}
    for one, other in (table.players for table in tables):
        met.setdefault(one, []).append(other)
        met.setdefault(other, []).append(one)
    return met
