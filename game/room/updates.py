"""Who is told what: a change's news goes into the journals, and out of them as events."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from msgspec import Raw, Struct, json, to_builtins

from game.board.journal import Journal, Line
from game.board.model import Board
from game.payloads import Payload, worded
from game.room import privacy, view
from game.room.change import Change
from game.room.mode import Mode
from game.room.model import Room
from game.room.people import Seat, Viewer
from game.room.privacy import Sent

QUICKEST_PULSE_SECONDS = 0.25
PULSES_SENT_A_SECOND = 200


class Event(Struct):
    to: str | list[str]  # a room's code, or links
    name: str
    data: object

    def __post_init__(self) -> None:
        # Encoded now: the next change may alter what it refers to before it is sent.
        self.data = Raw(json.encode(self.data))


class _Payloads:
    """Lines of the journals, worded once for any number of viewers."""

    def __init__(self, change: Change, lines: list[list[Line]]) -> None:
        self._change, names = change, change.name_of
        self._whole = [worded(json.decode(each), names) for _, _, each in sorted(chain(*lines))]
        self._news: privacy.News | None = None

    def seen_by(self, viewer: Viewer) -> list[Sent]:
        room = self._change.room
        if privacy.sees_all(room, viewer) or _boards_are_private(room):
            return self._whole
        self._news = self._news or privacy.News(room, self._whole, self._change.name_of)
        return self._news.seen_by(privacy.own_id(viewer))


def publish(change: Change) -> list[Event]:
    """Record the news, and take whatever is due to be sent."""
    room, match, now = change.room, change.room.match, change.now
    _record(change)
    due = [board for board in change.open_boards.values() if board.journal.update_is_due(now)]
    # Where all share one log, what was being gathered must not be overtaken.
    is_flushed = due and room.journal.update_at is not None and _has_one_log(change)
    if is_flushed or (change.room_is_open and room.journal.update_is_due(now)):
        events = _update_room(change)
    else:
        events = [event for board in due for event in _update_board(change, board)]
    events += _pulses(change)
    if change.room_is_open and match and (match.standings_at or float("inf")) <= now:
        match.standings_at, match.last_standings = None, now
        standings = Mode.of(change).display.standings(change)
        events += [Event(to, "standings", data) for to, data in standings]
    return events


def news(change: Change) -> list[dict[str, Any]]:
    return [worded(to_builtins(each), change.name_of) for _, each in change.news if each]


def history(change: Change, viewer: Viewer) -> list[Sent]:
    """What a newcomer is shown."""
    since = change.room.history_from
    lines = [each.sent_since(since) for each in _journals(change, viewer)]
    return _Payloads(change, lines).seen_by(viewer)


def since(change: Change, viewer: Viewer, version: int) -> dict[str, Any]:
    journals = _journals(change, viewer)
    return {
        "payloads": _Payloads(change, [each.since(version) for each in journals]).seen_by(viewer),
        "truncated": any(version < each.forgotten for each in journals),
    }


def is_current(change: Change, viewer: Viewer, version: int) -> bool:
    """Changes since the last update are on their way, so a page without them is not behind."""
    journals = _journals(change, viewer)
    return max(j.announced for j in journals) <= version <= max(j.version for j in journals)


def _record(change: Change) -> None:
    if not change.news:
        return
    room, version = change.room, change.newest_version() + 1
    by_source: dict[str | None, dict[int, Payload]] = {}
    for place, (source, payload) in enumerate(change.news):
        payloads = by_source.setdefault(source, {})
        if payload:
            payloads[place] = payload
    pulse_seconds = _pulse_seconds(room) if room.is_large and not change.urgent else None
    for source, payloads in by_source.items():
        if source is None:
            room.journal.record(version, payloads, change.now, pulse_seconds)
        elif board := change.open_boards.get(source):
            board.journal.record(version, payloads, change.now, pulse_seconds)


def _pulse_seconds(room: Room) -> float:
    """A pulse goes to everyone, so the more there are, the less often."""
    return max(QUICKEST_PULSE_SECONDS, (len(room.seats) - room.class_room) / PULSES_SENT_A_SECOND)


def _update_room(change: Change) -> list[Event]:
    room, change.room_is_open = change.room, True
    of_room = room.journal.take_update()
    of_boards = {board.id: board.journal.take_update() for board in change.boards()}
    views = view.Views(change, exact=False)
    if _has_one_log(change):
        return _update_all(change, views, _Payloads(change, [of_room, *of_boards.values()]))
    events, onlookers, common = [], [], _Payloads(change, [of_room])
    for link, viewer in room.viewers.items():
        board = change.shown_board(viewer)
        if board or isinstance(viewer, Seat):
            own = of_boards[board.id] if board else None
            payloads = _Payloads(change, [of_room, own]) if own else common
            events.append(_update([link], viewer, views, payloads))
        else:
            onlookers.append(link)
    return [*events, _update(onlookers, None, views, common)] if onlookers else events


def _update_board(change: Change, board: Board) -> list[Event]:
    payloads = _Payloads(change, [board.journal.take_update()])
    views = view.Views(change, exact=False)
    if _has_one_log(change):
        return _update_all(change, views, payloads)
    viewers = _viewers_of(change, board)
    return [_update([link], viewer, views, payloads) for link, viewer in viewers.items()]


def _update_all(change: Change, views: view.Views, payloads: _Payloads) -> list[Event]:
    room = change.room
    if not room.class_room or room.phase in ("lobby", "loading"):  # there are no points to hide
        return [_update(room.code, None, views, payloads)]
    seats = room.seats.values()
    events = [_update([seat.link], seat, views, payloads) for seat in seats if seat.link]
    return [*events, _update([*room.watchers], None, views, payloads)] if room.watchers else events


def _viewers_of(change: Change, board: Board) -> Mapping[str, Viewer]:
    """By link. Nobody looks on at a drill, so its move need not go through the whole room."""
    room, match = change.room, change.match
    if match.mode.traits.has_drills:
        seat = room.seats.get(board.members[0])
        return {seat.link: seat} if seat and seat.link else {}
    return {link: who for link, who in room.viewers.items() if match.shown_to(who) == board.id}


def _update(to: str | list[str], viewer: Viewer, views: view.Views, payloads: _Payloads) -> Event:
    data = {"state": views.seen_by(viewer), "payloads": payloads.seen_by(viewer)}
    return Event(to, "update", data)


def _pulses(change: Change) -> list[Event]:
    room, now = change.room, change.now
    pulsed = [board for board in change.open_boards.values() if board.journal.take_pulse(now)]
    if (change.room_is_open and room.journal.take_pulse(now)) or pulsed:
        return [Event(room.code, "pulse", view.pulse(room, change.shown_board(None)))]
    return []


def _has_one_log(change: Change) -> bool:
    """Between matches too, unless a board has yet to tell its player how it ended."""
    room = change.room
    if not room.match or room.match.shared_board:
        return True
    if room.phase == "results":
        return False
    return not room.running and all(source is None for source, _ in change.news)


def _boards_are_private(room: Room) -> bool:
    """Only its own player is told of a drill, and the room's own news has no scores."""
    return room.match is not None and room.match.mode.traits.has_drills


def _journals(change: Change, viewer: Viewer) -> list[Journal]:
    board = change.shown_board(viewer)
    return [change.room.journal, board.journal] if board else [change.room.journal]
