"""Who meets whom in the next heat of a tournament."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

Pair = tuple[str, str | None]  # None is the stand-in

# Matching 200 players at once takes seconds, so a large field is matched in bands of near ranks.
_BAND = 24
_NEAREST = 6  # new opponents offered to each, above and below, unless that leaves someone out
_FAR_TOO_MUCH = 10**6


class Entrant(NamedTuple):
    id: str
    points: int
    lead: int  # first moves, less second moves
    met: list[str | None]


def pair(ranked: list[Entrant], circle: list[str], heats: int) -> list[Pair]:
    """Tables for these entrants, the best first, and at each the first mover first.

    `circle` is everyone who has entered. Swiss pairing cannot run out of new opponents within half
    as many heats as players. Beyond that it can, so heats are then taken from a round robin.
    """
    by_id = {each.id: each for each in ranked}
    if 2 * heats > len(circle) + len(circle) % 2 and by_id.keys() == set(circle):
        unplayed = [
            heat for heat in round_robin(circle) if all(b not in by_id[a].met for a, b in heat)
        ]
        if unplayed and heats >= heats_for_all_to_meet(len(circle)):
            return _in_order(unplayed[0], ranked)
        if unplayed:
            closest = min(unplayed, key=lambda heat: sum(_cost(by_id, *each) for each in heat))
            return _in_order([_balanced(by_id, *each) for each in closest], ranked)
    return _in_order([_balanced(by_id, *each) for each in _swiss(ranked)], ranked)


def heats_for_all_to_meet(players: int) -> int:
    return players - 1 + players % 2


def heats_to_find_a_winner(players: int) -> int:
    """Each heat halves those who have won every game."""
    return max(1, (players - 1).bit_length())


def round_robin(players: list[str]) -> Iterator[list[Pair]]:
    """Berger's tables: one stays put and the rest turn in a circle, so first moves alternate."""
    seated: list[str | None] = [*players, None] if len(players) % 2 else [*players]
    *circle, fixed = seated
    for heat in range(len(circle)):
        pairs = [(circle[heat], fixed) if heat % 2 else (fixed, circle[heat])]
        for step in range(1, len(seated) // 2):
            ahead, behind = circle[(heat + step) % len(circle)], circle[heat - step]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        yield [(first, second) if first else (str(second), None) for first, second in pairs]


def _swiss(ranked: list[Entrant]) -> list[Pair]:
    """Whoever has no new opponent left plays a stand-in."""
    fewest = min(each.met.count(None) for each in ranked)
    for pairs in _attempts(ranked):
        left = _unpaired(ranked, pairs)
        if len(left) < 2 and all(each.met.count(None) == fewest for each in left):
            break
    return pairs + [(each.id, None) for each in left]


def _attempts(ranked: list[Entrant]) -> Iterator[list[Pair]]:
    """The quick way first."""
    if len(ranked) > 2 * _BAND:
        yield _in_bands(ranked)
        yield _match(ranked, 2 * _NEAREST, may_leave_out=True)
    yield _match(ranked, len(ranked), may_leave_out=True)


def _in_bands(ranked: list[Entrant]) -> list[Pair]:
    """From both ends to the middle, since it is at the ends that near ranks have met already."""
    odd_one = min(reversed(ranked), key=_cost_of_stand_in) if len(ranked) % 2 else None
    rest = [each for each in ranked if each is not odd_one]
    size = _BAND + max(len(each.met) for each in ranked) // 2 * 2
    pairs: list[Pair] = []
    while len(rest) > size + _BAND:
        pairs += _match(rest[:size], _NEAREST)
        rest = _unpaired(rest, pairs)[::-1]
    return pairs + _match(rest, _NEAREST)


def _match(field: list[Entrant], reach: int, *, may_leave_out: bool = False) -> list[Pair]:
    """As many tables as can be, at the least cost."""
    import networkx  # only here: it takes a quarter of a second

    by_id = {each.id: each for each in field}
    graph: networkx.Graph[str] = networkx.Graph()
    for one, other in _candidates(field, reach):
        spared = _cost_of_stand_in(one) + _cost_of_stand_in(other) if may_leave_out else 0
        worth = spared - _cost(by_id, one.id, other.id)
        graph.add_edge(one.id, other.id, weight=_FAR_TOO_MUCH**3 + worth)
    return sorted(networkx.max_weight_matching(graph, maxcardinality=True))


def _candidates(field: list[Entrant], reach: int) -> Iterator[tuple[Entrant, Entrant]]:
    for place, one in enumerate(field):
        met = set(one.met)
        for others in (field[place + 1 :], field[:place][::-1]):
            new = (other for other in others if other.id not in met)
            yield from ((one, other) for other in islice(new, reach))


def _unpaired(field: list[Entrant], pairs: list[Pair]) -> list[Entrant]:
    paired = {each for both in pairs for each in both}
    return [each for each in field if each.id not in paired]


def _cost_of_stand_in(one: Entrant) -> int:
    """It is for one who has had it least often, and of those the lowest."""
    return _FAR_TOO_MUCH * one.met.count(None) + 4 * one.points**2


def _cost(by_id: dict[str, Entrant], first: str, second: str | None) -> int:
    one = by_id[first]
    if second is None:
        return _cost_of_stand_in(one)
    other = by_id[second]
    # If both are owed the same move, one of them will be owed more.
    clash = min(abs(one.lead), abs(other.lead)) if one.lead * other.lead > 0 else 0
    return 4 * (one.points - other.points) ** 2 + 6 * clash**8


def _balanced(by_id: dict[str, Entrant], one: str, other: str | None) -> Pair:
    if other is None:
        return one, None
    # Of equals, the one who is ranked lower. In the first heat that is by lot.
    order = list(by_id)
    first, second = sorted((one, other), key=lambda each: (by_id[each].lead, -order.index(each)))
    return first, second


def _in_order(pairs: list[Pair], ranked: list[Entrant]) -> list[Pair]:
    places: dict[str | None, int] = {each.id: place for place, each in enumerate(ranked)}
    return sorted(pairs, key=lambda both: min(places.get(each, len(ranked)) for each in both))
