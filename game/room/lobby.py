"""Before a match: the ready check and chat."""

from game.payloads import notice
from game.phrases import counted, phrase, player
from game.refusals import RefusalError, invalid
from game.room import access, presence
from game.room.change import Change
from game.room.mode import chosen
from game.room.model import Room
from game.room.people import Seat
from game.words.entries import Entry
from game.words.filter import is_rude
from game.words.text import tidy

LONGEST_CHAT = 300
_NAMED_AS_LATE = 3


def words_to_replay(room: Room) -> list[Entry]:
    last = room.match
    return last.to_replay if last and last.settings["game"] == room.settings["game"] else []


def set_ready(change: Change, seat: Seat, *, ready: bool) -> None:
    room = change.room
    access.require_waiting(room)
    if seat.ready != ready:
        seat.ready, room.locked = ready, room.locked or ready
        who = player(seat.id)
        said = (
            phrase("{player} is ready", player=who)
            if ready
            else phrase("{player} is not ready", player=who)
        )
        change.tell(notice("ready", said, seat.id))


def require_startable(room: Room, host: Seat, *, force: bool) -> None:
    if needed := sides_needed(room):
        why = counted(
            "The match needs {count} more side. Add a player or a bot.",
            "The match needs {count} more sides. Add a player or a bot.",
            needed,
        )
        raise RefusalError("too_few_players", why)
    late = [seat.name for seat in entrants(room) if not seat.ready and seat is not host]
    if force or not late:
        return
    names, more = late[:_NAMED_AS_LATE], len(late) - _NAMED_AS_LATE
    why = phrase("Waiting for {names} to be ready.", names=names)
    if more > 0:
        why = phrase("Waiting for {names} and {more} more to be ready.", names=names, more=more)
    raise RefusalError("not_ready", why)


def starts_by_itself(room: Room) -> bool:
    if room.class_room or not room.waiting:
        return False
    here = [seat for seat in room.humans if seat.connected or presence.is_awaited(seat)]
    return bool(here) and all(seat.ready for seat in here) and not sides_needed(room)


def sides_needed(room: Room) -> int:
    return chosen(room).sides_needed(room, entrants(room))


def entrants(room: Room) -> list[Seat]:
    """Who would take part in a match that started now."""
    return [seat for seat in room.players if seat.connected or seat.reloading]


def reopen(change: Change) -> None:
    """Back to an unlocked lobby."""
    room = change.room
    if not room.waiting:
        room.waiting_since = change.now
    room.phase, room.loading, room.failed_loads = "lobby", None, {}
    unlock(room)


def chat(change: Change, seat: Seat, typed: str) -> None:
    text = tidy(typed)
    if not 1 <= len(text) <= LONGEST_CHAT:
        raise invalid(
            "text", phrase("A message must have 1 to {most} characters.", most=LONGEST_CHAT)
        )
    if is_rude(text):
        raise invalid("text", phrase("Please keep it fit for a classroom."))
    if not change.room.settings["chat"]:
        raise RefusalError("not_allowed", phrase("Chat is switched off in this room."))
    change.tell(
        notice("chat", phrase("{player}: {text}", player=player(seat.id), text=text), seat.id)
    )


def unlock(room: Room) -> None:
    room.locked = False
    for seat in room.humans:
        seat.ready = False
