"""The commands that set a room up, and start and end its matches."""

from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import access, choices, loading, lobby, matches, seats, teams
from game.room.change import Change
from game.room.model import ListLabel
from game.room.people import Seat
from game.rules.setting import Settings
from game.service.commands import fields
from game.service.commands.sender import Sender
from game.service.effects import Effects
from game.words.entries import Entry


def settings(change: Change, sender: Sender, sent: Settings) -> None:
    choices.change_settings(change, sender.seat, sent)


def words(change: Change, sender: Sender, sent: fields.Words) -> None:
    use_list(change, sender.as_host(), sent, sent.language)


def use_list(change: Change, host: Seat, sent: fields.ListFields, language: str | None) -> None:
    """With both words and a kept list, the words are played and reported under that list."""
    entries, title = [each for each in sent.words or () if isinstance(each, Entry)], sent.title
    if sent.list_id is not None:
        if not change.room.desk:
            raise invalid("list_id", phrase("This room belongs to no desk."))
        kept = change.facilities.desks.kept_list(change.room.desk, sent.list_id)
        entries, title = entries or kept.words, title or kept.title
        language = language or kept.language or "auto"
    choices.use_own_list(
        change, host, entries, ListLabel(len(entries), title, sent.list_id), language
    )


def desk(change: Change, sender: Sender, sent: fields.Desk) -> None:
    """Give the room to a desk, and choose its class or its list."""
    room, desks, host = change.room, change.facilities.desks, sender.as_host()
    access.require_waiting(room)
    kept_class = room.desk.class_id if room.desk else None
    link = desks.link(sent.desk, kept_class if sent.class_id is fields.UNSET else sent.class_id)
    if room.desk and room.desk.desk_id != link.desk_id:
        raise RefusalError("not_allowed", phrase("This room belongs to another desk."))
    room.desk = link
    if sent.list_id is not None:
        use_list(change, host, fields.ListFields(list_id=sent.list_id), None)
    if link.class_id != kept_class:
        seats.change_class(change)
    desks.note_room(link, room.code, None)
    change.refresh()
    change.urgent = True


def add_bot(change: Change, sender: Sender, sent: fields.AddBot) -> Effects:
    sender.as_host()
    return Effects({"client_id": seats.add_bot(change, sent.level).id})


def shuffle_teams(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    sender.as_host()
    teams.shuffle(change)


def set_team(change: Change, sender: Sender, sent: fields.SetTeam) -> None:
    seat = sender.seat_with_id(sent.client_id)
    sender.as_host()
    teams.move(change, seat, sent.team)


def rename(change: Change, sender: Sender, sent: fields.Rename) -> None:
    seat = sender.seat_with_id(sent.client_id)
    sender.as_host()
    seats.rename(change, seat, sent.name)


def door(change: Change, sender: Sender, sent: fields.Door) -> None:
    sender.as_host()
    seats.set_door(change, is_open=sent.open)


def pins(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    sender.as_host()
    people = [
        seat for seat in change.room.players if not seat.bot and change.room.mode.traits.is_homework
    ]
    rows = [
        {"client_id": seat.id, "name": seat.name, "pin": access.pin_of(seat)} for seat in people
    ]
    return Effects({"pins": rows})


def chat(change: Change, sender: Sender, sent: fields.Chat) -> None:
    lobby.chat(change, sender.seat, sent.text)


def ready(change: Change, sender: Sender, sent: fields.Ready) -> None:
    lobby.set_ready(change, sender.seat, ready=sent.ready)


def start(change: Change, sender: Sender, sent: fields.Start) -> None:
    loading.start(change, sender.as_host(), force=sent.force)


def report_loading(change: Change, sender: Sender, sent: fields.Loading) -> None:
    loading.report(change, sender.seat, None if sent.failed else int(sent.progress or 0))


def replay(change: Change, sender: Sender, sent: fields.Replay) -> None:
    choices.replay_missed(change, sender.as_host(), on=sent.on)


def reset(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    matches.reset(change, sender.as_host())


def finish(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    sender.as_host()
    matches.finish(change, "finished")
