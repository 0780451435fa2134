"""What a room tells its players has happened. Pages use payloads for the log and for effects."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from msgspec import UNSET, Struct, UnsetType

from game.phrases import Names, Phrase, spell_out

LoadFailure = Literal["disconnected", "failed", "stalled", "timeout"]
View = TypeVar("View", bound=Mapping[str, object])


class Payload(Struct, kw_only=True):
    type: str
    client_id: str | None = None  # None when the room itself, or a team, speaks
    phrase: Phrase

    def reply(self) -> dict[str, Any]:
        """For the sender of the move that it tells of."""
        return {}


class LoadFailedPayload(Payload, kw_only=True):
    type: str = "load_failed"
    reason: LoadFailure


class TimeoutPayload(Payload, kw_only=True):
    type: str = "timeout"
    by_host: bool


class MovePayload(Payload, kw_only=True):
    """A turn that was played. Left-out fields do not apply to this game or this kind of side."""

    correct: bool | UnsetType = UNSET
    why_phrase: Phrase | UnsetType = UNSET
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
    """Each game adds its own fields."""

    type: str = "round_end"


class Score(Struct):
    client_id: str
    points: int


class ScoreboardPayload(Payload, kw_only=True):
    type: str = "scoreboard"
    scores: list[Score]


def notice(kind: str, said: Phrase, client_id: str | None = None) -> Payload:
    """A payload with nothing but the base fields."""
    return Payload(type=kind, client_id=client_id, phrase=said)


def worded(fields: dict[str, Any], names: Names) -> dict[str, Any]:
    """A payload or a part of one as it is sent: with today's names, and each phrase in English."""
    sent = dict(fields)
    if "phrase" in fields:
        sent["message"], sent["phrase"] = spell_out(fields["phrase"], names)
    if "why_phrase" in fields:
        sent["why"], sent["why_phrase"] = spell_out(fields["why_phrase"], names)
    if fields.get("slip"):
        sent["slip"] = worded(fields["slip"], names)
    if "scores" in fields:
        sent["scores"] = [
            {**score, "name": names(score["client_id"]) or ""} for score in fields["scores"]
        ]
    if fields.get("type") == "renamed":
        sent["name"] = names(fields["client_id"])
    return sent


def with_fields(view: View, more: Mapping[str, object]) -> View:
    """Add to a view those that a game, a question or a mode declares for itself."""
    cast(dict[str, object], view).update(more)
    return view
