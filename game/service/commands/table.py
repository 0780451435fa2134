"""The one table of commands. The kinds of move are each game's own, and are added from there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from game.learning.mark_sheet import Acceptance
from game.room.change import Change
from game.room.modes.exam import Draft, ExtraTime, GoTo
from game.rules.moves import MoveFields
from game.rules.setting import Settings
from game.service.commands import fields, joining, playing, preparing, testing
from game.service.commands.fields import Nothing
from game.service.commands.sender import Sender
from game.service.effects import Effects


@dataclass(frozen=True)
class Command:
    """Its kind says who may send it, and how much of the room it opens.

    arrival  anyone
    room     a seat; it opens the room, with every board
    board    a seat; it opens only their board, if that is in play
    signal   like `board`, but it does not keep the room alive
    query    a seat or a watcher; it only asks
    """

    fields: type[Any] | None  # None if it reads its own
    run: Callable[[Change, Sender, Any], Effects | None]
    kind: Literal["arrival", "room", "board", "signal", "query"] = "room"


COMMANDS = {
    "create": Command(fields.Create, joining.create, "arrival"),
    "join": Command(fields.Join, joining.join, "arrival"),
    "watch": Command(fields.Watch, joining.watch, "arrival"),
    "reloading": Command(Nothing, joining.reloading),
    "leave": Command(Nothing, joining.leave),
    "kick": Command(fields.Kick, joining.kick),
    "knocks": Command(Nothing, joining.list_knocks, "query"),
    "admit": Command(fields.Admit, joining.admit),
    "clear_watchers": Command(Nothing, joining.clear_watchers),
    "settings": Command(Settings, preparing.settings),
    "words": Command(fields.Words, preparing.words),
    "desk": Command(fields.Desk, preparing.desk),
    "add_bot": Command(fields.AddBot, preparing.add_bot),
    "shuffle_teams": Command(Nothing, preparing.shuffle_teams),
    "set_team": Command(fields.SetTeam, preparing.set_team),
    "rename": Command(fields.Rename, preparing.rename),
    "door": Command(fields.Door, preparing.door),
    "pins": Command(Nothing, preparing.pins),
    "chat": Command(fields.Chat, preparing.chat),
    "ready": Command(fields.Ready, preparing.ready),
    "start": Command(fields.Start, preparing.start),
    "loading": Command(fields.Loading, preparing.report_loading),
    "replay": Command(fields.Replay, preparing.replay),
    "reset": Command(Nothing, preparing.reset),
    "finish": Command(Nothing, preparing.finish),
    "next_round": Command(MoveFields, partial(playing.of_the_mode, "next_round"), "board"),
    "resolve": Command(MoveFields, partial(playing.of_the_mode, "resolve")),
    "pause": Command(Nothing, partial(playing.of_the_mode, "pause")),
    "resume": Command(Nothing, partial(playing.of_the_mode, "resume")),
    "go_to": Command(GoTo, partial(playing.of_the_mode, "go_to"), "board"),
    "draft": Command(Draft, partial(playing.of_the_mode, "draft"), "board"),
    "hand_in": Command(Nothing, partial(playing.of_the_mode, "hand_in"), "board"),
    "extra_time": Command(ExtraTime, partial(playing.of_the_mode, "extra_time")),
    "marking": Command(Nothing, partial(playing.of_the_mode, "marking"), "query"),
    "accept": Command(Acceptance, partial(playing.of_the_mode, "accept")),
    "release": Command(Nothing, partial(playing.of_the_mode, "release")),
    "late_sitting": Command(testing.FollowUp, testing.late_sitting),
    "practise": Command(testing.FollowUp, testing.practise),
    "marks": Command(Nothing, testing.marks, "query"),
    "here": Command(Nothing, playing.here, "signal"),
    "state": Command(Nothing, playing.state, "query"),
    "sync": Command(fields.Sync, playing.sync, "query"),
    "review": Command(Nothing, playing.review, "query"),
    "fallbacks": Command(Nothing, playing.fallbacks, "query"),
    "voters": Command(Nothing, playing.voters, "query"),
}
_moves: dict[str, Command] = {}


def find_command(name: str) -> Command | None:
    if name not in COMMANDS and name not in _moves and playing.move_fields(name):
        _moves[name] = Command(None, partial(playing.move, name), "board")
    return COMMANDS.get(name) or _moves.get(name)
