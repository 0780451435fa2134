"""What a board asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct

from game.learning.attempts import Attempt
from game.payloads import Payload, RoundEndPayload
from game.phrases import Phrase
from game.rules.context import Context
from game.rules.moves import Move, MoveFields
from game.rules.setting import Setting, Settings
from game.rules.sides import Mover, Side
from game.words.entries import Entry


class Opening(NamedTuple):
    about: Phrase  # follows "Round 2: "
    first_side: Side | None = None  # by default, the rotation goes on


class Outcome(Struct):
    """What came of a turn."""

    payloads: list[Payload]
    ending: RoundEndPayload | None = None  # the one of them that ends the round
    next_side: Side | None = None  # by default, the rotation goes on
    # When a round that asked for a word ends: the word, and what each player made of it.
    asked: Entry | None = None
    attempts: dict[str, Attempt] = {}


class Game(ABC):
    """The rules of one game, and the private state of one match of it.

    A subclass is a dataclass of plain values, so that it can be stored, and has a field `key`
    whose default names it. A variant is a subclass of that, with a key of its own. The board runs
    turns, clocks and votes; the game judges moves.
    """

    by_key: ClassVar[dict[str, type["Game"]]] = {}

    key: str
    title: ClassVar[str]
    moves: ClassVar[Mapping[str, type[MoveFields]]]  # by the command's name
    settings: ClassVar[tuple[Setting, ...]] = ()
    stats: ClassVar[tuple[str, ...]] = ()
    fewest_sides: ClassVar[int] = 1
    fewest_people: ClassVar[int] = 0
    admits_latecomers: ClassVar[bool] = True
    # How long the rotation waits for a side that is away. With None, it loses turns on time.
    pass_over_seconds: ClassVar[float | None] = 10
    # Whose turn it is decides the game, so a host who plays may not end an opponent's.
    turn_order_decides: ClassVar[bool] = False
    # Every side is asked for the same words, so nobody who could pass them on may look on.
    has_secret: ClassVar[bool] = False
    has_scoreboard: ClassVar[bool] = True  # after each round

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            Game.by_key[cls.key] = cls

    @classmethod  # noqa: B027 - optional
    def check_settings(cls, settings: Settings, *, class_room: bool) -> None:
        """Refuse, as `invalid`, settings that are each allowed but cannot go together."""

    @classmethod
    @abstractmethod
    def begin(cls, context: Context) -> Self:
        """Set up a match."""

    @classmethod
    @abstractmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        """Put a move in its one standard form, or refuse it as `invalid`."""

    def fit_move(self, move: Move, context: Context) -> Move:
        """The move as this match knows it, where that depends on more than the settings."""
        return move

    def check_move(self, move: Move, context: Context) -> None:  # noqa: B027 - optional
        """Refuse a well-formed move that cannot be played at this point."""

    def choice_of(self, move: Move, context: Context) -> Move:
        """Votes for which this gives the same answer count together."""
        return move

    def tally_key(self, move: Move) -> str:
        """Guessed words are counted together: an outvoted one may be the answer."""
        return move.text if move.kind == "letter" else move.kind

    def count_vote(self, move: Move, voter: str, context: Context) -> int:
        """Take note of a team member's own choice, and give the personal points that it earns."""
        return 0

    def may_move(self, side: Side) -> bool:
        """Whether the rotation stops at this side."""
        return side.is_in

    def turn_factor(self) -> float:
        """How many times the usual time this turn lasts."""
        return 1

    @abstractmethod
    def start_round(self, context: Context) -> Opening: ...

    @abstractmethod
    def play(self, move: Move, mover: Mover, context: Context) -> Outcome: ...

    def time_out(self, side: Side, context: Context) -> Outcome:
        """A side has run out of time."""
        return self.pass_turn(side, context)

    def pass_turn(self, side: Side, context: Context) -> Outcome:
        """A side loses its turn through no fault: the host has ended it, or the side is away."""
        return Outcome([])

    def side_left(self, context: Context) -> Outcome | None:
        """A side has gone in mid-round. With None, the turn moves on only if it was theirs."""
        return None

    @abstractmethod
    def is_over(self, context: Context) -> bool:
        """Asked between rounds."""

    @abstractmethod
    def view(self, context: Context) -> Mapping[str, Any]:
        """The fields of `state.match` that are this game's, as a `TypedDict`. Bots see them too."""

    def merit(self, side: Side) -> tuple[int, ...]:
        """Sides are ranked by this, highest first."""
        return (side.points,)

    def leader_wins(self, side: Side, *, unopposed: bool) -> bool:
        """Whether a side that ranks first has won."""
        return True

    def forget(self, client_id: str) -> None:  # noqa: B027 - optional
        """Keep nothing that this player has typed."""

    def language_tag(self) -> str | None:
        """That of its words, if it is known."""
        return None

    def missed(self) -> list[Entry]:
        """The words that nobody solved."""
        return []
