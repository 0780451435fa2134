"""The loading screen: everyone arrives, or everyone goes back and learns why."""

from game.payloads import LoadFailedPayload, LoadFailure, Payload, notice
from game.refusals import RefusalError
from game.room import lobby, rounds, sides
from game.room.model import FailedLoad, Loader, Loading, Room, Seat
from game.room.step import Step

DONE = 100
STALL_SECONDS = 5
_WHAT_HAPPENED: dict[LoadFailure, str] = {
    "disconnected": "lost their connection while loading",
    "failed": "could not load the game",
    "stalled": "stopped responding while loading",
    "timeout": "took too long to load",
}


def start(room: Room, host: Seat, now: float, *, force: bool) -> list[Payload]:
    lobby.require_startable(room, host, force=force)
    return lobby.set_ready(room, host, ready=True) + begin(room, now, forced=force)


def begin(room: Room, now: float, *, forced: bool = False) -> list[Payload]:
    loaders = {seat.id: Loader(seat.name, now) for seat in lobby.entrants(room)}
    room.phase, room.locked, room.failed_loads = "loading", True, []
    room.loading = Loading(now, forced, loaders)
    return [notice("loading", "Loading the match")]


def report(room: Room, seat: Seat, progress: int | None, now: float) -> None:
    """A heartbeat. No `progress` means that loading failed."""
    if not room.loading:
        raise RefusalError("wrong_phase", "Nothing is loading.")
    if loader := room.loading.loaders.get(seat.id):
        loader.heard_at = now
        if progress is None:
            loader.failure = "failed"
        else:
            loader.progress = max(loader.progress, progress)


def settle(room: Room, loading: Loading, step: Step) -> list[Payload]:
    present = []
    for client_id, loader in loading.loaders.items():
        seat = room.seats.get(client_id)
        if seat and seat.connected:
            present.append(seat)
            _check_on(loader, seat, room, loading, step.now)
        else:
            loader.failure = "disconnected"
    if any(loader.failure for loader in loading.loaders.values()) and (
        not loading.forced or sides.shortfall(room, present)
    ):
        return _fail(room, loading, step.now)
    return [] if _awaited(loading) else rounds.begin_match(room, present, step)


def deadlines(room: Room, loading: Loading) -> list[float | None]:
    stalls = (loader.heard_at + STALL_SECONDS for loader in _awaited(loading))
    return [loading.since + room.settings["load_seconds"], *stalls]


def restart_clock(loading: Loading, now: float) -> None:
    loading.since = now
    for loader in loading.loaders.values():
        loader.heard_at = now


def _check_on(loader: Loader, seat: Seat, room: Room, loading: Loading, now: float) -> None:
    if seat.bot or seat.autoload or seat.lease_until is not None:
        loader.progress = DONE
    if loader.progress == DONE or loader.failure:
        return
    if now >= loader.heard_at + STALL_SECONDS:
        loader.failure = "stalled"
    elif now >= loading.since + room.settings["load_seconds"]:
        loader.failure = "timeout"


def _awaited(loading: Loading) -> list[Loader]:
    return [each for each in loading.loaders.values() if each.progress < DONE and not each.failure]


def _fail(room: Room, loading: Loading, now: float) -> list[Payload]:
    lobby.reopen(room, now)
    room.failed_loads = [
        FailedLoad(
            client_id, each.name, each.failure, f"{each.name} {_WHAT_HAPPENED[each.failure]}"
        )
        for client_id, each in loading.loaders.items()
        if each.failure
    ]
    return [
        LoadFailedPayload(client_id=failed.client_id, reason=failed.reason, message=failed.message)
        for failed in room.failed_loads
    ]
