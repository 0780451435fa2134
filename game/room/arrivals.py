"""Which seat a name leads to: the one that it had, a new one, or none."""

from game.room import access, knocks, names, presence, seats, students
from game.room.admissions import Identity, Proof
from game.room.change import Change
from game.room.mode import running
from game.room.model import Room
from game.room.people import Departed, Seat
from game.words.text import tidy

People = dict[str, Seat | Departed]  # by client id


def repeated_join(room: Room, name: str, link: str | None, proof: Proof) -> Seat | None:
    """The seat that this very request has already got, if its reply went missing."""
    for seat in room.seats.values():
        if seat.request_hash == proof.request:
            return seat
    held = room.seat_at(link) if link and proof.pin is None else None
    return held if held and names.exact(held.name) == names.exact(tidy(name)) else None


def arrive(change: Change, typed: str, link: str | None, proof: Proof) -> Seat | None:
    """None while the host has yet to agree."""
    if seat := _seat_for(change, typed, link, proof):
        seat.request_hash = proof.request
    return seat


def _seat_for(change: Change, typed: str, link: str | None, proof: Proof) -> Seat | None:
    room, name = change.room, tidy(typed)
    if len(name) > names.LONGEST_ROSTER_NAME:
        names.read_name(name)
    member = room.desk and change.facilities.desks.admissions.identify(room.desk, name, proof)
    if member:
        return _as_student(change, member, link, proof)
    if proof.pin is not None:
        return _return(change, _with_pin(room, name, proof.pin), link, is_proven=True)
    return _as_guest(change, names.read_name(name), link, proof)


def _as_guest(change: Change, name: str, link: str | None, proof: Proof) -> Seat | None:
    """In a room with no class."""
    room = change.room
    holder = names.holder_of(room, name)
    theirs = {
        id_: who for id_, who in _people(room).items() if names.exact(who.name) == names.exact(name)
    }
    client_id = max(
        theirs, key=lambda id_: (id_ in room.seats, _is_on(theirs[id_], proof)), default=None
    )
    if client_id and _guards_boards(room) and not (holder and holder.connected):
        names.require_not_barred(room, name)
        return _return_if_allowed(change, client_id, link, proof)
    access.require_open_door(room)
    if holder:
        raise names.taken(name)
    names.require_not_barred(room, name)
    # A practice's board goes with its PIN, except in the browser that it was left from.
    who = theirs.get(client_id or "")
    if not (client_id and who) or (who.pin and _is_homework(room) and not _is_on(who, proof)):
        return seats.add_human(change, name, link)
    if _may_be_anothers(room, who, proof):
        return seats.add_in_place_of(change, client_id, link)
    seat = _return(change, client_id, link, is_proven=False)
    seat.pin = None
    return seat


def _as_student(change: Change, member: Identity, link: str | None, proof: Proof) -> Seat | None:
    room = change.room
    if not member.student_id:
        access.require_open_door(room)
        names.require_not_barred(room, names.read_name(member.name))
    theirs = {
        client_id: who
        for client_id, who in _people(room).items()
        if member.student_id and who.student_id == member.student_id
    }
    if member.known_by == "proof":
        return _as_signed_in(change, member, theirs, link, proof)
    holder = names.holder_of(room, member.name)
    if holder and holder.id not in theirs:
        raise names.taken(member.name)
    is_held = any(isinstance(who, Seat) or who.claimed for who in theirs.values())
    if member.known_by == "name" or is_held:
        return _by_name_alone(change, member, theirs, link, proof)
    # The seat comes first, so that a join that is refused claims nothing.
    access.require_open_door(room)
    seat = _as_signed_in(change, member, theirs, link, proof)
    students.claim(change, seat, member, proof)
    return seat


def _as_signed_in(
    change: Change, member: Identity, theirs: People, link: str | None, proof: Proof
) -> Seat:
    """In a lesson, what their name alone began is theirs, unless someone is still playing it."""
    is_homework, successors = _is_homework(change.room), change.room.successors

    def is_own(client_id: str) -> bool:
        who = theirs[client_id]
        if who.signed_in or (link and isinstance(who, Seat) and who.link == link):
            return True
        is_vacant = not who.connected if isinstance(who, Seat) else not who.removed
        is_likely = is_vacant and client_id not in successors
        return not is_homework and (is_likely or who.borrowed or _is_on(who, proof))

    def likelihood(client_id: str) -> tuple[bool, ...]:
        who = theirs[client_id]
        return who.signed_in, _is_on(who, proof), who.vouched, isinstance(who, Seat)

    own = max(filter(is_own, theirs), key=likelihood, default=None)
    if own:
        seat = _return(change, own, link, is_proven=True)
        if not is_homework and isinstance(theirs[own], Departed):
            _vacate(change, theirs)
    elif theirs and not is_homework:
        seat = _take_over(change, max(theirs, key=likelihood), link)
    else:
        seat = _new_seat(change, member, link)
    if not seat.signed_in:
        seat.token_hashes = []  # whoever had it did not prove who they were
    seat.signed_in, seat.borrowed = True, False
    return seat


def _by_name_alone(
    change: Change, member: Identity, theirs: People, link: str | None, proof: Proof
) -> Seat | None:
    room = change.room
    if not _is_homework(room):  # a lesson has one place for a student
        theirs = {id_: who for id_, who in theirs.items() if isinstance(who, Seat)} or theirs
    on_this_device = (id_ for id_, who in theirs.items() if _is_on(who, proof))
    if own := next((id_ for id_ in on_this_device if not theirs[id_].signed_in), None):
        return _return(change, own, link, is_proven=False)
    if not theirs or _is_homework(room):
        return _new_seat(change, member, link)
    client_id, who = next(iter(theirs.items()))
    if isinstance(who, Seat) and who.connected:
        raise names.taken(member.name)
    if _guards_boards(room):
        return _return_if_allowed(change, client_id, link, proof)
    access.require_open_door(room)
    if isinstance(who, Seat) and who.token_hashes:
        raise names.taken(member.name)
    if _may_be_anothers(room, who, proof):
        return seats.add_in_place_of(change, client_id, link)
    seat = _return(change, client_id, link, is_proven=False)
    seat.signed_in, seat.borrowed = False, seat.signed_in or seat.borrowed
    return seat


def _take_over(change: Change, client_id: str, link: str | None) -> Seat:
    """A lesson has one place for a student. A name alone has it, or was removed from it."""
    mode, is_removed = running(change.room), client_id not in change.room.seats
    sittings = mode.reporter.sittings(change) if mode and mode.traits.passes_boards_on else []
    if is_removed or any(each.client_id == client_id and each.attempts for each in sittings):
        return seats.add_in_place_of(change, client_id, link)
    return _return(change, client_id, link, is_proven=True)


def _vacate(change: Change, theirs: People) -> None:
    """Any seat that got their name while they were gone. Its work stays a sitting of its own."""
    for who in theirs.values():
        if isinstance(who, Seat) and who.id in change.room.seats:
            seats.leave(change, who)


def _new_seat(change: Change, member: Identity, link: str | None) -> Seat:
    seat = seats.add_human(change, member.name, link)
    seat.student_id = member.student_id
    return seat


def _return(change: Change, client_id: str, link: str | None, *, is_proven: bool) -> Seat:
    room = change.room
    if seat := room.seats.get(client_id):
        presence.connect(change, seat, link)
        return seat
    if not is_proven or room.departed[client_id].removed:
        access.require_open_door(room)
    return seats.bring_back(change, client_id, link)


def _return_if_allowed(
    change: Change, client_id: str, link: str | None, proof: Proof
) -> Seat | None:
    if not knocks.knock(change, client_id, proof.device or link or ""):
        return None
    seat = change.room.seats.get(client_id) or seats.bring_back(change, client_id, link)
    presence.connect(change, seat, link)
    seat.token_hashes = []
    return seat


def _with_pin(room: Room, name: str, pin: str) -> str:
    for client_id, who in _people(room).items() if room.mode.traits.is_homework else ():
        is_named = names.fits(name, who.name) or names.was_called(who.former_names, name)
        if is_named and who.pin and access.is_pin(pin, who.pin):
            if isinstance(who, Departed) and who.removed:
                names.require_not_barred(room, who.name)
            return client_id
    raise access.wrong_pin()


def _people(room: Room) -> People:
    """Those who have a seat come first."""
    everyone: People = {seat.id: seat for seat in room.players}
    everyone |= {id_: who for id_, who in room.departed.items() if not who.replaced_by}
    return {id_: who for id_, who in everyone.items() if not who.bot}


def _is_on(who: Seat | Departed, proof: Proof) -> bool:
    return proof.device is not None and who.device == proof.device


def _may_be_anothers(room: Room, who: Seat | Departed, proof: Proof) -> bool:
    """What was done or proven on another device must not be spoilt from this one."""
    if isinstance(who, Seat) or not who.device or _is_on(who, proof):
        return False
    if room.running:
        return who.signed_in and room.running.traits.passes_boards_on
    return who.signed_in or (room.class_room and who.has_played and proof.device is not None)


def _is_homework(room: Room) -> bool:
    """The last match counts too, since its seats can still look back on it."""
    return room.mode.traits.is_homework or bool(room.match and room.match.mode.traits.is_homework)


def _guards_boards(room: Room) -> bool:
    return bool(room.match and room.match.mode.traits.guards_boards)
