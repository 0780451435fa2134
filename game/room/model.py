"""Everything that a room is. These structures are stored: see storage/format.py."""

from typing import Any, Literal

from msgspec import Struct, field

from game.board.journal import Journal
from game.games import rules_for
from game.payloads import LoadFailure
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.desk_link import DeskLink
from game.room.people import Departed, Knock, Seat, Viewer, Watcher
from game.room.traits import StoredMode
from game.rules.context import Level
from game.rules.game import Game
from game.rules.setting import Settings
from game.words.entries import Entry

Phase = Literal["lobby", "loading", "playing", "results"]
Ending = Literal["played", "time", "finished", "deserted"]
LARGEST_SMALL_ROOM = 12


class Loader(Struct, omit_defaults=True):
    heard_at: float
    progress: int = 0
    failure: LoadFailure | None = None


class Loading(Struct):
    since: float
    forced: bool
    loaders: dict[str, Loader]


class Standing(Struct, omit_defaults=True):
    client_id: str
    team: int | None
    bot: Level | None
    rank: int
    points: int
    won: bool
    stats: dict[str, int]
    votes: int = 0
    known: int = 0  # words, at the first attempt


class TeamStanding(Struct):
    team: int
    rank: int
    points: int
    won: bool


class Results(Struct, omit_defaults=True):
    standings: list[Standing]
    teams: list[TeamStanding] = []
    rounds: list[dict[str, Any]] = []
    missed: list[Entry] = []
    unopposed: bool = False
    decided: bool = True
    ending: Ending = "played"
    settings: Settings = {}  # that the match was played with


class ListLabel(Struct, omit_defaults=True):
    """What is known of a word list without fetching it."""

    size: int
    title: str | None = None
    id: str | None = None  # on the room's desk
    settings: Settings = {}  # the language and strictness that came with it
    is_excerpt: bool = False  # words that were sent, and only reported under that id
    is_behind: bool = False  # the kept list was edited during a match


class Showing(Struct, array_like=True):
    """Of one word."""

    at: float  # the latest time
    to: list[str]


class Match(Struct, omit_defaults=True):
    """The match that is on, or else the last one, which its report is made from."""

    id: str
    mode: StoredMode
    began_at: float
    settings: Settings
    word_list: ListLabel
    desk: DeskLink | None = None
    boards: list[str] = []
    shared_board: str | None = None  # where there is one that all play on and see
    stand_ins: dict[str, Seat] = {}  # players of the mode's own
    shown: dict[str, Showing] = {}  # by item: lately, in the room's earlier matches
    closes_at: float | None = None  # for a match that lasts for days
    ended_at: float = 0
    to_replay: list[Entry] = []
    deliver_at: float | None = None  # the desk has yet to get the report as it now is
    is_filed: bool = False  # the room has changed class since, so its seats are other students
    standings_at: float | None = None
    last_standings: float = 0

    @property
    def terms(self) -> str:
        """What decides how many points can be had: the list, and how it is asked."""
        label, played = self.word_list, self.settings
        words = min(label.size, played["rounds"] or label.size)
        about = played["mode"], played["ask"], played["minutes"], words, label.id or label.title
        return " ".join(map(str, about))

    def shown_to(self, viewer: Viewer) -> str | None:
        """The board that is this viewer's `state.match`."""
        own = viewer.board if isinstance(viewer, Seat) else None
        return self.shared_board or (viewer and viewer.watching) or own

    def shown_before(self, client_id: str) -> dict[str, float]:
        return {item: each.at for item, each in self.shown.items() if client_id in each.to}


class Room(Struct, omit_defaults=True):
    code: str
    class_room: bool
    settings: Settings
    active_at: float  # a human's last accepted command, but for those on a board
    waiting_since: float  # when the lobby or the results opened
    join_key: str  # in the join link: whoever has it is not guessing codes
    phase: Phase = "lobby"
    seats: dict[str, Seat] = {}  # in joining order
    departed: dict[str, Departed] = {}
    barred_names: list[str] = []  # hashed
    knocks: dict[str, Knock] = {}  # oldest first
    host: str | None = None
    desk: DeskLink | None = None
    young: bool = False  # as the class of its desk is
    door_open: bool = True
    locked: bool = False
    watchers: dict[str, Watcher] = {}  # by socket
    pass_hashes: list[str] = []  # of the tokens that let watchers back in
    settings_by_mode: dict[str, Settings] = {}  # those that each was last played with
    settings_chosen: list[str] = []  # since the last match began; they outlast a change of mode
    own_list: ListLabel | None = None  # its words are a record of their own
    units: dict[str, list[str]] = {}  # the titles chosen, by the `wordlist` that they are of
    times_dealt: dict[str, int] = {}  # by item
    replay: list[Entry] = []
    loading: Loading | None = None
    failed_loads: dict[str, LoadFailure] = {}
    match: Match | None = None
    earlier_matches: list[str] = []  # the ids of the latest that a desk may have, oldest first
    results: Results | None = None  # of the last match that was finished
    seats_made: int = 0
    boards_made: int = 0
    turns_made: int = 0  # on the boards that are gone
    history_from: int = 0  # newcomers are shown nothing up to this version
    journal: Journal = field(default_factory=Journal)

    @property
    def settings_in_force(self) -> Settings:
        """Young learners are never hurried through a turn, nor shown a hanging."""
        if not self.young:
            return self.settings
        scene = "snowman" if self.settings["scene"] == "gallows" else self.settings["scene"]
        return self.settings | {"turn_seconds": None, "scene": scene}

    @property
    def rules(self) -> type[Game]:
        return rules_for(self.settings)

    @property
    def mode(self) -> type[StoredMode]:
        """That of the next match, or of the one that is on."""
        return StoredMode.by_key[self.settings["mode"]]

    @property
    def running(self) -> StoredMode | None:
        return self.match.mode if self.match and self.phase == "playing" else None

    def require_running(self) -> StoredMode:
        if mode := self.running:
            return mode
        raise RefusalError("wrong_phase", phrase("No match is being played."))

    @property
    def team_count(self) -> int:
        return self.mode.traits.team_count(self.settings)

    @property
    def waiting(self) -> bool:
        """The results screen is a lobby too."""
        return self.phase in ("lobby", "results")

    @property
    def is_large(self) -> bool:
        return len(self.seats) - self.class_room > LARGEST_SMALL_ROOM

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.instructor]

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.bot]

    @property
    def viewers(self) -> dict[str, Seat | Watcher]:
        """Every socket in the room."""
        return {seat.link: seat for seat in self.seats.values() if seat.link} | self.watchers

    @property
    def successors(self) -> set[str]:
        """The seats that took over from a signed-in student who had played in this match."""
        left = (who for who in self.departed.values() if who.signed_in and who.has_played)
        return {who.replaced_by for who in left if who.replaced_by}

    def seat_at(self, link: str) -> Seat | None:
        for seat in self.seats.values():
            if seat.link == link:
                return seat
        return None

    def may_play_on(self, client_id: str) -> bool:
        """Whether they have a seat, or gave it up themselves and so may come back."""
        left = self.departed.get(client_id)
        return (
            not (left.removed or left.bot or left.replaced_by) if left else client_id in self.seats
        )

    def name_of(self, client_id: str) -> str | None:
        """None for someone whom the host has removed."""
        if seat := self.seats.get(client_id):
            return seat.name
        left = self.departed.get(client_id)
        return left.name if left and not left.removed else None
