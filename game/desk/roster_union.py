"""Two copies of a class's roster as one, with the merges, renames and deletions of both."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.desk.model import MOST_DELETED_IDS, Register, SignIn, Student
from game.room.names import exact

_Copy = tuple[str, Student]  # one desk's record of a student, under its id there


def take_in(register: Register, students: Mapping[str, Student], deleted: Iterable[str]) -> None:
    """Only the ids that were deleted go: whoever was merged with one elsewhere stays."""
    gone = dict.fromkeys([*register.deleted_ids, *deleted])
    register.deleted_ids = [*gone][-MOST_DELETED_IDS:]
    # Whoever has joined here but is not yet enrolled would otherwise be enrolled a second time.
    coming = {exact(each.name) for each in students.values()}
    joined = [id_ for id_, each in register.newcomers.items() if exact(each.name) in coming]
    register.students |= {id_: register.newcomers.pop(id_) for id_ in joined}
    copies = [*register.students.items(), *students.items()]
    by_id = [_as_one(group, gone) for group in _sharing_an_id(copies)]
    # Two desks that each enrolled a child gave them two ids.
    by_name: dict[str, list[_Copy]] = {}
    for student_id, student in filter(None, by_id):
        by_name.setdefault(exact(student.name), []).append((student_id, student))
    register.students = dict(filter(None, (_as_one(group, gone) for group in by_name.values())))


def support_recency(student: Student) -> tuple[float, str]:
    return student.support_set_at, repr(student.support)


def _sharing_an_id(copies: list[_Copy]) -> list[list[_Copy]]:
    """Groups of copies, each in the order given."""
    group_of: dict[str, frozenset[int]] = {}
    for position, copy in enumerate(copies):
        group = frozenset({position}).union(*(group_of.get(id_, ()) for id_ in _ids([copy])))
        group_of |= dict.fromkeys(_ids(copies[at] for at in group), group)
    return [[copies[at] for at in sorted(group)] for group in dict.fromkeys(group_of.values())]


def _as_one(copies: list[_Copy], gone: Mapping[str, None]) -> _Copy | None:
    """Under the id and the name of the copy that was renamed or merged last."""
    if not (ids := sorted(_ids(copies) - gone.keys())):
        return None
    student_id, latest = max(copies, key=_recency)
    former = {name for _, each in copies for name in each.merged_names}
    stayed = {id_ for _, each in copies for id_ in each.merged_ids} | {student_id}
    former |= {each.name for id_, each in copies if id_ not in stayed and id_ not in gone}
    student_id = student_id if student_id in ids else ids[0]
    sign_ins = [each.sign_in for _, each in copies if each.sign_in]
    supported = max((each for _, each in copies), key=support_recency)
    return student_id, replace(
        latest,
        support=supported.support,
        support_set_at=supported.support_set_at,
        merged_ids=[id_ for id_ in ids if id_ != student_id],
        merged_names=sorted(former - {latest.name}),
        sign_in=max(sign_ins, key=_freshness, default=None),
    )


def _ids(copies: Iterable[_Copy]) -> set[str]:
    return {id_ for own, student in copies for id_ in (own, *student.merged_ids)}


def _recency(copy: _Copy) -> tuple[float, int, str]:
    """Format 2 noted no times, but whoever stayed in a merge has more ids."""
    student_id, student = copy
    return student.changed_at, len(student.merged_ids), student_id


def _freshness(sign_in: SignIn) -> tuple[bool, float]:
    """A PIN that was only looked up must not replace one in use, and free the name for anyone."""
    return sign_in.given_out, sign_in.made_at
