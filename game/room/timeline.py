"""What happens without being asked: the consequences of a change, and the passing of time."""

from game.payloads import Payload
from game.room import loading, lobby, pauses, presence, results, rounds, seats, sides, turns
from game.room.model import Match, Room
from game.room.step import Step

ROOM_KEPT_SECONDS = 24 * 60 * 60
# Where the rotation passes nobody over, a side that is away must not hold up an untimed game.
AWAY_TURN_SECONDS = 60


def settle(room: Room, step: Step) -> list[Payload]:
    """Run after every change: a new host, an automatic start, a pause, a completed vote."""
    payloads = seats.settle(room, step.now) + presence.settle(room, step.now)
    if lobby.starts_by_itself(room):
        payloads += loading.begin(room, step.now)
    if room.loading:
        payloads += loading.settle(room, room.loading, step)
    if room.match:
        payloads += _settle_match(room, room.match, step)
    return payloads


def wake(room: Room, step: Step) -> list[Payload]:
    """End the turn or break if its time has come. Calling early, late or twice is harmless.

    It ends one at most, so that bots playing at full speed leave time for other rooms.
    """
    payloads = settle(room, step)
    match = room.match
    if not match or match.pause:
        return payloads
    due = _clock_due(room, match)
    if due is not None and step.now >= due:
        return payloads + _run_out(room, match, step)
    due = _pass_over_due(room, match)
    if match.turn and due is not None and step.now >= due:
        if match.turn.votes:
            return payloads + turns.play_votes(room, match, match.turn, step)
        return payloads + rounds.next_turn(room, match, step.now)
    return payloads


def next_deadline(room: Room) -> float:
    """When the room next needs waking."""
    times = [room.journal.due, *seats.deadlines(room), *presence.deadlines(room)]
    if room.loading:
        times += loading.deadlines(room, room.loading)
    if match := room.match:
        if match.pause:
            times.append(match.pause.resume_at)
        else:
            times += [_clock_due(room, match), _pass_over_due(room, match)]
    return min([expiry(room), *(time for time in times if time is not None)])


def expiry(room: Room) -> float:
    return room.active_at + ROOM_KEPT_SECONDS


def _settle_match(room: Room, match: Match, step: Step) -> list[Payload]:
    sides.admit_latecomers(room, match)
    if sum(side.is_in for side in match.sides) < match.game.fewest_sides:
        return results.end_match(room, match, step.now)
    payloads = pauses.settle(room, match, step.now)
    if not match.turn and not rounds.in_break(match):  # the side on turn has left
        payloads += rounds.next_turn(room, match, step.now)
    if match.turn and not match.pause and turns.vote_is_complete(room, match, match.turn):
        payloads += turns.play_votes(room, match, match.turn, step)
    if match.turn and sides.away_since(room, match.side) is None:
        match.turn.away_after = None
    elif match.turn and match.turn.away_after is None:
        match.turn.away_after = match.clock(step.now) - match.since
    return payloads


def _clock_due(room: Room, match: Match) -> float | None:
    if not match.turn:
        seconds = room.settings["break_seconds"]
    elif turns.bot_on_turn(room, match):
        seconds = room.settings["bot_delay_ms"] / 1000
    else:
        seconds = room.settings["turn_seconds"]
        if seconds is None and match.game.pass_over_seconds is None:
            away_after = match.turn.away_after
            seconds = None if away_after is None else away_after + AWAY_TURN_SECONDS
    return None if seconds is None else match.since + float(seconds)


def _pass_over_due(room: Room, match: Match) -> float | None:
    due = rounds.pass_over_due(room, match, match.side) if match.turn else None
    here = (side for side in match.sides if side.is_in and sides.away_since(room, side) is None)
    return due if due is not None and next(here, None) else None


def _run_out(room: Room, match: Match, step: Step) -> list[Payload]:
    if not match.turn:
        return rounds.start_round(room, match, step)
    if not turns.bot_on_turn(room, match) and (
        paused := pauses.pause_if_cut_off(room, match, step.now)
    ):
        return paused
    return turns.expire(room, match, match.turn, step)
