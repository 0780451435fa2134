"""Before a match: settings, words, the ready check and chat."""

from game.payloads import notice
from game.phrases import counted, phrase, player
from game.refusals import RefusalError, invalid
from game.room import access, presence, settings, teams
from game.room.change import Change
from game.room.model import ListLabel, Room, Seat
from game.rules.setting import WORDLIST, Settings
from game.words.catalog import CUSTOM
from game.words.entries import Entry
from game.words.filter import is_rude
from game.words.text import tidy

LONGEST_CHAT = 300
_NAMED_AS_LATE = 3


def check_settings(change: Change, changes: Settings, *, has_own_list: bool) -> None:
    room, words = change.room, change.facilities.words
    settings.check(
        changes, room.settings, words, class_room=room.class_room, has_own_list=has_own_list
    )


def change_settings(change: Change, seat: Seat, changes: Settings) -> None:
    room = change.room
    check_settings(change, changes, has_own_list=room.own_list is not None)
    access.require_host_in_a_class(room, seat)
    changed = {name: value for name, value in changes.items() if room.settings[name] != value}
    only_chat = "chat" in changes and changed.keys() <= {"chat"}
    if not (only_chat and seat.id == room.host):
        _require_unlocked(room, seat)
    if not changed:
        return
    if not only_chat:
        _unlock_for_instructor(change)
    room.settings = room.settings | changed
    if changed.keys() & {"game", WORDLIST.name}:
        room.replay = []
    if "teams" in changed:
        teams.disband(room)
    described = settings.describe(changed, change.facilities.words)
    said = phrase("{player} set {changes}", player=player(seat.id), changes=described)
    change.tell(notice("settings", said, seat.id))


def use_own_list(
    change: Change, seat: Seat, words: list[Entry], label: ListLabel, language: str | None
) -> None:
    room = change.room
    chosen: Settings = {WORDLIST.name: CUSTOM} | ({"language": language} if language else {})
    check_settings(change, chosen, has_own_list=True)
    _require_unlocked(room, seat)
    _unlock_for_instructor(change)
    change.new_words["words"] = words
    room.own_list, room.settings, room.replay = label, room.settings | chosen, []
    said = counted(
        "{player} chose their own list of {count} word",
        "{player} chose their own list of {count} words",
        len(words),
        player=player(seat.id),
    )
    change.tell(notice("settings", said, seat.id))


def replay_missed(change: Change, seat: Seat, *, on: bool) -> None:
    """Make the next match play only the words that too few knew in the last one."""
    room = change.room
    _require_unlocked(room, seat)
    missed = words_to_replay(room) if on else []
    if on and not missed:
        raise RefusalError("wrong_phase", phrase("There are no missed words to replay."))
    _unlock_for_instructor(change)
    room.replay = missed
    plan = counted(
        "The next match will replay {count} missed word",
        "The next match will replay {count} missed words",
        len(missed),
    )
    change.tell(
        notice(
            "settings", plan if on else phrase("The next match will use the whole list"), seat.id
        )
    )


def words_to_replay(room: Room) -> list[Entry]:
    last = room.contest
    return last.to_replay if last and last.settings["game"] == room.settings["game"] else []


def set_ready(change: Change, seat: Seat, *, ready: bool) -> None:
    room = change.room
    access.require_waiting(room)
    if seat.ready != ready:
        seat.ready, room.locked = ready, room.locked or ready
        who = player(seat.id)
        said = (
            phrase("{player} is ready", player=who)
            if ready
            else phrase("{player} is not ready", player=who)
        )
        change.tell(notice("ready", said, seat.id))


def require_startable(room: Room, host: Seat, *, force: bool) -> None:
    if needed := sides_needed(room):
        why = counted(
            "The match needs {count} more side. Add a player or a bot.",
            "The match needs {count} more sides. Add a player or a bot.",
            needed,
        )
        raise RefusalError("too_few_players", why)
    late = [seat.name for seat in entrants(room) if not seat.ready and seat is not host]
    if force or not late:
        return
    names, more = late[:_NAMED_AS_LATE], len(late) - _NAMED_AS_LATE
    why = phrase("Waiting for {names} to be ready.", names=names)
    if more > 0:
        why = phrase("Waiting for {names} and {more} more to be ready.", names=names, more=more)
    raise RefusalError("not_ready", why)


def starts_by_itself(room: Room) -> bool:
    if room.class_room or not room.waiting:
        return False
    here = [seat for seat in room.humans if seat.connected or presence.is_awaited(seat)]
    return bool(here) and all(seat.ready for seat in here) and not sides_needed(room)


def sides_needed(room: Room) -> int:
    return room.mode.sides_needed(room, entrants(room))


def entrants(room: Room) -> list[Seat]:
    """Who would take part in a match that started now."""
    return [seat for seat in room.players if seat.connected or seat.reloading]


def reopen(change: Change) -> None:
    """Back to an unlocked lobby."""
    room = change.room
    if not room.waiting:
        room.waiting_since = change.now
    room.phase, room.loading, room.failed_loads = "lobby", None, {}
    _unlock(room)


def chat(change: Change, seat: Seat, typed: str) -> None:
    text = tidy(typed)
    if not 1 <= len(text) <= LONGEST_CHAT:
        raise invalid(
            "text", phrase("A message must have 1 to {most} characters.", most=LONGEST_CHAT)
        )
    if is_rude(text):
        raise invalid("text", phrase("Please keep it fit for a classroom."))
    if not change.room.settings["chat"]:
        raise RefusalError("not_allowed", phrase("Chat is switched off in this room."))
    change.tell(
        notice("chat", phrase("{player}: {text}", player=player(seat.id), text=text), seat.id)
    )


def _unlock(room: Room) -> None:
    room.locked = False
    for seat in room.humans:
        seat.ready = False


def _require_unlocked(room: Room, seat: Seat) -> None:
    if not room.waiting:
        raise RefusalError("settings_locked", phrase("Settings cannot change during a match."))
    if room.locked and not seat.instructor:
        why = phrase(
            "Settings lock when someone is ready. The host can reset the room to unlock them."
        )
        raise RefusalError("settings_locked", why)


def _unlock_for_instructor(change: Change) -> None:
    """Students cannot lock their teacher out, but they agreed to other settings: ask again."""
    if change.room.locked:
        _unlock(change.room)
        said = phrase("The settings changed, so everyone has to be ready again")
        change.tell(notice("reset", said, change.room.host))
