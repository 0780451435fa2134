"""Everything that a room is. These structures are also the stored format: see storage/format.py."""

from typing import Any, Literal

from msgspec import Struct, field

from game.bots.strategy import Level
from game.games import GAMES
from game.payloads import LoadFailure
from game.room.journal import Journal
from game.rules.game import Game
from game.rules.moves import Move
from game.rules.setting import Settings
from game.rules.table import Side
from game.words.entries import Entry

Phase = Literal["lobby", "loading", "playing", "results"]
PauseCause = Literal["host", "away", "idle"]


class Seat(Struct, omit_defaults=True):
    id: str  # public; the token is what proves that a seat is yours
    name: str
    token_hash: str | None = None
    request_hash: str | None = None  # recognises a repeated join whose reply was lost
    bot: Level | None = None
    instructor: bool = False
    link: str | None = None  # the socket that holds the seat
    lease_until: float | None = None  # set on a seat that plays over HTTP
    away_since: float | None = None
    attentive: bool = False  # its page answers each timeout with a `sync`
    autoload: bool = False
    ready: bool = False

    @property
    def connected(self) -> bool:
        return self.away_since is None


class Loader(Struct, omit_defaults=True):
    name: str
    heard_at: float
    progress: int = 0
    failure: LoadFailure | None = None


class Loading(Struct):
    since: float
    forced: bool
    loaders: dict[str, Loader]


class FailedLoad(Struct):
    client_id: str
    name: str
    reason: LoadFailure
    message: str


class Turn(Struct, omit_defaults=True):
    id: int
    votes: dict[str, Move] = {}  # earliest first
    away_after: float | None = None  # how far into the turn its side went away


class Pause(Struct, omit_defaults=True):
    cause: PauseCause
    since: float
    resume_at: float | None = None


class Match(Struct, omit_defaults=True):
    game: Game
    sides: list[Side]
    cursor: int  # the side whose turn it is, or last was
    since: float  # when this turn or break began, not counting pauses
    unopposed: bool  # there has only ever been one side
    round: int = 0
    turn: Turn | None = None  # None in a break
    pause: Pause | None = None
    outcomes: list[dict[str, Any]] = []
    tally: dict[str, int] | None = None
    timeouts_in_a_row: int = 0
    unheard_since_timeout: bool = False

    @property
    def side(self) -> Side:
        return self.sides[self.cursor]

    def side_of(self, client_id: str) -> Side | None:
        return next((side for side in self.sides if client_id in side.members), None)

    def clock(self, now: float) -> float:
        """The time as the match sees it, which stands still in a pause."""
        return self.pause.since if self.pause else now


class Standing(Struct):
    client_id: str
    name: str
    team: int | None
    bot: Level | None
    rank: int
    points: int
    outcome: Literal["win", "lose"]
    stats: dict[str, int]


class TeamStanding(Struct):
    team: int
    rank: int
    points: int
    outcome: Literal["win", "lose"]


class Results(Struct):
    game: str
    standings: list[Standing]
    teams: list[TeamStanding]
    rounds: list[dict[str, Any]]
    missed: list[Entry]


class Room(Struct, omit_defaults=True):
    code: str
    class_room: bool
    settings: Settings
    active_at: float  # a human's last accepted command
    waiting_since: float  # when the lobby or the results opened
    phase: Phase = "lobby"
    seats: dict[str, Seat] = {}  # in joining order
    host: str | None = None
    door_open: bool = True
    locked: bool = False
    watchers: list[str] = []  # their sockets
    pass_hashes: list[str] = []  # of the tokens that let watchers back in
    custom_words: int | None = None  # only the size: the list is stored apart
    replay: list[Entry] = []
    loading: Loading | None = None
    failed_loads: list[FailedLoad] = []
    match: Match | None = None
    results: Results | None = None  # kept past the results screen, for the report
    seats_made: int = 0
    turns_made: int = 0
    journal: Journal = field(default_factory=Journal)

    @property
    def rules(self) -> type[Game]:
        return GAMES[self.settings["game"]].rules

    @property
    def waiting(self) -> bool:
        """The results screen is a lobby too."""
        return self.phase in ("lobby", "results")

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.instructor]

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.bot]

    def seat_at(self, link: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.link == link), None)
