"""Taking a seat and giving it up."""

import re
import unicodedata
from itertools import count

from game.bots.strategy import Level
from game.payloads import Payload, notice
from game.refusals import RefusalError, invalid
from game.room import presence, sides
from game.room.guards import require_waiting
from game.room.model import Room, Seat
from game.room.tokens import digest
from game.words.filter import is_rude
from game.words.text import tidy

LONGEST_NAME = 24
MOST_PLAYERS = 200
MOST_BOTS = 8
MOST_WATCHERS = 50
SEAT_KEPT_SECONDS = 10 * 60


def read_name(typed: str) -> str:
    name = tidy(typed)
    shows = any(unicodedata.category(char)[0] not in "CMZ" for char in name)
    if not shows or len(name) > LONGEST_NAME:
        raise invalid("name", f"must have 1 to {LONGEST_NAME} characters")
    if is_rude(name):
        raise invalid("name", "please choose one that is fit for a classroom")
    return name


def add_human(
    room: Room, name: str, link: str | None, now: float, *, instructor: bool = False
) -> tuple[Seat, list[Payload]]:
    _require_open_door(room)
    seat = _add(room, name, instructor=instructor)
    if room.seats_made == 1:
        room.host = seat.id
    payloads = presence.connect(room, seat, link, now)
    return seat, [*payloads, notice("joined", f"{name} joined", seat.id)]


def repeated_join(room: Room, name: str, link: str | None, request_id: str | None) -> Seat | None:
    """The seat that this very request has already made, if its reply went missing."""
    if request_id:
        wanted = digest(request_id)
        for seat in room.seats.values():
            if seat.request_hash == wanted:
                return seat
    held = room.seat_at(link) if link else None
    return held if held and _same_name(held.name, name) else None


def add_bot(room: Room, level: Level) -> tuple[Seat, list[Payload]]:
    require_waiting(room)
    if sum(1 for seat in room.players if seat.bot) >= MOST_BOTS:
        raise RefusalError("room_full", f"A room holds at most {MOST_BOTS} bots.")
    plain = f"{level.title()} bot"
    names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    seat = _add(room, next(name for name in names if not _holder(room, name)))
    seat.bot, seat.ready = level, True
    return seat, [notice("joined", f"{seat.name} joined", seat.id)]


def add_watcher(room: Room, link: str, new_pass: str | None, now: float) -> list[Payload]:
    """Let a socket watch. A newcomer is given `new_pass`; anyone else has shown a token."""
    if new_pass:
        _require_open_door(room)
    if link not in room.watchers and len(room.watchers) >= MOST_WATCHERS:
        raise RefusalError("room_full", f"A room holds at most {MOST_WATCHERS} watchers.")
    payloads = presence.disconnect(room, link, now)
    room.watchers.append(link)
    if new_pass:
        room.pass_hashes = [*room.pass_hashes, digest(new_pass)][-2 * MOST_WATCHERS :]
    return payloads


def leave(room: Room, seat: Seat) -> list[Payload]:
    _remove(room, seat)
    return [notice("left", f"{seat.name} left", seat.id)]


def kick(room: Room, seat: Seat) -> list[Payload]:
    if seat.id == room.host:
        raise invalid("client_id", "the host cannot remove themselves; leave instead")
    _remove(room, seat)
    # The name may be why they were removed, so it is not repeated.
    who = seat.name if seat.bot else "A player"
    _retire_name(room, seat, who)
    if room.results:
        room.results.standings = [s for s in room.results.standings if s.client_id != seat.id]
    return [notice("kicked", f"{who} was removed by the host", seat.id)]


def rename(room: Room, seat: Seat, name: str) -> list[Payload]:
    if _holder(room, name) not in (None, seat):
        raise _name_taken(name)
    _retire_name(room, seat, name)
    seat.name = name
    if room.match and (side := room.match.side_of(seat.id)) and not side.team:
        side.name = name
    for standing in room.results.standings if room.results else ():
        if standing.client_id == seat.id:
            standing.name = name
    return [notice("renamed", f"The host renamed a player to {name}", seat.id)]


def set_door(room: Room, *, is_open: bool) -> list[Payload]:
    if room.door_open == is_open:
        return []
    room.door_open = is_open
    return [notice("door", f"The door is {'open' if is_open else 'closed'}", room.host)]


def settle(room: Room, now: float) -> list[Payload]:
    expired = [seat for seat, due in _expiries(room) if now >= due]
    return [payload for seat in expired for payload in leave(room, seat)]


def deadlines(room: Room) -> list[float | None]:
    return [due for _, due in _expiries(room)]


def _expiries(room: Room) -> list[tuple[Seat, float]]:
    """Time away during a match does not count, so a sleeping phone still finds its results."""
    return [
        (seat, max(seat.away_since, room.waiting_since) + SEAT_KEPT_SECONDS)
        for seat in (room.players if room.waiting else ())
        if seat.away_since is not None
    ]


def _add(room: Room, name: str, *, instructor: bool = False) -> Seat:
    if len(room.players) >= MOST_PLAYERS:
        raise RefusalError("room_full", f"This room is full: it holds {MOST_PLAYERS} players.")
    if _holder(room, name):
        raise _name_taken(name)
    room.seats_made += 1
    seat = Seat(f"p{room.seats_made}", name, instructor=instructor)
    room.seats[seat.id] = seat
    return seat


def _remove(room: Room, seat: Seat) -> None:
    del room.seats[seat.id]
    if room.host == seat.id:
        room.host = None
    if room.match:
        sides.withdraw(room.match, seat.id)


def _retire_name(room: Room, seat: Seat, instead: str) -> None:
    """Keep a name that the host has objected to from turning up on the projector again."""
    room.journal.close_history()
    room.failed_loads = [failed for failed in room.failed_loads if failed.client_id != seat.id]
    if room.loading and seat.id in room.loading.loaders:
        room.loading.loaders[seat.id].name = instead
    old = re.compile(rf"(?<!\w){re.escape(seat.name)}(?!\w)")
    for rounds in (room.match and room.match.outcomes, room.results and room.results.rounds):
        for outcome in rounds or ():
            if seat.id not in outcome.values():
                continue  # the round was not about them, so the name is just a word here
            for part in (outcome, *outcome.values()):
                if isinstance(part, dict) and "message" in part:
                    part["message"] = old.sub(lambda found: instead, part["message"])


def _require_open_door(room: Room) -> None:
    if not room.door_open:
        raise RefusalError("not_allowed", "The door is closed. Ask the host to open it.")


def _holder(room: Room, name: str) -> Seat | None:
    return next((seat for seat in room.seats.values() if _same_name(seat.name, name)), None)


def _same_name(one: str, other: str) -> bool:
    return (
        unicodedata.normalize("NFKC", one).casefold()
        == unicodedata.normalize("NFKC", other).casefold()
    )


def _name_taken(name: str) -> RefusalError:
    return RefusalError("name_taken", f"Someone in this room is already called {name}.")
