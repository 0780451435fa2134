"""Exporting a desk, and importing one into another. Importing adds, and never removes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from game.desk import classes, desk_file, lists, roster, sheets
from game.desk.desk_file import ClassLine, Heading, Line, ListLine, ReportLine
from game.desk.desk_store import DeskStore, OpenDesk, list_part
from game.desk.history import ClassHistory
from game.desk.housekeeper import Housekeeper
from game.desk.model import ReportCard, Sheet
from game.phrases import phrase
from game.refusals import RefusalError
from game.storage import format


@dataclass(frozen=True)
class Transfer:
    desk_store: DeskStore
    housekeeper: Housekeeper
    offload: Callable[[Callable[[], Any]], Any]

    def export(self, desk_id: str) -> Iterator[bytes]:
        """With neither the key nor the share links, and with the reports of open rooms."""
        writer = desk_file.Writer()
        for line in self._lines(desk_id):
            if packed := self.offload(partial(writer.write, line)):
                yield packed
        yield writer.close()

    def import_file(self, desk_id: str, file: IO[bytes]) -> dict[str, int]:
        """Rehearsed first, so that a file which is damaged or does not fit changes nothing.

        Should the server die during the real thing, importing the file again completes it.
        """
        rehearsal = self.desk_store.read(desk_id)
        for line in self._read(file):
            _take_in(line, rehearsal)
            rehearsal.drop_writes()
        if (growth := rehearsal.settle()) > 0:
            self.desk_store.require_space(rehearsal, growth)
        changed = Counter[object](
            type(line)
            for line in self._read(file)
            if self.desk_store.edit(desk_id, partial(_take_in, line), within_limits=False)
        )
        kinds = {"lists": ListLine, "classes": ClassLine, "reports": ReportLine}
        return {name: changed[kind] for name, kind in kinds.items()}

    def _read(self, file: IO[bytes]) -> Iterator[Line]:
        lines = desk_file.read(file)
        while line := self.offload(partial(next, lines, None)):
            yield line

    def _lines(self, desk_id: str) -> Iterator[Line]:
        desk = self.desk_store.read(desk_id).desk
        yield Heading(desk_file.VERSION, desk.settings)
        stored = self.desk_store.read_parts(desk_id, [*map(list_part, desk.lists)])
        for (list_id, kept), data in zip(desk.lists.items(), stored, strict=True):
            if data:
                words = format.decode_words(data)
                yield ListLine(list_id, kept.title, kept.language, kept.updated_at, words)
        for class_id, card in desk.classes.items():
            history = ClassHistory(self.desk_store, self.housekeeper, desk_id, class_id)
            yield ClassLine(class_id, card.name, card.roster_only, history.register.students)
            members = roster.current_ids(history.register)
            for match in history.matches(list(history.cards)):
                sheet = sheets.only(sheets.decode_sheet(match.data), members)
                rows = {id_: sheets.decode_row(row) for id_, row in sheet.rows.items()}
                about = match.card
                yield ReportLine(
                    *(match.id, class_id, about.at, about.mode),
                    *(about.list_id, about.title, about.language),
                    sheet=Sheet(sheet.words, rows),
                )


def _take_in(line: Line, opened: OpenDesk) -> bool:
    """Whether the line brought anything new."""
    if isinstance(line, ListLine):
        return _take_in_list(line, opened)
    if isinstance(line, ClassLine):
        return _take_in_class(line, opened)
    if isinstance(line, ReportLine):
        return _take_in_report(line, opened)
    opened.desk.settings = opened.desk.settings or line.settings
    return False


def _take_in_list(line: ListLine, opened: OpenDesk) -> bool:
    words, kept = line.packed, opened.desk.lists.get(line.id)
    if kept is None:
        kept = lists.card(opened, lists.add(opened, line.title, line.language, words, line.id))
    elif line.updated_at <= (kept.imported_edit or -1):
        return False
    elif kept.imported_revision == kept.revision:
        lists.replace(opened, line.id, line.title, line.language, words)
    else:
        # Edited here, so it stays as it is, and the file's goes beside it.
        kept.imported_edit = line.updated_at
        is_new = not lists.twin(opened, line.title, words)
        if is_new:
            lists.add(opened, line.title, line.language, words)
        return is_new
    kept.imported_edit, kept.imported_revision = line.updated_at, kept.revision
    return True


def _take_in_class(line: ClassLine, opened: OpenDesk) -> bool:
    if any(erasure.class_id == line.id for erasure in opened.desk.erasures):
        raise RefusalError("conflict", phrase("A deletion is under way. Try again shortly."))
    is_new = line.id not in opened.desk.classes
    if is_new:
        classes.add(opened, line.name, roster_only=line.roster_only, class_id=line.id)
    register = classes.use(opened, line.id)
    before = len(register.students)
    roster.take_in(register, line.students)
    return is_new or len(register.students) > before


def _take_in_report(line: ReportLine, opened: OpenDesk) -> bool:
    register = opened.register(line.class_id)
    attempts = sum(len(row.tries) for row in line.sheet.rows.values())
    if line.id not in register.reports:
        classes.require_space_for_report(register)
    elif attempts <= register.reports[line.id].attempts:
        return False  # it has more only if it was still open when it last came
    card = ReportCard(line.at, line.mode, line.list_id, line.title, line.language, attempts)
    sheet = sheets.with_rows_encoded(line.sheet)
    return classes.file_report(opened, line.class_id, line.id, card, sheet)
