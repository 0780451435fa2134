"""The course of a match: rounds, the rotation of turns, and breaks."""

from msgspec import to_builtins

from game.payloads import Payload, RoundEndPayload, notice
from game.refusals import RefusalError
from game.room import results, sides
from game.room.guards import require_running, require_say
from game.room.model import Match, Room, Seat, Turn
from game.room.step import Step
from game.rules.table import Side


def begin_match(room: Room, seats: list[Seat], step: Step) -> list[Payload]:
    dealt = sides.deal(seats, room.settings["teams"])
    game = room.rules.begin(step.table(room, dealt))
    match = Match(game, dealt, step.rng.randrange(len(dealt)), step.now, len(dealt) == 1)
    room.phase, room.loading, room.match, room.replay = "playing", None, match, []
    return [notice("match_start", f"{game.title} begins"), *start_round(room, match, step)]


def next_round(room: Room, seat: Seat, step: Step) -> list[Payload]:
    require_say(room, seat)
    match = require_running(room)
    if match.turn:
        raise RefusalError("wrong_phase", "This round is not over yet.")
    return start_round(room, match, step)


def start_round(room: Room, match: Match, step: Step) -> list[Payload]:
    match.round += 1
    match.tally = None
    about = match.game.start_round(step.table(room, match.sides))
    started = notice("round_start", f"Round {match.round}: {about}")
    return [started, *next_turn(room, match, step.now)]


def follow_turn(room: Room, match: Match, played: list[Payload], step: Step) -> list[Payload]:
    """What comes after a turn: the next one, a break, or the results."""
    ending = next((each for each in played if isinstance(each, RoundEndPayload)), None)
    if not ending:
        return next_turn(room, match, step.now)
    outcome = to_builtins(ending)
    del outcome["type"], outcome["client_id"]
    match.outcomes.append(outcome)
    match.turn, match.since = None, step.now
    if match.game.is_over(step.table(room, match.sides)):
        return results.end_match(room, match, step.now)
    payloads = [results.close_scores(room, match)]
    return payloads + (
        start_round(room, match, step) if room.settings["break_seconds"] == 0 else []
    )


def next_turn(room: Room, match: Match, now: float) -> list[Payload]:
    count = len(match.sides)
    order = [(match.cursor + ahead) % count for ahead in range(1, count + 1)]
    still_in = [at for at in order if match.sides[at].is_in]
    present = (at for at in still_in if not _is_passed_over(room, match, match.sides[at], now))
    match.cursor = next(present, still_in[0])
    room.turns_made += 1
    match.turn, match.since = Turn(room.turns_made), match.clock(now)
    return [notice("turn_start", whose_turn(match), match.side.client_id)]


def whose_turn(match: Match) -> str:
    side = match.side
    return f"It is {side.name.lower() if side.team else side.name}'s turn"


def in_break(match: Match) -> bool:
    return len(match.outcomes) == match.round


def pass_over_due(room: Room, match: Match, side: Side) -> float | None:
    patience, since = match.game.pass_over_seconds, sides.away_since(room, side)
    return None if patience is None or since is None else since + patience


def _is_passed_over(room: Room, match: Match, side: Side, now: float) -> bool:
    due = pass_over_due(room, match, side)
    return due is not None and now >= due
