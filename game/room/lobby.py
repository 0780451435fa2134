"""Before a match: settings, words, and the ready check."""

from game.payloads import Payload, counted, notice
from game.refusals import RefusalError
from game.room import settings, sides
from game.room.guards import require_say, require_waiting
from game.room.model import Room, Seat
from game.room.step import Step
from game.rules.setting import WORDLIST, Settings
from game.words.catalog import CUSTOM


def change_settings(room: Room, seat: Seat, changes: Settings, step: Step) -> list[Payload]:
    settings.check(changes, step.library, has_custom_words=room.custom_words is not None)
    require_say(room, seat)
    changed = {name: value for name, value in changes.items() if room.settings[name] != value}
    only_chat = "chat" in changes and changed.keys() <= {"chat"}
    if not (only_chat and seat.id == room.host):
        _require_unlocked(room, seat)
    if not changed:
        return []
    payloads = [] if only_chat else _unlock_for_instructor(room)
    room.settings |= changed
    if changed.keys() & {"game", WORDLIST.name}:
        room.replay = []
    message = f"{seat.name} set {settings.describe(changed, step.library)}"
    return [*payloads, notice("settings", message, seat.id)]


def use_custom_words(room: Room, seat: Seat, size: int) -> list[Payload]:
    _require_unlocked(room, seat)
    payloads = _unlock_for_instructor(room)
    room.custom_words, room.settings[WORDLIST.name], room.replay = size, CUSTOM, []
    message = f"{seat.name} chose their own list of {counted(size, 'word')}"
    return [*payloads, notice("settings", message, seat.id)]


def replay_missed(room: Room, seat: Seat, *, on: bool) -> list[Payload]:
    """Make the next match play only the words that the last one missed."""
    _require_unlocked(room, seat)
    last = room.results
    missed = last.missed if on and last and last.game == room.settings["game"] else []
    if on and not missed:
        raise RefusalError("wrong_phase", "There are no missed words to replay.")
    payloads = _unlock_for_instructor(room)
    room.replay = missed
    plan = f"replay {counted(len(missed), 'missed word')}" if on else "use the whole list"
    return [*payloads, notice("settings", f"The next match will {plan}", seat.id)]


def set_ready(room: Room, seat: Seat, *, ready: bool) -> list[Payload]:
    require_waiting(room)
    if seat.ready == ready:
        return []
    seat.ready = ready
    room.locked = room.locked or ready
    return [notice("ready", f"{seat.name} is {'ready' if ready else 'not ready'}", seat.id)]


def require_startable(room: Room, host: Seat, *, force: bool) -> None:
    require_waiting(room)
    if needed := sides.shortfall(room, entrants(room)):
        message = f"{room.rules.title} needs {counted(needed, 'more side')}. Add a player or a bot."
        raise RefusalError("too_few_players", message)
    late = [seat.name for seat in entrants(room) if not seat.ready and seat is not host]
    if late and not force:
        others = f" and {len(late) - 3} more" if len(late) > 3 else ""
        raise RefusalError("not_ready", f"Waiting for {', '.join(late[:3])}{others} to be ready.")


def starts_by_itself(room: Room) -> bool:
    if room.class_room or not room.waiting:
        return False
    here = [seat for seat in room.humans if seat.connected]
    everyone_ready = bool(here) and all(seat.ready for seat in here)
    return everyone_ready and not sides.shortfall(room, entrants(room))


def entrants(room: Room) -> list[Seat]:
    """Who would take part in a match that started now."""
    return [seat for seat in room.players if seat.connected]


def reset(room: Room, seat: Seat, now: float) -> list[Payload]:
    reopen(room, now)
    return [notice("reset", f"{seat.name} reset the room", seat.id)]


def reopen(room: Room, now: float) -> None:
    """Back to an unlocked lobby, with nothing left of any match."""
    if not room.waiting:
        room.waiting_since = now
    room.phase, room.loading, room.match, room.failed_loads = "lobby", None, None, []
    _unlock(room)


def _unlock(room: Room) -> None:
    room.locked = False
    for seat in room.humans:
        seat.ready = False


def _require_unlocked(room: Room, seat: Seat) -> None:
    if not room.waiting:
        raise RefusalError("settings_locked", "Settings cannot change during a match.")
    if room.locked and not seat.instructor:
        message = "Settings lock when someone is ready. The host can reset the room to unlock them."
        raise RefusalError("settings_locked", message)


def _unlock_for_instructor(room: Room) -> list[Payload]:
    """Students cannot lock their teacher out, but they agreed to other settings: ask again."""
    if not room.locked:
        return []
    _unlock(room)
    return [notice("reset", "The settings changed, so everyone has to be ready again", room.host)]
