"""Gathering a class's matches: those that the desk has, and those that are still in rooms."""

from collections.abc import Iterator
from typing import Any

from game.desk import roster, sheets
from game.desk.desk_store import DeskStore, sheet_part
from game.desk.housekeeper import Housekeeper
from game.desk.model import Desk, ReportCard
from game.desk.progress import History, PlayedMatch, list_key
from game.storage import format

LATEST = "latest"  # stands for the key of the list that was played last


class ClassHistory:
    def __init__(
        self, desk_store: DeskStore, housekeeper: Housekeeper, desk_id: str, class_id: str
    ) -> None:
        self._desk_store, self._desk_id, self._class_id = desk_store, desk_id, class_id
        # Rooms first: a report that leaves its room meanwhile is then found on the desk.
        in_rooms = [
            (room.report.id, *sheets.pack(room.report), room.phase not in ("lobby", "results"))
            for room in housekeeper.open_rooms(desk_store.read(desk_id), class_id)
            if room.report
        ]
        opened = desk_store.read(desk_id)
        self._desk: Desk = opened.desk
        self.register = opened.register(class_id)
        members = roster.current_ids(self.register)
        self._in_rooms = {
            report_id: PlayedMatch(
                report_id, card, format.encode(sheets.only(sheet, members)), is_open
            )
            for report_id, card, sheet, is_open in in_rooms
            if members.keys() & sheet.rows.keys()
        }
        cards = self.register.reports | {id_: match.card for id_, match in self._in_rooms.items()}
        self.cards = dict(sorted(cards.items(), key=lambda item: item[1].at))

    def load(self, list_wanted: str | None = None, match_wanted: str | None = None) -> History:
        if list_wanted == LATEST:
            list_wanted = next((row["key"] for row in self.lists_played()), None)
        wanted = [
            report_id
            for report_id, card in self.cards.items()
            if list_wanted in (None, list_key(card)) and match_wanted in (None, report_id)
        ]
        return History(roster.in_order(self.register), list(self.matches(wanted)))

    def matches(self, report_ids: list[str]) -> Iterator[PlayedMatch]:
        parts = [sheet_part(self._class_id, report_id) for report_id in report_ids]
        stored = self._desk_store.read_parts(self._desk_id, parts)
        for report_id, data in zip(report_ids, stored, strict=True):
            if report_id in self._in_rooms:
                yield self._in_rooms[report_id]
            elif data:
                yield PlayedMatch(report_id, self.cards[report_id], data, is_open=False)

    def lists_played(self) -> list[dict[str, Any]]:
        """The latest first."""
        played: dict[str, list[ReportCard]] = {}
        for card in reversed(self.cards.values()):
            if card.attempts:
                played.setdefault(list_key(card), []).append(card)
        return [self._list_row(key, cards) for key, cards in played.items()]

    def _list_row(self, key: str, cards: list[ReportCard]) -> dict[str, Any]:
        kept = self._desk.lists.get(key)
        return {
            "key": key,
            "list_id": key if kept else None,
            "title": (kept or cards[0]).title,
            "language": (kept or cards[0]).language,
            "matches": len(cards),
            "at": cards[0].at,
        }
