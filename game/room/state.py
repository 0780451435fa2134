"""The state as a viewer is sent it. A game and a mode each add the fields that they declare.

The pages' types are made from these by `make types`.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from msgspec import Struct

from game.board.model import PauseCause
from game.board.view import MatchView
from game.payloads import LoadFailure
from game.phrases import Phrase
from game.room.model import Ending, Phase
from game.rules.context import Level
from game.rules.setting import Settings

Outcome = Literal["win", "lose"] | None  # None where there was no result


class PlayerRow(Struct):
    client_id: str
    name: str
    bot: Level | None
    connected: bool
    ready: bool
    progress: int | None = None
    points: int | None = 0  # None where they are not for this viewer
    lives: int | None = None
    team: int | None = None
    in_match: bool = False


class ResultRow(Struct):
    client_id: str
    name: str
    team: int | None
    bot: Level | None
    rank: int
    points: int
    outcome: Outcome
    stats: dict[str, int]
    named: bool = True  # the projector may show it


class TeamResultRow(Struct):
    team: int
    rank: int
    points: int
    outcome: Outcome


class MissedWord(Struct):
    word: str
    clue: str | None


class ResultsView(Struct):
    game: str
    mode: str
    message: str
    phrase: Phrase
    ending: Ending
    decided: bool
    unopposed: bool
    entrants: int
    tie_broken: bool  # a side that is shown has another's points, but not its place
    standings: list[ResultRow]
    teams: list[TeamResultRow]
    rounds: list[dict[str, Any]]
    missed: list[MissedWord]
    wins: dict[str, int]


class FailedLoad(Struct):
    client_id: str
    name: str
    reason: LoadFailure
    message: str
    phrase: Phrase


class ReportLabel(TypedDict):
    to_replay: int


class Commands(TypedDict):
    host: list[str]
    player: list[str]


class State(TypedDict):
    code: str
    version: int
    phase: Phase
    host: str | None
    class_room: bool
    class_id: str | None
    young: bool
    door_open: bool
    settings: Settings
    locked: bool
    knocks: list[str]
    sides_needed: int
    custom_words: int | None
    list_title: str | None
    list_id: str | None
    units: Sequence[str]
    replay: int
    report: ReportLabel | None
    load_failures: list[FailedLoad]
    commands: Commands
    paused: PauseCause | None
    standings: None  # each mode that has any says what they are
    ends_ms: int | None
    players: list[PlayerRow]
    match: MatchView | None
    results: ResultsView | None


class BoardFields(TypedDict, total=False):
    """What any mode may fill in."""

    paused: PauseCause | None
    match: MatchView
    players: list[PlayerRow]


class Pulse(TypedDict):
    voted: int
    progress: dict[str, int]
