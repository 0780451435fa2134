"""The commands that set a room up, and start and end its matches."""

from game.phrases import phrase
from game.refusals import RefusalError
from game.room import access, choices, loading, lobby, matches, seats, students, teams, word_lists
from game.room.change import Change
from game.room.desk_link import LIST_SETTINGS
from game.room.model import ListLabel
from game.room.people import Seat
from game.rules.setting import Settings
from game.service.commands import fields
from game.service.commands.sender import Sender
from game.service.effects import Effects
from game.words.corrections import as_in
from game.words.entries import Entry


def settings(change: Change, sender: Sender, sent: Settings) -> None:
    choices.change_settings(change, sender.seat, word_lists.with_its_settings(change, sent))


def words(change: Change, sender: Sender, sent: fields.Words) -> None:
    named = {name: value for name in LIST_SETTINGS if (value := getattr(sent, name))}
    use_list(change, sender.as_host(), sent, named)


def use_list(change: Change, host: Seat, sent: fields.ListFields, named: Settings) -> None:
    """With both words and a kept list, the words are played and reported under that list.

    A language or a strictness that is `named` overrules the list's own.
    """
    entries = [each for each in sent.words or () if isinstance(each, Entry)]
    own = {name: named[name] for name in LIST_SETTINGS if name in named}
    if sent.list_id is not None:
        kept = word_lists.kept_list(change, sent.list_id)
        label = ListLabel(0, sent.title or kept.title, sent.list_id, kept.settings | own)
        label.is_excerpt = bool(entries)
        entries = as_in(kept.words, entries) if entries else kept.words
        word_lists.use(change, host, entries, label, sent.units or [])
    elif entries:
        word_lists.use(change, host, entries, ListLabel(0, sent.title, None, own), sent.units or [])
    elif sent.units is not None:
        word_lists.choose_units(change, host, sent.units)


def desk(change: Change, sender: Sender, sent: fields.Desk) -> None:
    """Give the room to a desk, and choose its class or its list."""
    room, desks, host = change.room, change.facilities.desks, sender.as_host()
    access.require_waiting(room)
    kept_class = room.desk.class_id if room.desk else None
    link = desks.link(sent.desk, kept_class if sent.class_id is fields.UNSET else sent.class_id)
    if room.desk and room.desk.desk_id != link.desk_id:
        raise RefusalError("not_allowed", phrase("This room belongs to another desk."))
    room.desk = link
    use_list(change, host, fields.ListFields(list_id=sent.list_id, units=sent.units), {})
    if link.class_id != kept_class:
        students.change_class(change, had_class=kept_class is not None)
    desks.note_room(link, room.code, None)
    change.refresh()
    change.urgent = True


def add_bot(change: Change, sender: Sender, sent: fields.AddBot) -> Effects:
    sender.as_host()
    return Effects({"client_id": seats.add_bot(change, sent.level, sent.name).id})


def shuffle_teams(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    sender.as_host()
    teams.shuffle(change)


def set_team(change: Change, sender: Sender, sent: fields.SetTeam) -> None:
    seat = sender.seat_with_id(sent.client_id)
    sender.as_host()
    teams.move(change, seat, sent.team)


def rename(change: Change, sender: Sender, sent: fields.Rename) -> Effects:
    seat = sender.seat_with_id(sent.client_id)
    sender.as_host()
    return Effects(pin_resets=students.rename(change, seat, sent.name))


def door(change: Change, sender: Sender, sent: fields.Door) -> None:
    sender.as_host()
    seats.set_door(change, is_open=sent.open)


def pins(change: Change, sender: Sender, sent: fields.Nothing) -> Effects:
    sender.as_host()
    room = change.room
    found = students.pins(change, [seat for seat in room.players if not seat.bot])
    rows = [
        {"client_id": id_, "name": room.seats[id_].name, "pin": pin} for id_, pin in found.items()
    ]
    return Effects({"pins": rows})


def chat(change: Change, sender: Sender, sent: fields.Chat) -> None:
    lobby.chat(change, sender.seat, sent.text)


def ready(change: Change, sender: Sender, sent: fields.Ready) -> None:
    lobby.set_ready(change, sender.seat, ready=sent.ready)


def start(change: Change, sender: Sender, sent: fields.Start) -> None:
    word_lists.catch_up(change)
    loading.start(change, sender.as_host(), force=sent.force)


def report_loading(change: Change, sender: Sender, sent: fields.Loading) -> None:
    loading.report(change, sender.seat, None if sent.failed else int(sent.progress or 0))


def replay(change: Change, sender: Sender, sent: fields.Replay) -> None:
    choices.replay_missed(change, sender.as_host(), on=sent.on)


def reset(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    matches.reset(change, sender.as_host())
    word_lists.catch_up(change)


def finish(change: Change, sender: Sender, sent: fields.Nothing) -> None:
    sender.as_host()
    matches.finish(change, "finished")
