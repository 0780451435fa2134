"""Taking a seat and giving it up."""

from itertools import count

from msgspec import convert
from msgspec.structs import asdict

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
    access.require_open_door(change.room)
    _make_way(change, link)
    return _welcome(change, _add(change, name), link)


def bring_back(change: Change, client_id: str, link: str | None) -> Seat:
    """Someone who has left gets their old id, by which the mode finds their board."""
    left = change.room.departed.pop(client_id)
    _make_way(change, link)
    seat = change.room.seats[client_id] = convert(asdict(left) | {"id": client_id}, Seat)
    return _welcome(change, seat, link)


def add_in_place_of(change: Change, client_id: str, link: str | None) -> Seat:
    """A new seat for the same student, so that what the old one did is a sitting of its own."""
    room = change.room
    if unproven := room.seats.get(client_id):
        leave(change, unproven)
    left = room.departed[client_id]
    if left.removed:
        access.require_open_door(room)
    _make_way(change, link)
    seat = _add(change, left.name)
    seat.student_id, left.replaced_by = left.student_id, seat.id
    return _welcome(change, seat, link)


def add_bot(change: Change, level: Level, name: str | None = None) -> Seat:
    room = change.room
    access.require_waiting(room)
    if sum(1 for seat in room.players if seat.bot) >= MOST_BOTS:
        raise RefusalError("room_full", phrase("A room holds at most {most} bots.", most=MOST_BOTS))
    _make_room(change)
    plain = name or f"{level.title()} bot"
    numbered = (plain if number == 1 else f"{plain} {number}" for number in count(1))
    seat = _add(change, next(name for name in numbered if not names.holder_of(room, name)))
    seat.bot, seat.ready = level, True
    change.tell(notice("joined", phrase("{player} joined", player=player(seat.id)), seat.id))
    return seat


def leave(change: Change, seat: Seat) -> None:
    """The log and the report go on naming them."""
    departed = _departing(change, seat)
    change.tell(notice("left", phrase("{player} left", player=player(seat.id)), seat.id))
    _remove(change, seat)
    _remember(change, seat.id, departed)


def kick(change: Change, seat: Seat) -> None:
    """The name may be why they were removed, so it is not repeated. A class's report keeps it."""
    room, departed = change.room, _departing(change, seat)
    is_kept = _is_kept(change, seat, has_played=departed.has_played)
    _throw_out(change, seat)
    if seat.bot:
        _remember(change, seat.id, departed)
        return
    # In a class the name may be that of a child who has yet to come.
    if not (seat.student_id and (is_kept or room.mode.traits.is_homework)):
        names.bar(room, seat.name)
    if is_kept:
        departed.removed = True
        _remember(change, seat.id, departed)
        _hide(change, seat.id)
        return
    if room.desk and seat.student_id:
        change.facilities.desks.admissions.drop_newcomer(room.desk, seat.student_id)
    erase(change, seat.id)


def discard(change: Change, client_id: str) -> None:
    """Remove someone, whether or not they still have a seat, together with their work."""
    if seat := change.room.seats.get(client_id):
        _throw_out(change, seat)
    erase(change, client_id)
    change.refresh()


def erase(change: Change, client_id: str) -> None:
    """Keep neither the name nor the attempts of someone who has no seat."""
    _forget(change, client_id)
    _hide(change, client_id)


def redeliver(change: Change) -> None:
    """Give the desk the report as it now is, unless the room has changed class since the match."""
    if change.room.match and not change.room.match.is_filed:
        reporting.deliver_in(change, 0)
        reporting.deliver(change)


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


def _departing(change: Change, seat: Seat) -> Departed:
    return convert(asdict(seat) | {"has_played": has_played(change, seat)}, Departed)


def _is_kept(change: Change, seat: Seat, *, has_played: bool) -> bool:
    room, admissions = change.room, change.facilities.desks.admissions
    if room.desk and seat.student_id:
        return has_played or admissions.is_enrolled(room.desk, seat.student_id)
    return has_played and room.class_room


def _throw_out(change: Change, seat: Seat) -> None:
    if seat.id == change.room.host:
        raise invalid("client_id", phrase("The host cannot be removed, but can leave."))
    said = phrase("{player} was removed by the host", player=player(seat.id))
    change.tell(notice("kicked", said, seat.id))
    _remove(change, seat)


def _hide(change: Change, client_id: str) -> None:
    _unlist(change, client_id)
    change.room.history_from, change.has_erased = change.newest_version(), True


def _make_way(change: Change, link: str | None) -> None:
    if link:
        presence.disconnect(change, link)
        _limit_seats_left_behind(change, link)
    _make_room(change)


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
        oldest = min(departed, key=lambda each: departed[each].has_played)
        if departed[oldest].has_played:
            redeliver(change)
        _forget(change, oldest)


def _forget(change: Change, client_id: str) -> None:
    forgotten = change.room.departed.pop(client_id, None)
    for who in change.room.departed.values():
        if who.replaced_by == client_id:
            who.replaced_by = forgotten.replaced_by if forgotten else None
    _unlist(change, client_id)
    if change.room.match:
        Mode.of(change).reporter.forget(change, client_id)


def _unlist(change: Change, client_id: str) -> None:
    room = change.room
    room.failed_loads.pop(client_id, None)
    if room.results:
        room.results.standings = [s for s in room.results.standings if s.client_id != client_id]
