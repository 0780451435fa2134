"""What a room tells its players has happened. Pages use payloads for the log and for effects."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

LoadFailure = Literal["disconnected", "failed", "stalled", "timeout"]


class Payload(Struct, kw_only=True):
    type: str
    client_id: str | None = None  # None when the room itself, or a team, speaks
    message: str


class LoadFailedPayload(Payload, kw_only=True):
    type: str = "load_failed"
    reason: LoadFailure


class MovePayload(Payload, kw_only=True):
    """A turn that was played. Left-out fields do not apply to this game or this kind of side."""

    correct: bool | UnsetType = UNSET
    why: str | UnsetType = UNSET
    team: int | UnsetType = UNSET
    tally: dict[str, int] | UnsetType = UNSET


class LetterPayload(MovePayload, kw_only=True):
    type: str = "letter"
    letter: str


class GuessPayload(MovePayload, kw_only=True):
    type: str = "guess"
    word: str | None


class SkipPayload(MovePayload, kw_only=True):
    type: str = "skip"


class PointsPayload(Payload, kw_only=True):
    type: str = "points"
    points: int  # the new total
    team: int | None = None


class StrikePayload(Payload, kw_only=True):
    type: str = "strike"
    strikes: int  # the round's new total


class RoundEndPayload(Payload, kw_only=True):
    """Each game adds its own fields. Returning one is how a game ends a round."""

    type: str = "round_end"


class Score(Struct):
    client_id: str
    name: str
    points: int


class ScoreboardPayload(Payload, kw_only=True):
    type: str = "scoreboard"
    scores: list[Score]


def notice(kind: str, message: str, client_id: str | None = None) -> Payload:
    """A payload with nothing but the base fields."""
    return Payload(type=kind, client_id=client_id, message=message)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """For messages: `1 point`, `2 points`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
