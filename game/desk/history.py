"""Reading a class's reports: which of them are wanted, and what they add up to."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from game.desk import digests, filing, kept_reports, roster
from game.desk.desk_store import DeskStore, OpenDesk, digest_part, list_part, report_part
from game.desk.model import WORDS_IN_A_GROUP, Digest, KeptReport, ReportCard, Student
from game.learning import marks
from game.learning.attempts import History
from game.learning.report import Sitting
from game.storage import format
from game.words.entries import Entry

LATEST = "latest"  # stands for the key of the list that was played last

Cards = dict[str, ReportCard]
Sittings = list[tuple[KeptReport, Sitting]]
Offload = Callable[[Callable[[], Any]], Any]


class Totals(NamedTuple):
    """Some of a class's matches, added up."""

    students: dict[str, Student]
    cards: Cards  # oldest first
    digests: list[Digest]
    entries: dict[str, Entry]  # by item, as they are spelled now
    units: list[str]  # of these matches, whichever one was chosen


def list_key(card: ReportCard) -> str:
    """Lists that were never kept are told apart by their titles."""
    return card.list_id or f"title:{card.title or ''}"


def history_in(sittings: Sittings, items: set[str]) -> History:
    """A word that was met only as a puzzle, or on a shared board, has only been shown."""
    found = History()
    for kept, sitting in sittings:
        history = kept_reports.history_of(kept, sitting)
        history = marks.as_told(history, sitting, kept.report.marking)
        terms = kept.report.terms
        found.bests[terms] = max(sitting.points, found.bests.get(terms, 0))
        attempts = [each for each in history.attempts if each.item in items]
        found.attempts += [each for each in attempts if each.counts]
        shown = [(each.item, each.at) for each in attempts if not each.counts]
        for item, at in (*history.shown.items(), *shown):
            if item in items:
                found.shown[item] = max(at, found.shown.get(item, 0))
    return found


def add_up_ahead(desk_store: DeskStore, desk_id: str, class_id: str, offload: Offload) -> None:
    """Make the digests that a class lacks, so that the next look at it need not."""
    opened = desk_store.read(desk_id)
    if class_id in opened.desk.classes:
        history = ClassHistory(desk_store, opened, class_id)
        history.totals(history.cards, None, offload)


class ClassHistory:
    def __init__(self, desk_store: DeskStore, opened: OpenDesk, class_id: str) -> None:
        self._desk_store, self._opened, self._class_id = desk_store, opened, class_id
        self.register, self._index = opened.register(class_id), opened.index(class_id)
        self.members = roster.current_ids(self.register)
        in_order = sorted(self._index.reports.items(), key=lambda item: (item[1].at, item[0]))
        self.cards: Cards = dict(in_order)

    def reports(self, report_ids: Collection[str]) -> Iterator[KeptReport]:
        return filter(None, map(kept_reports.decode, self._stored(report_ids)))

    def sittings_with(self, items: set[str], *, but_for: str) -> dict[str, Sittings]:
        """Those that count and may have these items, under every id that their student has had."""
        groups, found = filing.groups_of(self._index, items), defaultdict[str, Sittings](list)
        report_ids = [id_ for id_, card in self.cards.items() if not groups.isdisjoint(card.groups)]
        for kept in self.reports([each for each in report_ids if each != but_for]):
            for student_id, sitting in kept_reports.counted(kept, self.members):
                found[student_id].append((kept, sitting))
        return {known_as: found[student_id] for known_as, student_id in self.members.items()}

    def chosen(self, list_wanted: str | None, match_wanted: str | None) -> Cards:
        if list_wanted == LATEST:
            list_wanted = next((row["key"] for row in self.lists_played()), None)
        return {
            report_id: card
            for report_id, card in self.cards.items()
            if list_wanted in (None, list_key(card)) and match_wanted in (None, report_id)
        }

    def totals(self, cards: Cards, unit: str | None, offload: Offload) -> Totals:
        by_group = _by_group(cards)
        found = self._digests(by_group, offload)
        words = [word for digest in found for word in digest.words.values()]
        entries = self.spelled_now([(word.list_id, word.entry) for word in words])
        units = [*dict.fromkeys(entry.unit for entry in entries.values() if entry.unit)]
        if unit is not None:
            entries = {item: entry for item, entry in entries.items() if entry.unit == unit}
            groups = {item: group for item, group in self._groups(by_group) if item in entries}
            in_unit = {group: Digest() for group in sorted(set(groups.values()))}
            self._add_up(by_group, groups, in_unit, offload)
            found = [*in_unit.values()]
        return Totals(roster.in_order(self.register), cards, found, entries, units)

    def spelled_now(self, played: list[tuple[str | None, Entry]]) -> dict[str, Entry]:
        """Entries by item, given with their lists' ids. A list on the desk has the last word."""
        list_ids = [*self._opened.desk.lists.keys() & {list_id for list_id, _ in played}]
        stored = self._desk_store.read_parts(self._opened.id, [*map(list_part, list_ids)])
        now: dict[str | None, dict[str, Entry]] = {
            list_id: {entry.item: entry for entry in format.decode_words(data)}
            for list_id, data in zip(list_ids, stored, strict=True)
            if data
        }
        return {
            (item := entry.item): now[list_id].get(item, entry) if list_id in now else entry
            for list_id, entry in played
        }

    def lists_played(self) -> list[dict[str, Any]]:
        """The latest first."""
        played: dict[str, list[ReportCard]] = {}
        for card in reversed(self.cards.values()):
            if card.attempts:
                played.setdefault(list_key(card), []).append(card)
        return [self._list_row(key, cards) for key, cards in played.items()]

    def _list_row(self, key: str, cards: list[ReportCard]) -> dict[str, Any]:
        kept = self._opened.desk.lists.get(key)
        return {
            "key": key,
            "list_id": key if kept else None,
            "title": (kept or cards[0]).title,
            "language": (kept or cards[0]).language,
            "matches": len(cards),
            "at": cards[0].at,
        }

    def _digests(self, by_group: Mapping[int, Cards], offload: Offload) -> list[Digest]:
        """Those that are stored and still right, and the others brought up to date."""
        mark, found, fresh = digests.roster_mark(self.register), {}, {}
        parts = [digest_part(self._class_id, group) for group in by_group]
        stored = self._desk_store.read_parts(self._opened.id, parts)
        for (group, cards), data in zip(by_group.items(), stored, strict=True):
            source = digests.source_of(cards.items(), mark)
            digest = found[group] = digests.decode(data)
            if digest.source != source:
                digest.source, fresh[group] = source, digest
        if fresh:
            self._add_up(by_group, dict(self._groups(fresh)), fresh, offload)
            whole = _by_group(self.cards)
            worth_keeping = [group for group in fresh if by_group[group] == whole[group]]
            for batch in self._desk_store.in_pieces(worth_keeping):
                keep = partial(self._keep, {group: fresh[group] for group in batch})
                self._desk_store.edit(self._opened.id, keep, within_limits=False)
        return [*found.values()]

    def _groups(self, wanted: Collection[int]) -> Iterator[tuple[str, int]]:
        for group in wanted:
            items = self._index.items[group * WORDS_IN_A_GROUP : (group + 1) * WORDS_IN_A_GROUP]
            yield from ((item, group) for item in items)

    def _add_up(
        self,
        by_group: Mapping[int, Cards],
        groups: Mapping[str, int],
        outdated: dict[int, Digest],
        offload: Offload,
    ) -> None:
        needed = {report_id for group in outdated for report_id in by_group[group]}
        cards = {id_: card for id_, card in self.cards.items() if id_ in needed}
        reports = list(zip(cards.values(), self._stored(cards), strict=True))
        offload(partial(digests.add_up, reports, self.members, groups, outdated))

    def _keep(self, fresh: Mapping[int, Digest], opened: OpenDesk) -> None:
        """Unless the class has changed meanwhile: a digest might then hold what was deleted."""
        if self._class_id in opened.desk.classes:
            by_group = _by_group(opened.index(self._class_id).reports)
            mark = digests.roster_mark(opened.register(self._class_id))
            for group, digest in fresh.items():
                if digest.source == digests.source_of(by_group.get(group, {}).items(), mark):
                    opened.write(digest_part(self._class_id, group), format.encode(digest))

    def _stored(self, report_ids: Collection[str]) -> Iterator[bytes | None]:
        parts = [report_part(self._class_id, report_id) for report_id in report_ids]
        return self._desk_store.read_parts(self._opened.id, parts)


def _by_group(cards: Cards) -> dict[int, Cards]:
    by_group: dict[int, Cards] = defaultdict(dict)
    for report_id, card in cards.items():
        for group in card.groups if digests.has_a_part(card) else ():
            by_group[group][report_id] = card
    return dict(sorted(by_group.items()))
