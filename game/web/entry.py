"""The commands that bring a connection into a room or take it out."""

from game.payloads import Payload
from game.refusals import invalid
from game.room import lobby, pauses, presence, seats, settings, tokens
from game.room.model import Seat
from game.web import fields
from game.web.call import Call, bad_token
from game.words.entries import Entry


def create(call: Call, sent: fields.Create) -> list[Payload]:
    room, chosen = call.room, sent.settings or {}
    settings.check(chosen, call.step.library, has_custom_words=sent.words is not None)
    room.settings |= chosen
    seat, payloads = seats.add_human(
        room, sent.name, call.caller.link, call.now, instructor=room.class_room
    )
    if sent.words:
        payloads += _use_words(call, seat, sent.words)
    _hand_over(call, seat, tokens.new_token(), autoload=sent.autoload)
    return payloads


def join(call: Call, sent: fields.Join) -> list[Payload]:
    room, link = call.room, call.caller.link
    if sent.token is not None:
        seat = tokens.seat_of(room, sent.token)
        if not seat:
            raise bad_token()
        seat.request_hash = None  # the reply did arrive, so only the token opens the seat now
    elif sent.name is None:
        raise invalid("name", "send a name to take a seat, or a token to return to one")
    else:
        name = seats.read_name(sent.name)
        seat = seats.repeated_join(room, name, link, sent.request_id)
    if seat:
        if seat.link and seat.link != link:
            call.change.dismissed[seat.link] = "replaced"
        payloads = presence.connect(room, seat, link, call.now)
    else:
        seat, payloads = seats.add_human(room, name, link, call.now)
        seat.request_hash = sent.request_id and tokens.digest(sent.request_id)
    _hand_over(call, seat, sent.token or tokens.new_token(), autoload=sent.autoload)
    return payloads


def watch(call: Call, sent: fields.Watch) -> list[Payload]:
    link = call.caller.link or ""
    known = sent.token is not None and tokens.opens_door(call.room, sent.token)
    if sent.token is not None and not known and not call.room.door_open:
        raise bad_token()
    new_pass = None if known else tokens.new_token()
    payloads = seats.add_watcher(call.room, link, new_pass, call.now)
    call.change.admitted = link
    call.change.reply |= {"code": call.room.code, "token": new_pass or sent.token}
    return payloads


def leave(call: Call, sent: fields.Nothing) -> list[Payload]:
    if call.seat.link:
        call.change.dismissed[call.seat.link] = None if call.caller.link else "replaced"
    if call.seat.instructor:
        call.change.delete_room()
        return []
    return seats.leave(call.room, call.seat)


def kick(call: Call, sent: fields.Kick) -> list[Payload]:
    seat = call.seat_with_id(sent.client_id)
    call.require_host()
    payloads = seats.kick(call.room, seat)
    if seat.link:
        call.change.dismissed[seat.link] = "kicked"
    return payloads


def words(call: Call, sent: fields.Words) -> list[Payload]:
    return _use_words(call, call.require_host(), sent.words)


def note_activity(call: Call, seat: Seat) -> None:
    call.room.active_at = call.now
    pauses.hear_from(call.room, seat)


def _use_words(call: Call, seat: Seat, words: list[str | Entry]) -> list[Payload]:
    call.change.words = [entry for entry in words if isinstance(entry, Entry)]
    return lobby.use_custom_words(call.room, seat, len(words))


def _hand_over(call: Call, seat: Seat, token: str, *, autoload: bool | None) -> None:
    seat.token_hash = tokens.digest(token)
    if autoload is not None:
        seat.autoload = autoload
    note_activity(call, seat)
    call.change.admitted = call.caller.link
    call.change.reply |= {"code": call.room.code, "client_id": seat.id, "token": token}
