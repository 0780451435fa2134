"""The commands that bring a connection into a room or take it out."""

from game.phrases import phrase
from game.refusals import invalid
from game.room import (
    access,
    arrivals,
    choices,
    knocks,
    presence,
    remembered,
    seats,
    students,
    watchers,
    young,
)
from game.room.admissions import Proof
from game.room.change import Change
from game.room.mode import require_running
from game.room.people import Seat
from game.service.commands import fields, preparing
from game.service.commands.sender import Sender
from game.service.effects import Effects


def create(change: Change, sender: Sender, sent: fields.Create) -> Effects:
    room, desks = change.room, change.facilities.desks
    if sent.desk is not None:
        room.desk = desks.link(sent.desk, sent.class_id)
        young.follow_class(change)
    elif sent.list_id or sent.class_id:
        raise invalid("desk", phrase("A kept list or a class needs its desk's key."))
    elif room.class_room:
        desks.require_password(sent.password, sender.caller.address)
    chosen, has_own_list = sent.settings or {}, bool(sent.words or sent.list_id)
    choices.check_settings(change, chosen, has_own_list=has_own_list)
    room.settings_chosen = sorted(chosen)
    if room.class_room:
        by_mode = desks.last_settings(room.desk) if room.desk else {}
        chosen = remembered.for_new_room(change, chosen, by_mode)
    room.settings = room.settings | chosen
    seat = seats.add_creator(change, sent.name, sender.caller.link)
    preparing.use_list(change, seat, sent, sent.settings or {})
    if room.desk:
        desks.note_room(room.desk, room.code, None)
    return _seated(change, seat, access.issue_token(seat), sent)


def join(change: Change, sender: Sender, sent: fields.Join) -> Effects:
    room, link = change.room, sender.caller.link
    request = access.digest(f"{room.code} {sent.request_id}")
    proof = Proof(request, sender.caller.device, None if sent.pin is None else str(sent.pin))
    holders = {seat.id: seat.link for seat in room.humans}
    if not (seat := _seat_for(change, sent, link, proof)):
        return Effects(knocks.not_yet().reply())
    seat.device = proof.device or seat.device
    effects = _seated(change, seat, sent.token or access.issue_token(seat), sent)
    for client_id in {seat.id} | holders.keys() - room.seats.keys():
        if (replaced := holders.get(client_id)) and replaced != link:
            effects.dismissed[replaced] = "replaced"
    return effects


def watch(change: Change, sender: Sender, sent: fields.Watch) -> Effects:
    """A player who asks for another board keeps their seat."""
    room, link = change.room, sender.caller.link or ""
    seat = room.seat_at(link) if sent.board is not fields.UNSET else None
    reply = {"code": room.code} | (
        {} if seat else {"token": watchers.add(change, link, sent.token)}
    )
    viewer = seat or room.watchers[link]
    if sent.board is not fields.UNSET:
        if sent.board is not None:
            require_running(room).display.require_may_watch(change, viewer, sent.board)
        viewer.watching = sent.board
        change.refresh()  # so that its version is above that of the board it saw before
    effects = Effects(reply, viewer, "history", entered=room.code, subscribed=link)
    effects.dismissed |= dict.fromkeys(watchers.displace_surplus(room), "replaced")
    return effects


def reloading(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    presence.expect_reload(change, sender.seat)


def leave(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    seat = sender.seat
    effects = Effects(has_left=True, deletes_room=seat.instructor)
    if seat.link:
        effects.dismissed[seat.link] = None if sender.caller.link else "replaced"
    if not seat.instructor:
        seats.leave(change, seat)
    return effects


def kick(change: Change, sender: Sender, sent: fields.Kick) -> Effects:
    named = [sender.seat_with_id(sent.client_id)] if sent.client_id is not None else []
    named += [sender.seat_with_id(each, "client_ids") for each in sent.client_ids]
    host, effects = sender.as_host(), Effects()
    for seat in {seat.id: seat for seat in named}.values():
        if sent.discard:
            effects.pin_resets += students.disown(change, seat)
        else:
            seats.kick(change, seat)
        if seat.link:
            effects.dismissed[seat.link] = "kicked"
    # They have done nothing wrong, so they keep their row in the report and may join again.
    for seat in change.room.players if sent.away else ():
        if not seat.connected and seat is not host:
            seats.leave(change, seat)
    return effects


def list_knocks(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    sender.as_host()
    return Effects({"knocks": knocks.waiting(change.room)})


def admit(change: Change, sender: Sender, sent: fields.Admit) -> None:
    sender.as_host()
    knocks.answer(change, sent.id, allowed=sent.allow)


def clear_watchers(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    sender.as_host()
    return Effects(dismissed=dict.fromkeys(watchers.clear(change.room), "cleared"))


def _seat_for(change: Change, sent: fields.Join, link: str | None, proof: Proof) -> Seat | None:
    if sent.token is not None:
        if not (seat := access.seat_of(change.room, sent.token)):
            raise access.bad_token()
        seat.request_hash = None  # the reply did arrive, so only the token opens the seat now
        students.come_back(change, seat, proof._replace(pin=None))
    elif sent.name is None:
        raise invalid("name", phrase("Send a name to take a seat, or a token to return to one."))
    elif seat := arrivals.repeated_join(change.room, sent.name, link, proof):
        seat.pin_owed |= seat.claimed and seat.request_hash == proof.request
    else:
        return arrivals.arrive(change, sent.name, link, proof)
    presence.connect(change, seat, link)
    return seat


def _seated(change: Change, seat: Seat, token: str, sent: fields.Create | fields.Join) -> Effects:
    room = change.room
    seat.attentive = sent.page and seat.link is not None
    if sent.autoload is not None:
        seat.autoload = sent.autoload
    presence.hear_from(change, seat, keeps_room=True)
    reply: dict[str, object] = {"code": room.code, "client_id": seat.id, "token": token}
    if seat.student_id:
        reply["signed_in"] = seat.signed_in
    is_due_a_pin = seat.pin_owed or not (seat.student_id or seat.instructor)
    if is_due_a_pin and (pin := students.pins(change, [seat]).get(seat.id)):
        reply["pin"], seat.pin_owed = pin, False
    return Effects(reply, seat, "history", entered=room.code, subscribed=seat.link)
