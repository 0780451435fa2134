"""Keeping a room's seats and its class's students in step."""

from contextlib import suppress

from game.payloads import notice
from game.phrases import phrase, player
from game.refusals import RefusalError
from game.room import access, names, presence, reporting, seats, young
from game.room.admissions import Identity, PinReset, Proof, Seated
from game.room.change import Change
from game.room.people import Departed, Seat


def claim(change: Change, seat: Seat, member: Identity, proof: Proof) -> None:
    """The first seat to use a name is taken to be that student."""
    assert change.room.desk
    claimed = change.facilities.desks.admissions.claim(change.room.desk, member, proof)
    seat.student_id, seat.newcomer = claimed.student_id, member.student_id is None
    seat.signed_in = seat.claimed = seat.pin_owed = claimed.known_by == "proof"


def come_back(change: Change, seat: Seat, proof: Proof) -> None:
    """A seat has been taken up again by its token, perhaps in a browser that has no sign-in."""
    desk, admissions = change.room.desk, change.facilities.desks.admissions
    if not (desk and seat.student_id):
        return
    if seat.signed_in and proof.device not in (None, seat.device):
        admissions.sign_in(desk, seat.student_id, str(proof.device))
    elif not seat.signed_in:
        with suppress(RefusalError):
            member = admissions.identify(desk, seat.name, proof)
            if member and member.known_by == "unclaimed name":
                claim(change, seat, member, proof)


def pins(change: Change, of: list[Seat]) -> dict[str, str]:
    """By client id. A class's students have one for the class, and others one for a practice."""
    room, student_ids = change.room, {seat.student_id for seat in of if seat.student_id}
    admissions = change.facilities.desks.admissions
    in_class = admissions.pins(room.desk, student_ids) if room.desk and student_ids else {}
    return {
        seat.id: in_class.get(seat.student_id or "") or access.pin_of(seat)
        for seat in of
        if seat.student_id in in_class or room.mode.traits.is_homework
    }


def hand_over_pins(change: Change) -> None:
    """A PIN that the room gave out becomes the student's own, once the room has a class."""
    room = change.room
    holders = [seat for seat in room.players if seat.pin and seat.student_id and seat.signed_in]
    if room.desk and holders:
        given = {str(seat.student_id): str(seat.pin) for seat in holders}
        change.facilities.desks.admissions.adopt_pins(room.desk, given)
        for seat in holders:
            seat.pin = None


def change_class(change: Change, *, had_class: bool) -> None:
    """Those who are here become students of the room's new class, if its roster admits them."""
    room = change.room
    reporting.deliver(change)  # while it still names the students of the old one
    if room.match:
        room.match.is_filed = True
    young.follow_class(change)
    for seat in room.players if had_class else ():
        if not seat.connected:
            seats.leave(change, seat)
    for who in (room.seats | room.departed).values():
        _unlink(who)
    for seat in room.players:
        if not seat.bot:
            with suppress(RefusalError):
                _link(change, seat)
    hand_over_pins(change)


def rename(change: Change, seat: Seat, typed: str) -> list[PinReset]:
    """In a class this corrects who the seat is, so its work goes with it."""
    room, name = change.room, names.read_roster_name(typed)
    if names.exact(name) != names.exact(seat.name) and names.holder_of(room, name):
        raise names.taken(name)
    desk = None if seat.bot or seat.instructor else room.desk
    admissions, before = change.facilities.desks.admissions, _seated(seat)
    member = admissions.correct(desk, before, name) if desk else None
    seat.former_names = names.with_former(seat.former_names, seat.name)
    _relabel(change, seat, member.name if member else names.read_name(name))
    is_someone_else = member is not None and member.student_id != seat.student_id
    resets = _resets(change, seat) if is_someone_else else []
    if member and is_someone_else:
        vouch(change, seat, str(member.student_id))
    follow_roster(change)
    seats.redeliver(change)
    if desk and room.match and is_someone_else:
        admissions.refile(desk, *reporting.filed_as(change, seat.id), str(seat.student_id))
    if desk and room.earlier_matches:
        now = Identity(seat.student_id, seat.name)
        admissions.refile_earlier(desk, before, now, room.earlier_matches)
    return resets


def follow_roster(change: Change) -> None:
    """Take up the renames and merges that the class has had, and its switch."""
    room = change.room
    young.follow_class(change)
    everyone: list[Seat | Departed] = [*room.players, *room.departed.values()]
    student_ids = {who.student_id for who in everyone if who.student_id}
    members = (
        change.facilities.desks.admissions.members(room.desk, student_ids) if room.desk else {}
    )
    for who in everyone:
        if member := members.get(who.student_id or ""):
            who.student_id = member.student_id
            if who.name != member.name:
                _relabel(change, who, member.name)


def vouch(change: Change, who: Seat | Departed, student_id: str) -> None:
    """The instructor has said that this is who they are."""
    if who.student_id != student_id:
        who.student_id, who.claimed, who.newcomer = student_id, False, False
        if isinstance(who, Seat):
            who.pin_owed, who.pin = False, None
    who.signed_in, who.vouched, who.borrowed = True, True, False
    change.refresh()


def disown(change: Change, seat: Seat) -> list[PinReset]:
    """Remove a seat, and discard its work in the room's match, on the desk too."""
    room, desks = change.room, change.facilities.desks
    desk, student_id = room.desk, seat.student_id
    is_new = bool(desk and student_id and not desks.admissions.is_enrolled(desk, student_id))
    if room.match and room.match.desk and not (seat.bot or seat.id == room.host):
        if not is_new:  # whom this work would put on the roster
            seats.redeliver(change)
        desks.discard(room.match.desk, *reporting.filed_as(change, seat.id))
    if desk and student_id and seat.id != room.host:
        desks.admissions.disown(desk, _seated(seat))
        if is_new and seat.claimed:
            desks.admissions.drop_newcomer(desk, student_id)
    seats.discard(change, seat.id)
    return _resets(change, seat)


def sign_out(change: Change, seat: Seat) -> None:
    """The seat is kept for its student, but no device that has had it can take it up again."""
    seat.token_hashes, seat.request_hash, seat.pin, seat.pin_owed = [], None, None, False
    seat.claimed = seat.vouched = False
    if seat.link:
        presence.disconnect(change, seat.link)


def _resets(change: Change, seat: Seat) -> list[PinReset]:
    desk = change.room.desk
    if not (desk and seat.student_id and seat.claimed):
        return []
    return [PinReset(desk.desk_id, seat.student_id, change.facilities.desks.admissions.rooms(desk))]


def _link(change: Change, seat: Seat) -> None:
    desk, present = change.room.desk, tuple(each.name for each in change.room.players)
    proof = Proof(access.digest(access.new_token()), seat.device, beside=present)
    member = desk and change.facilities.desks.admissions.identify(desk, seat.name, proof)
    if member and member.known_by == "unclaimed name":
        claim(change, seat, member, proof)
    elif member:
        seat.student_id, seat.signed_in = member.student_id, member.known_by == "proof"
    if seat.student_id and not seat.claimed:
        seat.pin = None


def _unlink(who: Seat | Departed) -> None:
    who.student_id = None
    who.signed_in = who.vouched = who.borrowed = who.claimed = who.newcomer = False


def _relabel(change: Change, who: Seat | Departed, name: str) -> None:
    who.name, change.has_erased = name, True
    if isinstance(who, Seat):
        said = phrase("The host renamed a player to {player}", player=player(who.id))
        change.tell(notice("renamed", said, who.id))
    else:
        change.refresh()


def _seated(seat: Seat) -> Seated:
    newcomer = seat.newcomer and not seat.borrowed  # or the name was brought by somebody else
    return Seated(seat.id, seat.student_id, seat.signed_in, seat.claimed, newcomer, seat.device)
