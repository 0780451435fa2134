"""One attempt to change a room. Nothing in it takes effect until it has been stored.

A move opens only its own board, which is why it costs the same among 200 as among 4. Anything else
opens the room, and with it every board: so does news for the whole room, and so does a move whose
mode says that the room is concerned. Whatever is open is saved if it has changed.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, Protocol

from game.board.model import Board
from game.payloads import Payload
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import dealing
from game.room.desks import Desks
from game.room.model import ListLabel, Match, Room
from game.room.people import Seat, Viewer, Watcher
from game.rules.context import Context, WordSource
from game.rules.game import Game
from game.rules.setting import WORDLIST
from game.rules.sides import Side
from game.words.catalog import CUSTOM, WordList
from game.words.dictionary import Dictionary
from game.words.entries import Entry
from game.words.lexicon import Lexicon
from game.words.units import in_units

# The room's own list, and the words that the match has drawn for its boards to share.
WordFile = Literal["words", "deck"]
STANDINGS_SECONDS = 1


@dataclass(frozen=True)
class SharedWords:
    """The words that every room can use."""

    lists: Mapping[str, WordList]
    dictionary: Dictionary
    _lexicons: dict[str, Lexicon] = field(default_factory=dict)

    def lexicon(self, list_id: str, units: Sequence[str]) -> Lexicon:
        # Another process of the cluster may have been started with other lists.
        found = self.lists.get(list_id) or self.lists[str(WORDLIST.default)]
        if units:
            return Lexicon(in_units(found.entries, units))
        if found.id not in self._lexicons:
            self._lexicons[found.id] = Lexicon(in_units(found.entries, ()))
        return self._lexicons[found.id]


@dataclass(frozen=True)
class Facilities:
    """What the server lends to every room."""

    words: SharedWords
    desks: Desks
    offload: Callable[[Callable[[], Any]], Any]  # waits for a job, while other rooms play on
    in_background: Callable[[Callable[[], object]], None]
    seed: int | None = None


class RoomParts(Protocol):
    """A room's other records, each fetched when it is first asked for."""

    def boards(self, ids: Sequence[str]) -> list[Board]: ...

    def words(self, name: WordFile) -> list[Entry]: ...


@dataclass(slots=True)
class Change:
    room: Room
    parts: RoomParts
    facilities: Facilities
    now: float
    chance: Random
    rng: Random = field(init=False)  # for what the room itself leaves to chance
    room_is_open: bool = False
    open_boards: dict[str, Board] = field(default_factory=dict)
    dropped_boards: list[Board] = field(default_factory=list)
    new_words: dict[WordFile, list[Entry]] = field(default_factory=dict)
    # In order: a board's id, or None for the room, and a payload, or None for a silent change.
    news: list[tuple[str | None, Payload | None]] = field(default_factory=list)
    urgent: bool = False  # even a large room is told at once
    has_recovered: bool = False
    has_erased: bool = False  # a name, which must leave the store's files too
    _contexts: dict[str, Context] = field(default_factory=dict)  # by board

    def __post_init__(self) -> None:
        self.rng = self.luck(self.room.boards_made)

    @property
    def match(self) -> Match:
        if not self.room.match:
            raise RefusalError("wrong_phase", phrase("No match has been played in this room yet."))
        return self.room.match

    def luck(self, of: object) -> Random:
        """With a seed, luck depends on nothing but how far play has got."""
        seed = self.facilities.seed
        return self.chance if seed is None else Random(f"{seed}/{of}")

    def board(self, board_id: str) -> Board:
        if board_id not in self.open_boards:
            (self.open_boards[board_id],) = self.parts.boards([board_id])
        return self.open_boards[board_id]

    def boards(self) -> list[Board]:
        ids = self.room.match.boards if self.room.match else []
        if closed := [each for each in ids if each not in self.open_boards]:
            self.open_boards.update(zip(closed, self.parts.boards(closed), strict=True))
        return [self.open_boards[each] for each in ids]

    def own_board(self, seat: Seat) -> Board | None:
        """Where a seat's moves go."""
        board_id = self.room.running and (self.match.shared_board or seat.board)
        return self.board(board_id) if board_id else None

    def shown_board(self, viewer: Viewer) -> Board | None:
        """The viewer's `state.match`. Once a match is over, this is still where their log is."""
        board_id = self.room.match and self.room.match.shown_to(viewer)
        return self.board(board_id) if board_id else None

    def require_own_board(self, seat: Seat) -> Board:
        self.room.require_running()
        if board := self.own_board(seat):
            return board
        raise RefusalError("not_your_turn", phrase("You have no board to play on just now."))

    def add_board(
        self, game: Game, sides: list[Side], turn_seconds: float | None, break_seconds: float | None
    ) -> Board:
        room = self.room
        room.boards_made += 1
        name, cursor = f"b{room.boards_made}", len(sides) - 1
        board = Board(
            name, game, sides, cursor, self.now, turn_seconds, break_seconds, room.turns_made
        )
        self.match.boards.append(board.id)
        self.open_boards[board.id] = board
        return board

    def drop_board(self, board: Board) -> None:
        room = self.room
        self.match.boards.remove(board.id)
        self.dropped_boards.append(self.open_boards.pop(board.id))
        room.turns_made = max(room.turns_made, board.turns_made)
        room.active_at = max(room.active_at, board.active_at)
        room.journal.forgotten = max(room.journal.forgotten, board.journal.version)
        viewers: list[Seat | Watcher] = [*room.seats.values(), *room.watchers.values()]
        for viewer in viewers:
            if viewer.watching == board.id:
                viewer.watching = None
            if isinstance(viewer, Seat) and viewer.board == board.id:
                viewer.board = None

    def words(self, name: WordFile) -> list[Entry]:
        if name in self.new_words:
            return self.new_words[name]
        return self.parts.words(name)

    def listed(self) -> Sequence[Entry]:
        """The whole of the room's list."""
        list_id = self.room.settings[WORDLIST.name]
        if list_id == CUSTOM:
            return self.words("words")
        return self.facilities.words.lexicon(list_id, self.room.units.get(list_id, ()))

    def list_label(self) -> ListLabel:
        list_id, own = self.room.settings[WORDLIST.name], self.room.own_list
        if list_id == CUSTOM and own:
            return own
        shared = self.facilities.words.lists.get(list_id)
        return ListLabel(len(self.listed()), shared.title, shared.id) if shared else ListLabel(0)

    def from_list(self) -> dealing.FromList:
        return dealing.FromList(self.room, self.listed, self.rng)

    def people(self) -> Mapping[str, Seat]:
        """Everyone who may be at a board."""
        stand_ins, seats = self.match.stand_ins, self.room.seats
        return ChainMap(seats, stand_ins) if stand_ins else seats

    def context(self, board: Board) -> Context:
        rng = self.luck(f"{board.id}/{board.turns_made}")
        if board.id not in self._contexts:
            self._contexts[board.id] = self.context_for(board.sides, rng)
        context = self._contexts[board.id]
        context.rng = rng
        return context

    def context_for(self, sides: list[Side], rng: Random) -> Context:
        room, match, facilities = self.room, self.match, self.facilities
        words: WordSource = dealing.FromDeck(self.listed, lambda: self.words("deck"))
        return Context(
            match.settings,
            sides,
            self.people(),
            room.class_room,
            facilities.words.dictionary,
            self.from_list() if match.shared_board else words,
            rng,
            self.now,
            facilities.in_background,
        )

    def newest_version(self) -> int:
        """A change to the room is seen at every board, so it must count on from them all."""
        boards = self.boards() if self.room_is_open else self.open_boards.values()
        journals = [self.room.journal, *(each.journal for each in (*boards, *self.dropped_boards))]
        return max(journal.version for journal in journals)

    def name_of(self, client_id: str) -> str | None:
        room = self.room
        stand_in = room.match.stand_ins.get(client_id) if room.match else None
        return stand_in.name if stand_in else room.name_of(client_id)

    def announce(self, payloads: Iterable[Payload], board: Board | None = None) -> None:
        """Tell the whole room, or else those who see one board."""
        for payload in payloads:
            self._add_news(board, payload)

    def tell(self, payload: Payload) -> None:
        self._add_news(None, payload)

    def refresh(self, board: Board | None = None) -> None:
        """The state has changed in a way that no payload tells of."""
        self._add_news(board, None)

    def has_told(self, *types: str) -> bool:
        return any(payload and payload.type in types for _, payload in self.news)

    def post_standings(self) -> None:
        """Have the mode's standings sent to the whole room, which happens once a second at most."""
        match = self.match
        if match.standings_at is None:
            match.standings_at = min(match.last_standings, self.now) + STANDINGS_SECONDS

    def _add_news(self, board: Board | None, payload: Payload | None) -> None:
        self.news.append((board.id if board else None, payload))
        self.room_is_open |= board is None
