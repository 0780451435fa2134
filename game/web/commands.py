"""The one table of commands, which Socket.IO and HTTP both serve."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from game.payloads import Payload
from game.room import chat, loading, lobby, pauses, results, rounds, seats, turns, view
from game.room.guards import require_match
from game.rules.moves import Move
from game.rules.setting import Settings
from game.web import entry, fields
from game.web.call import Call
from game.words.text import tidy


@dataclass(frozen=True)
class Command:
    fields: type[Any]
    run: Callable[[Call, Any], list[Payload]]
    # An entry needs no seat. A query is open to watchers, and does not keep a room alive.
    kind: Literal["entry", "query", "action"] = "action"


def _state(call: Call, sent: fields.Nothing) -> list[Payload]:
    call.change.reply_with_state = True
    return []


def _sync(call: Call, sent: fields.Sync) -> list[Payload]:
    if call.own_seat and call.caller.link:
        call.own_seat.attentive = True
    call.change.reply_with_state = sent.version not in call.room.journal.current_versions
    return []


def _settings(call: Call, sent: Settings) -> list[Payload]:
    return lobby.change_settings(call.room, call.seat, sent, call.step)


def _add_bot(call: Call, sent: fields.AddBot) -> list[Payload]:
    call.require_host()
    bot, payloads = seats.add_bot(call.room, sent.level)
    call.change.reply["client_id"] = bot.id
    return payloads


def _ready(call: Call, sent: fields.Ready) -> list[Payload]:
    return lobby.set_ready(call.room, call.seat, ready=sent.ready)


def _start(call: Call, sent: fields.Start) -> list[Payload]:
    return loading.start(call.room, call.require_host(), call.now, force=sent.force)


def _replay(call: Call, sent: fields.Replay) -> list[Payload]:
    return lobby.replay_missed(call.room, call.require_host(), on=sent.on)


def _reset(call: Call, sent: fields.Nothing) -> list[Payload]:
    return lobby.reset(call.room, call.require_host(), call.now)


def _finish(call: Call, sent: fields.Nothing) -> list[Payload]:
    call.require_host()
    return results.end_match(call.room, require_match(call.room), call.now)


def _loading(call: Call, sent: fields.Loading) -> list[Payload]:
    progress = None if sent.failed else int(sent.progress or 0)
    loading.report(call.room, call.seat, progress, call.now)
    return []


def _play(call: Call, move: Move, turn: int | None) -> list[Payload]:
    payloads = turns.play(call.room, call.seat, move, turn, call.step)
    if vote := view.own_vote(call.room, call.seat):
        call.change.reply["vote"] = vote
    return payloads


def _letter(call: Call, sent: fields.Letter) -> list[Payload]:
    return _play(call, Move("letter", tidy(sent.letter)), sent.turn)


def _guess(call: Call, sent: fields.Guess) -> list[Payload]:
    return _play(call, Move("guess", tidy(sent.word)), sent.turn)


def _skip(call: Call, sent: fields.OnTurn) -> list[Payload]:
    return _play(call, Move("skip"), sent.turn)


def _resolve(call: Call, sent: fields.OnTurn) -> list[Payload]:
    call.require_host()
    return turns.resolve(call.room, sent.turn, call.step)


def _next_round(call: Call, sent: fields.Nothing) -> list[Payload]:
    return rounds.next_round(call.room, call.seat, call.step)


def _chat(call: Call, sent: fields.Chat) -> list[Payload]:
    return chat.say(call.room, call.seat, sent.text)


def _pause(call: Call, sent: fields.Nothing) -> list[Payload]:
    call.require_host()
    return pauses.pause(call.room, call.now)


def _resume(call: Call, sent: fields.Nothing) -> list[Payload]:
    return pauses.resume(call.room, call.seat, call.now)


def _rename(call: Call, sent: fields.Rename) -> list[Payload]:
    seat = call.seat_with_id(sent.client_id)
    call.require_host()
    return seats.rename(call.room, seat, sent.name)


def _door(call: Call, sent: fields.Door) -> list[Payload]:
    call.require_host()
    return seats.set_door(call.room, is_open=sent.open)


COMMANDS = {
    "create": Command(fields.Create, entry.create, "entry"),
    "join": Command(fields.Join, entry.join, "entry"),
    "watch": Command(fields.Watch, entry.watch, "entry"),
    "state": Command(fields.Nothing, _state, "query"),
    "sync": Command(fields.Sync, _sync, "query"),
    "leave": Command(fields.Nothing, entry.leave),
    "settings": Command(Settings, _settings),
    "words": Command(fields.Words, entry.words),
    "add_bot": Command(fields.AddBot, _add_bot),
    "ready": Command(fields.Ready, _ready),
    "start": Command(fields.Start, _start),
    "replay": Command(fields.Replay, _replay),
    "reset": Command(fields.Nothing, _reset),
    "finish": Command(fields.Nothing, _finish),
    "loading": Command(fields.Loading, _loading),
    "letter": Command(fields.Letter, _letter),
    "guess": Command(fields.Guess, _guess),
    "skip": Command(fields.OnTurn, _skip),
    "resolve": Command(fields.OnTurn, _resolve),
    "next_round": Command(fields.Nothing, _next_round),
    "chat": Command(fields.Chat, _chat),
    "pause": Command(fields.Nothing, _pause),
    "resume": Command(fields.Nothing, _resume),
    "kick": Command(fields.Kick, entry.kick),
    "rename": Command(fields.Rename, _rename),
    "door": Command(fields.Door, _door),
}
