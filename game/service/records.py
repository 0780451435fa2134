"""One room's records, kept decoded between changes.

A change works on these very objects. If it is not stored, whatever it touched is decoded again,
so a refusal, a bug or a full disk leaves nothing to undo.
"""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence

from game.board.model import Board
from game.room import timeline
from game.room.change import Change, WordFile
from game.room.model import Room
from game.rules.setting import Settings
from game.storage import boards, format, migrations
from game.storage.boards import LOG, TURN
from game.storage.store import NEVER, Record, Store, Write
from game.words.entries import Entry
from game.words.lexicon import Lexicon

ABSENT = Record(0, NEVER, b"")
Writes = dict[str, Write | None]


class StaleReadError(Exception):
    """The room has changed in the store since it was read, so the change must start again."""


class RoomRecords:
    def __init__(self, store: Store, code: str) -> None:
        self.code = code
        self.lock = threading.Lock()  # held for the whole of a change, or of a read
        self.users = 0
        self.was_used = True
        self._store = store
        self._seen: dict[str, int] = {}  # the revisions that this change rests on
        self.forget()

    def forget(self) -> None:
        self._stored: dict[str, Record] = {}
        self._room: Room | None = None
        self._boards: dict[str, Board] = {}
        self._words: dict[WordFile, Lexicon] = {}
        # What each record would be if nothing changed. Not always the bytes that are stored: the
        # same values can be other bytes (20 comes back as 20.0), and a turn's record can be empty.
        self._unchanged: dict[str, bytes] = {}

    @property
    def is_empty(self) -> bool:
        return not self._stored.get(self.code, ABSENT).revision

    def begin(self, defaults: Callable[[], Settings]) -> Room | None:
        self._seen = {}
        if self._fetch([self.code]):
            self._room = None
        record = self._stored[self.code]
        if not self._room and record.revision:
            if format.version_of(record.data) < format.VERSION:
                self._migrate(record, defaults())
            self._room = format.decode_room(record.data)
            self._unchanged[self.code] = format.encode_room(self._room)
        return self._room

    def begin_new(self, room: Room) -> None:
        self.forget()
        self._room, self._stored[self.code], self._seen = room, ABSENT, {self.code: 0}

    def boards(self, ids: Sequence[str]) -> list[Board]:
        keys = [f"{self.code}/{each}{part}" for each in ids for part in ("", TURN)]
        for key in self._fetch(keys):
            self._boards.pop(board_id_in(key), None)
        return [self._boards.get(each) or self._decode_board(each) for each in ids]

    def words(self, name: WordFile) -> list[Entry]:
        """Kept during a match, since every answer is judged against its whole list."""
        key = f"{self.code}/{name}"
        if self._fetch([key]) or name not in self._words:
            self._words[name] = Lexicon(format.decode_words(self._stored[key].data))
        return self._words[name]

    def earliest_due(self) -> float:
        """Of the records that this change has read so far."""
        return min([self._stored[key].due for key in self._seen])

    def save(self, change: Change) -> dict[str, float] | None:
        """Store what has changed. Gives each record's deadline, or None if a rival was first."""
        writes = self._writes(change)
        if unseen := writes.keys() - self._seen.keys():
            self._fetch(unseen)
        # Where no other process has the store, what was only read cannot have changed.
        seen = self._seen if self._store.shared else {key: self._seen[key] for key in writes}
        if writes and not self._store.save(seen, writes):
            return None
        for key, write in writes.items():
            self._stored[key] = Record(seen[key] + 1, write.due, write.data) if write else ABSENT
        self._boards |= change.open_boards
        for name in change.new_words:
            self._words.pop(name, None)
        deadlines = {key: self._stored[key].due for key in self._seen}
        self._let_go([key for key in writes if not writes[key]])
        if not change.room.running and f"{self.code}/words" in self._stored:
            self._let_go([f"{self.code}/words"])
            self._words.pop("words", None)
        return deadlines

    def delete(self) -> bool:
        return self._store.delete(self.code, self._seen[self.code])

    def roll_back(self, change: Change) -> None:
        """After a refusal, which has seldom touched anything. Looking is cheaper than decoding."""
        if change.room_is_open and format.encode_room(change.room) != self._unchanged.get(
            self.code
        ):
            self._room = None
        for board in (*change.open_boards.values(), *change.dropped_boards):
            if boards.encode_board(board)[0] != self._unchanged.get(f"{self.code}/{board.id}"):
                self._boards.pop(board.id, None)

    def _fetch(self, keys: Collection[str]) -> Iterable[str]:
        """Bring these records up to date, and give the keys of those that were not."""
        known = self._seen if self._store.shared else self._stored
        doubtful = {key: self._stored.get(key, ABSENT).revision for key in keys if key not in known}
        changed = self._store.load_changed(doubtful) if doubtful else {}
        for key in doubtful:
            self._stored[key] = changed.get(key, self._stored.get(key)) or ABSENT
        for key in keys:
            self._seen[key] = self._stored[key].revision
        return changed

    def _decode_board(self, board_id: str) -> Board:
        key = f"{self.code}/{board_id}"
        self._fetch([key + LOG])
        own, log, turn = (self._stored[key + part] for part in ("", LOG, TURN))
        if not own.revision and self._store.load_changed({self.code: self._seen[self.code]}):
            raise StaleReadError
        board = self._boards[board_id] = boards.decode_board(own.data, log.data, turn.data)
        self._unchanged[key] = format.encode(format.decode_board(own.data))
        self._unchanged[key + TURN] = boards.encode_turn(board)
        return board

    def _writes(self, change: Change) -> Writes:
        writes: Writes = {}
        for board in change.dropped_boards:
            writes |= {f"{self.code}/{board.id}{part}": None for part in ("", LOG, TURN)}
        for name, words in change.new_words.items():
            writes[f"{self.code}/{name}"] = Write(format.encode(words))
        if change.room_is_open:
            due = max(timeline.room_deadline(change), change.now)
            self._write_if_changed(writes, self.code, format.encode_room(change.room), due, change)
        for board in change.open_boards.values():
            self._write_board(writes, change, board)
        return writes

    def _write_board(self, writes: Writes, change: Change, board: Board) -> None:
        key, turn = f"{self.code}/{board.id}", boards.encode_turn(board)
        due = max(timeline.board_deadline(change, board), change.now)
        stored_due = self._stored.get(key, ABSENT).due
        is_silent = not change.room_is_open and not any(each for _, each in change.news)
        if is_silent and stored_due > change.now:
            self._write_if_changed(
                writes, key + TURN, turn, due if due < stored_due else NEVER, change
            )
            return
        own, log = boards.encode_board(board)
        if log:
            writes[key + LOG] = Write(log)
            turn = boards.encode_turn(board)
        if self._stored.get(key + TURN, ABSENT).data:
            writes[key + TURN], self._unchanged[key] = Write(b""), b""
        self._write_if_changed(writes, key, own, due, change)
        self._unchanged[key + TURN] = turn

    def _write_if_changed(
        self, writes: Writes, key: str, data: bytes, due: float, change: Change
    ) -> None:
        """A deadline that has only moved later can wait: waking early is harmless."""
        old_due = self._stored.get(key, ABSENT).due
        if data != self._unchanged.get(key) or due < old_due or old_due <= change.now < due:
            writes[key], self._unchanged[key] = Write(data, due), data

    def _let_go(self, keys: list[str]) -> None:
        for key in keys:
            self._stored.pop(key, None)
            self._unchanged.pop(key, None)
            self._boards.pop(board_id_in(key), None)

    def _migrate(self, record: Record, defaults: Settings) -> None:
        found = self._store.load_changed(dict.fromkeys(self._store.parts(self.code), 0))
        old = {key: each for key, each in found.items() if each} | {self.code: record}
        by_part = {key.partition("/")[2]: each.data for key, each in old.items()}
        parts = migrations.upgrade_room(by_part, defaults)
        format.decode_room(parts[""])  # or a room that is damaged would be overwritten
        keyed = {f"{self.code}/{part}".rstrip("/"): data for part, data in parts.items()}
        writes = {key: Write(data, old.get(key, record).due) for key, data in keyed.items()}
        self._store.save({key: old.get(key, ABSENT).revision for key in writes}, writes)
        raise StaleReadError


def board_id_in(key: str) -> str:
    return key.partition("/")[2].partition(".")[0]
