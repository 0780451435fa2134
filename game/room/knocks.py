"""Asking the host for a board back, where a name alone is not enough."""

from typing import Any

from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access
from game.room.change import Change
from game.room.model import Room
from game.room.people import Knock

MOST_KNOCKS = 40
KNOCK_SECONDS = 120  # a page that is still waiting knocks again


def knock(change: Change, client_id: str, asker: str) -> bool:
    """Whether the host has agreed. That lets in the asker, once, and nobody else."""
    knocks, knock_id = change.room.knocks, access.digest(f"{client_id} {asker}")[:12]
    if knock_id not in knocks:
        knocks[knock_id] = Knock(client_id, change.now)
        if len(knocks) > MOST_KNOCKS:
            del knocks[next(iter(knocks))]
        change.refresh()
    if knocks[knock_id].allowed is False:
        raise RefusalError("not_allowed", phrase("The host has not let you back in."), "name")
    return bool(knocks[knock_id].allowed and knocks.pop(knock_id))


def answer(change: Change, knock_id: str, *, allowed: bool) -> None:
    if not (asked := change.room.knocks.get(knock_id)):
        raise invalid("id", phrase("Nobody is waiting to be let in under that id."))
    asked.allowed, asked.at = allowed, change.now
    change.refresh()


def waiting(room: Room) -> list[dict[str, Any]]:
    """For the host."""
    return [
        {"id": knock_id, "client_id": each.client_id, "name": who.name}
        for knock_id, each in room.knocks.items()
        if each.allowed is None
        and (who := room.seats.get(each.client_id) or room.departed.get(each.client_id))
    ]


def not_yet() -> RefusalError:
    why = phrase("That name has already begun, so the host has to let you back in.")
    return RefusalError("needs_approval", why)


def settle(change: Change) -> None:
    knocks = change.room.knocks
    for knock_id in [id_ for id_, each in knocks.items() if change.now >= each.at + KNOCK_SECONDS]:
        del knocks[knock_id]
        change.refresh()


def deadlines(room: Room) -> list[float | None]:
    return [each.at + KNOCK_SECONDS for each in room.knocks.values()]
