"""Who meets whom in the next heat of a tournament."""

from collections.abc import Iterator
from typing import NamedTuple

Pair = tuple[str, str | None]  # None is the stand-in

_NEAREST = 12  # with every possible pair, matching 200 players takes seconds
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
    import networkx  # only here: it takes a quarter of a second

    by_id, stand_in = {each.id: each for each in ranked}, ""
    for reach in (_NEAREST, len(ranked)):
        graph: networkx.Graph[str] = networkx.Graph()
        for one, other in _candidates(ranked, reach):
            graph.add_edge(
                one, other or stand_in, weight=_FAR_TOO_MUCH**2 - _cost(by_id, one, other)
            )
        matched = networkx.max_weight_matching(graph, maxcardinality=True)
        if 2 * len(matched) >= len(ranked):
            break
    pairs: list[Pair] = [(one, other) for one, other in matched if stand_in not in (one, other)]
    paired = {each for both in pairs for each in both}
    return pairs + [(each.id, None) for each in ranked if each.id not in paired]


def _candidates(ranked: list[Entrant], reach: int) -> Iterator[Pair]:
    for place, one in enumerate(ranked):
        met = set(one.met)
        below = [other.id for other in ranked[place + 1 :] if other.id not in met]
        yield from ((one.id, other) for other in below[:reach])
        if len(ranked) % 2:
            yield one.id, None


def _cost(by_id: dict[str, Entrant], first: str, second: str | None) -> int:
    one = by_id[first]
    if second is None:  # for one who has had it least often, and of those the lowest
        return _FAR_TOO_MUCH * one.met.count(None) + 4 * one.points**2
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
