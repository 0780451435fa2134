"""What a room asks of a way of playing. Each job has a class: play, commands, display, report."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from game.board import clock
from game.board.model import Board
from game.learning.attempts import Attempt
from game.learning.marking import Marking
from game.learning.report import Sitting
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.change import Change
from game.room.model import Ending, Results, Room
from game.room.people import Seat, Viewer
from game.room.traits import StoredMode
from game.words.entries import Entry


class ModeCommand(NamedTuple):
    run: Callable[[Change, Seat, Any], dict[str, Any] | None]  # takes its fields, gives its reply
    sender: Literal["host", "player", "host in a class", "player in a pause"]
    outlasts_match: bool = False  # it can be sent until the room's next match begins


class Display(ABC):
    """Who sees what."""

    @abstractmethod
    def fields(self, change: Change, viewer: Viewer, *, exact: bool) -> Mapping[str, object]:
        """Those of the state that are the mode's, in play and in the results, as a `TypedDict`.

        Unless `exact`, what it says of other boards may be a second old.
        """

    def standings(self, change: Change) -> Sequence[tuple[list[str], Mapping[str, object]]]:
        """Links, and the `standings` event for them. See `Change.post_standings`."""
        return []

    def require_may_watch(self, change: Change, viewer: Viewer, board_id: str) -> None:
        raise RefusalError("wrong_phase", phrase("There is no table to watch."))


class Reporter(ABC):
    """Who made what of which word."""

    @abstractmethod
    def words(self, change: Change) -> list[Entry]: ...

    @abstractmethod
    def sittings(self, change: Change) -> list[Sitting]:
        """With bots among them. The room fills in who they are."""

    @abstractmethod
    def review(self, change: Change, seat: Seat) -> list[Attempt]:
        """What a player may look back on."""

    @abstractmethod
    def forget(self, change: Change, client_id: str) -> None:
        """Keep nothing about someone who has gone."""

    def marking(self, change: Change) -> Marking | None:
        """With one, students are told nothing of their attempts until it is released."""
        return None


class Mode(StoredMode, ABC):
    """Deals players onto boards, hears when one ends, and ranks."""

    display: ClassVar[Display]
    reporter: ClassVar[Reporter]

    @classmethod
    def of(cls, change: Change) -> Self:
        """That of the match that is on, or else of the last one."""
        return cast(Self, change.match.mode)

    @classmethod
    @abstractmethod
    def sides_needed(cls, room: Room, seats: list[Seat]) -> int:
        """How many more than these a match needs."""

    @classmethod
    def fallbacks(cls, change: Change) -> dict[str, int]:
        """How many of the list's words would be asked by each kind but the one that is chosen."""
        return {}

    @classmethod
    def require_playable(cls, change: Change) -> None:
        """Refuse to start on a list that the room's settings cannot ask."""

    @abstractmethod
    def begin(self, change: Change, seats: list[Seat]) -> None: ...

    @abstractmethod
    def commands(self) -> Mapping[str, ModeCommand]:
        """All but the game's moves, by name."""

    @abstractmethod
    def settle_board(self, change: Change, board: Board) -> bool:
        """Run after every change to a board, and alters only that. Is the room concerned too?"""

    @abstractmethod
    def settle(self, change: Change) -> None:
        """Run after every change that concerns the room, and at each of `deadlines`."""

    @abstractmethod
    def withdraw(self, change: Change, seat: Seat) -> None:
        """A seat is about to be given up. What its player has done stays in the report."""

    @abstractmethod
    def results(self, change: Change, ending: Ending) -> Results: ...

    def mover(self, change: Change, seat: Seat, board: Board) -> str:
        """The member of a side whose move it is, when this seat sends one."""
        return seat.id

    def abandon(self, change: Change) -> None:
        """The room is being reset or closed, so the match ends without a result."""

    def take_corrections(self, change: Change, items: set[str]) -> None:
        """These words of the match have just been edited in their list."""

    def deadlines(self, change: Change) -> list[float | None]:
        return []

    def wake_board(self, change: Change, board: Board) -> None:
        change.announce(clock.wake(board, change.context(board)), board)

    def restart_clocks(self, change: Change) -> None:
        """The server was stopped or asleep, or its clock was changed. That costs nobody time."""
        for board in change.boards():
            board.restart_clock(change.now)


def chosen(room: Room) -> type[Mode]:
    """That of the next match, or of the one that is on."""
    return cast(type[Mode], room.mode)


def running(room: Room) -> Mode | None:
    return cast(Mode | None, room.running)


def require_running(room: Room) -> Mode:
    return cast(Mode, room.require_running())
