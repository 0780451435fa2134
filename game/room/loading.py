"""The loading screen: everyone arrives, or everyone goes back and learns why."""

from game.payloads import LoadFailedPayload, LoadFailure, notice
from game.phrases import Phrase, phrase, player
from game.refusals import RefusalError
from game.room import access, lobby, matches, presence
from game.room.change import Change
from game.room.mode import chosen
from game.room.model import Loader, Loading, Room
from game.room.people import Seat

DONE = 100
STALL_SECONDS = 5


def start(change: Change, host: Seat, *, force: bool) -> None:
    room = change.room
    access.require_waiting(room)
    chosen(room).require_playable(change)
    if room.mode.traits.is_homework:
        matches.begin(change, [seat for seat in room.players if seat.connected])
        return
    lobby.require_startable(room, host, force=force)
    lobby.set_ready(change, host, ready=True)
    begin(change, forced=force)


def begin(change: Change, *, forced: bool = False) -> None:
    room = change.room
    loaders = {seat.id: Loader(change.now) for seat in lobby.entrants(room)}
    room.phase, room.locked, room.failed_loads = "loading", True, {}
    room.loading = Loading(change.now, forced, loaders)
    change.tell(notice("loading", phrase("Loading the match")))


def report(change: Change, seat: Seat, progress: int | None) -> None:
    """A heartbeat. No `progress` means that loading failed."""
    if not change.room.loading:
        raise RefusalError("wrong_phase", phrase("Nothing is loading."))
    if loader := change.room.loading.loaders.get(seat.id):
        loader.heard_at = change.now
        if progress is None:
            loader.failure = "failed"
        elif progress > loader.progress:
            loader.progress = progress
            change.refresh()


def settle(change: Change, loading: Loading) -> None:
    room = change.room
    staying, returning = [], False
    for client_id, loader in loading.loaders.items():
        seat = room.seats.get(client_id)
        if seat and seat.connected:
            staying.append(seat)
            _check_on(change, loading, loader, seat)
        elif seat and presence.is_awaited(seat) and change.now < _time_is_up_at(room, loading):
            staying.append(seat)
            loader.heard_at, returning = seat.awaited_until or change.now, True
        else:
            loader.failure = "disconnected"
    has_failed = any(loader.failure for loader in loading.loaders.values())
    if has_failed and (not loading.forced or chosen(room).sides_needed(room, staying)):
        _fail(change, loading)
    elif not returning and not _unfinished(loading):
        matches.begin(change, staying)


def deadlines(room: Room, loading: Loading) -> list[float | None]:
    stalls = (loader.heard_at + STALL_SECONDS for loader in _unfinished(loading))
    return [_time_is_up_at(room, loading), *stalls]


def restart_clock(loading: Loading, now: float) -> None:
    loading.since = now
    for loader in loading.loaders.values():
        loader.heard_at = now


def what_happened(client_id: str, failure: LoadFailure) -> Phrase:
    who = player(client_id)
    return {
        "disconnected": phrase("{player} lost their connection while loading", player=who),
        "failed": phrase("{player} could not load the game", player=who),
        "stalled": phrase("{player} stopped responding while loading", player=who),
        "timeout": phrase("{player} took too long to load", player=who),
    }[failure]


def _check_on(change: Change, loading: Loading, loader: Loader, seat: Seat) -> None:
    if loader.progress < DONE and (seat.bot or seat.autoload or seat.lease_until is not None):
        loader.progress = DONE
        change.refresh()
    if loader.progress == DONE or loader.failure:
        return
    loader.heard_at = min(loader.heard_at, change.now)  # one who is back starts afresh
    if change.now >= loader.heard_at + STALL_SECONDS:
        loader.failure = "stalled"
    elif change.now >= _time_is_up_at(change.room, loading):
        loader.failure = "timeout"


def _time_is_up_at(room: Room, loading: Loading) -> float:
    return loading.since + float(room.settings["load_seconds"])


def _unfinished(loading: Loading) -> list[Loader]:
    return [each for each in loading.loaders.values() if each.progress < DONE and not each.failure]


def _fail(change: Change, loading: Loading) -> None:
    lobby.reopen(change)
    for client_id, loader in loading.loaders.items():
        if reason := loader.failure:
            change.room.failed_loads[client_id] = reason
            said = what_happened(client_id, reason)
            change.tell(LoadFailedPayload(client_id=client_id, reason=reason, phrase=said))
