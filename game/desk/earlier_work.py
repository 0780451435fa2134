"""Carrying a rename in a room back to what that seat did in the room's earlier matches."""

from collections.abc import Collection
from contextlib import suppress

from game.desk import filing, roster, sittings
from game.desk.desk_store import OpenDesk
from game.desk.model import NO_CLASS, later
from game.learning.marks import late_id
from game.learning.report import Sitting
from game.refusals import RefusalError
from game.room.admissions import Identity, Seated


def rename(opened: OpenDesk, seated: Seated, name: str, match_ids: Collection[str]) -> None:
    """A report with no class goes by names."""
    for match_id in opened.index(NO_CLASS).reports.keys() & set(match_ids):
        if kept := filing.load(opened, NO_CLASS, match_id):
            for sitting in kept.report.sittings:
                if sitting.client_id == seated.client_id and _is_same_person(sitting, seated):
                    sitting.name, kept.revised_at = name, later(kept.revised_at, opened.now)
            filing.save(opened, NO_CLASS, kept)


def move(
    opened: OpenDesk, class_id: str, seated: Seated, member: Identity, match_ids: Collection[str]
) -> None:
    """Only what is still filed under the student whom the seat was taken for."""
    register, student_id = opened.register(class_id), member.student_id
    members = roster.current_ids(register)
    was = members.get(seated.student_id or "")
    if not (was and student_id) or was == student_id:
        return
    late_ids = {late_id(each, seated.client_id) for each in match_ids}
    for report_id, card in [*opened.index(class_id).reports.items()]:
        is_of_room = report_id in match_ids
        own_ids = late_ids | {seated.client_id} if is_of_room else late_ids
        kept = (is_of_room or card.mode == "test") and filing.load(opened, class_id, report_id)
        for filed in sittings.filed_in(kept, members) if kept else ():
            sitting = filed.sitting
            is_own = sitting.client_id in own_ids and _is_same_person(sitting, seated)
            if is_own and filed.student_id == was:
                with suppress(RefusalError):  # the class may have no room for a newcomer
                    if student_id in register.newcomers:
                        roster.add(register, member.name, student_id)
                    sittings.move(opened, class_id, report_id, sitting.client_id, student_id)


def _is_same_person(sitting: Sitting, seated: Seated) -> bool:
    """A name alone may have taken up a seat that somebody else had left."""
    return seated.signed_in or sitting.device == seated.device
