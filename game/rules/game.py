"""What a room asks of a game."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

from game.payloads import Payload
from game.rules.moves import Move
from game.rules.setting import Setting, Settings
from game.rules.table import Mover, Side, Table
from game.words.entries import Entry


class Game(ABC):
    """The rules of one game, and the private state of one match of it.

    A subclass is a dataclass of plain values, so that it can be stored, and has a field `key`
    whose default names it. The room runs seats, turns, clocks and votes; the game judges moves.
    """

    key: str
    title: ClassVar[str]
    settings: ClassVar[tuple[Setting, ...]] = ()
    stats: ClassVar[tuple[str, ...]] = ()
    fewest_sides: ClassVar[int] = 1
    admits_latecomers: ClassVar[bool] = True
    # How long the rotation waits for a side that is away. With None, it loses turns on time.
    pass_over_seconds: ClassVar[float | None] = 10

    @classmethod
    @abstractmethod
    def begin(cls, table: Table) -> Self:
        """Set up a match."""

    @classmethod
    @abstractmethod
    def read_move(cls, move: Move, settings: Settings) -> Move:
        """Put a move in its one standard form, or refuse it as `invalid`."""

    def check_move(self, move: Move, table: Table) -> None:  # noqa: B027 - optional
        """Refuse a well-formed move that cannot be played at this point."""

    def choice_of(self, move: Move, table: Table) -> Move:
        """Votes for which this gives the same answer count together."""
        return move

    @abstractmethod
    def start_round(self, table: Table) -> str:
        """Set up a round, and return a sentence about it."""

    @abstractmethod
    def play(self, move: Move, mover: Mover, table: Table) -> list[Payload]:
        """Make a move. A `RoundEndPayload` among the payloads ends the round."""

    def time_out(self, side: Side, table: Table) -> list[Payload]:
        """Whatever follows from running out of time, besides losing the turn."""
        return []

    def reward_vote(self, move: Move, voter: str, table: Table) -> int:
        """The personal points that a team member's own choice earns."""
        return 0

    @abstractmethod
    def is_over(self, table: Table) -> bool:
        """Asked between rounds."""

    @abstractmethod
    def view(self, table: Table) -> dict[str, Any]:
        """The fields of `state.match` that are this game's. Everyone sees them, bots too."""

    def merit(self, side: Side) -> tuple[int, ...]:
        """Sides are ranked by this, highest first."""
        return (side.points,)

    def leader_wins(self, side: Side, *, unopposed: bool) -> bool:
        """Whether a side that ranks first has won."""
        return True

    def missed(self) -> list[Entry]:
        """The words worth playing again."""
        return []
