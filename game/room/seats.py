"""Taking a seat and giving it up."""

from contextlib import suppress
from itertools import count

from game.payloads import notice
from game.phrases import Phrase, phrase, player
from game.refusals import RefusalError, invalid
from game.room import access, names, presence, reporting
from game.room.change import Change
from game.room.mode import Mode, running
from game.room.model import Room
from game.room.people import Departed, Seat
from game.rules.context import Level

MOST_PLAYERS = 200
MOST_BOTS = 8
MOST_LEFT_BEHIND = 3  # by one connection
MOST_REMEMBERED = 2 * MOST_PLAYERS  # of those who have left
SEAT_KEPT_SECONDS = 10 * 60


def add_creator(change: Change, name: str, link: str | None) -> Seat:
    seat = _add(change, name)
    seat.instructor, change.room.host = change.room.class_room, seat.id
    return _welcome(change, seat, link)


def add_human(change: Change, name: str, link: str | None) -> Seat:
    room = change.room
    access.require_open_door(room)
    if link:
        presence.disconnect(change, link)
        _limit_seats_left_behind(change, link)
    _make_room(change)
    names.require_free(room, name)
    student = room.desk and change.facilities.desks.enrol(room.desk, name)
    if student:
        names.require_free(room, student.name)
        if any(seat.student_id == student.student_id for seat in room.players):
            raise names.taken(name)
    seat = _add(change, student.name if student else name)
    seat.student_id = student.student_id if student else None
    return _welcome(change, seat, link)


def add_bot(change: Change, level: Level) -> Seat:
    room = change.room
    access.require_waiting(room)
    if sum(1 for seat in room.players if seat.bot) >= MOST_BOTS:
        raise RefusalError("room_full", phrase("A room holds at most {most} bots.", most=MOST_BOTS))
    _make_room(change)
    plain = f"{level.title()} bot"
    numbered = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    seat = _add(change, next(name for name in numbered if not names.holder_of(room, name)))
    seat.bot, seat.ready = level, True
    change.tell(notice("joined", phrase("{player} joined", player=player(seat.id)), seat.id))
    return seat


def repeated_join(room: Room, name: str, link: str | None, request_id: str | None) -> Seat | None:
    """The seat that this very request has already made, if its reply went missing."""
    if request_id:
        wanted = access.digest(request_id)
        for seat in room.seats.values():
            if seat.request_hash == wanted:
                return seat
    held = room.seat_at(link) if link else None
    return held if held and names.fold(held.name) == names.fold(name) else None


def leave(change: Change, seat: Seat) -> None:
    """The log and the report go on naming them."""
    departed = Departed(seat.name, seat.student_id, has_played(change, seat))
    change.tell(notice("left", phrase("{player} left", player=player(seat.id)), seat.id))
    _remove(change, seat)
    _remember(change, seat.id, departed)


def kick(change: Change, seat: Seat, *, bars_name: bool = True) -> None:
    """The name may be why they were removed, so it is neither repeated nor let back in."""
    room = change.room
    if seat.id == room.host:
        raise invalid("client_id", phrase("The host cannot be removed, but can leave."))
    said = phrase("{player} was removed by the host", player=player(seat.id))
    change.tell(notice("kicked", said, seat.id))
    _remove(change, seat)
    if seat.bot:
        _remember(change, seat.id, Departed(seat.name, bot=seat.bot))
        return
    erase(change, seat.id)
    if bars_name:
        names.bar(room, seat.name)


def erase(change: Change, client_id: str) -> None:
    """Keep neither the name nor the attempts of someone who has no seat."""
    _forget(change, client_id)
    change.room.history_from, change.has_erased = change.newest_version(), True


def rename(change: Change, seat: Seat, name: str) -> None:
    if names.holder_of(change.room, name) not in (None, seat):
        raise names.taken(name)
    seat.name, change.has_erased = name, True
    said = phrase("The host renamed a player to {player}", player=player(seat.id))
    change.tell(notice("renamed", said, seat.id))


def change_class(change: Change) -> None:
    """Those who are here become students of the room's new class, if its roster admits them."""
    room = change.room
    reporting.deliver(change)  # while it still names the students of the old one
    for departed in room.departed.values():
        departed.student_id = None
    for seat in room.players:
        seat.student_id = None
        with suppress(RefusalError):
            student = (
                room.desk and not seat.bot and change.facilities.desks.enrol(room.desk, seat.name)
            )
            seat.student_id = student.student_id if student else None


def set_door(change: Change, *, is_open: bool) -> None:
    if change.room.door_open != is_open:
        change.room.door_open = is_open
        said = phrase("The door is open") if is_open else phrase("The door is closed")
        change.tell(notice("door", said, change.room.host))


def settle(change: Change) -> None:
    for seat, due in _expiries(change.room):
        if change.now >= due:
            leave(change, seat)


def deadlines(room: Room) -> list[float | None]:
    return [due for _, due in _expiries(room)]


def has_played(change: Change, seat: Seat) -> bool:
    board = change.own_board(seat)
    side = board and board.side_of(seat.id)
    if board and side:
        is_voting = board.turn is not None and seat.id in board.turn.votes
        return seat.has_played or side.members[seat.id].has_moved or is_voting
    return seat.has_played


def _expiries(room: Room) -> list[tuple[Seat, float]]:
    """Time away during a match does not count, so a sleeping phone still finds its results."""
    return [
        (seat, max(seat.away_since, room.waiting_since) + SEAT_KEPT_SECONDS)
        for seat in (room.players if room.waiting else ())
        if seat.away_since is not None
    ]


def _limit_seats_left_behind(change: Change, link: str) -> None:
    behind = [seat for seat in change.room.players if seat.left_by == link]
    if len(behind) > MOST_LEFT_BEHIND:
        why = phrase("This device has taken too many seats here. Return to one of them.")
        _give_way(change, behind, why)


def _make_room(change: Change) -> None:
    players = change.room.players
    if len(players) >= MOST_PLAYERS:
        away = sorted((s for s in players if not s.connected), key=lambda s: s.away_since or 0)
        why = phrase("This room is full: it holds {most} players.", most=MOST_PLAYERS)
        _give_way(change, away, why)


def _give_way(change: Change, seats: list[Seat], otherwise: Phrase) -> None:
    """Free the first of these seats that has never been played from."""
    spare = (s for s in seats if s.id != change.room.host and not has_played(change, s))
    if not (seat := next(spare, None)):
        raise RefusalError("room_full", otherwise)
    leave(change, seat)


def _add(change: Change, name: str) -> Seat:
    room = change.room
    room.seats_made += 1
    seat = room.seats[f"p{room.seats_made}"] = Seat(f"p{room.seats_made}", name)
    return seat


def _welcome(change: Change, seat: Seat, link: str | None) -> Seat:
    presence.connect(change, seat, link)
    change.tell(notice("joined", phrase("{player} joined", player=player(seat.id)), seat.id))
    return seat


def _remove(change: Change, seat: Seat) -> None:
    room = change.room
    if mode := running(room):
        mode.withdraw(change, seat)
    del room.seats[seat.id]
    if room.host == seat.id:
        room.host = None


def _remember(change: Change, client_id: str, who: Departed) -> None:
    departed = change.room.departed
    departed[client_id] = who
    if len(departed) > MOST_REMEMBERED:
        _forget(change, min(departed, key=lambda each: departed[each].has_played))


def _forget(change: Change, client_id: str) -> None:
    room = change.room
    room.departed.pop(client_id, None)
    room.failed_loads.pop(client_id, None)
    if room.results:
        room.results.standings = [s for s in room.results.standings if s.client_id != client_id]
    if room.match:
        Mode.of(change).reporter.forget(change, client_id)
