"""Who is in a class: finding, adding, renaming, merging and deleting students."""

from collections.abc import Iterable

from game.desk import sign_ins
from game.desk.model import (
    MOST_DELETED_IDS,
    MOST_STUDENTS,
    Register,
    Student,
    later,
    new_id,
    not_found,
    over_limit,
)
from game.desk.roster_union import support_recency
from game.learning.report import Report
from game.learning.support import Support
from game.phrases import phrase
from game.refusals import RefusalError, invalid
from game.room import names

MOST_NEWCOMERS = 500


def everyone(register: Register) -> dict[str, Student]:
    """With those who have joined a room, but are not on the roster until they have played."""
    return register.students | register.newcomers


def student(register: Register, student_id: str) -> Student:
    if student_id not in register.students:
        raise not_found(phrase("That student is not in this class."))
    return register.students[student_id]


def holder(register: Register, name: str) -> str | None:
    """Whoever has exactly this name."""
    wanted, known = names.exact(name), everyone(register).items()
    return next((id_ for id_, who in known if names.exact(who.name) == wanted), None)


def meant_by(register: Register, name: str, beside: Iterable[str] = ()) -> list[str]:
    """Whom a name may mean. One that a student had before a merge counts as theirs.

    `beside` are the names in the same room: if Li Na is there, Lina is somebody else.
    """
    if student_id := holder(register, name):
        return [student_id]
    known = {id_: (who.name, *who.merged_names) for id_, who in everyone(register).items()}
    present = set(map(names.exact, beside))
    meant = names.meant_by(name, known)
    return [id_ for id_ in meant if names.exact(known[id_][0]) not in present]


def fits(who: Student, name: str) -> bool:
    """Whether this name will do beside their PIN."""
    is_former = who.sign_in is not None and names.was_called(who.sign_in.former_names, name)
    return is_former or any(names.fits(name, each) for each in (who.name, *who.merged_names))


def current_ids(register: Register) -> dict[str, str]:
    """From any id that a report may have to the student's id now. Deleted ones are missing."""
    return {
        known_as: student_id
        for student_id, student in register.students.items()
        for known_as in (student_id, *student.merged_ids)
    }


def known_as(register: Register, ids: Iterable[str]) -> dict[str, tuple[str, Student]]:
    """The id and the student now, for each of these ids that still has one."""
    known = {
        earlier: (student_id, who)
        for student_id, who in everyone(register).items()
        for earlier in (student_id, *who.merged_ids)
    }
    return {id_: known[id_] for id_ in ids if id_ in known}


def in_order(register: Register) -> dict[str, Student]:
    def place(item: tuple[str, Student]) -> tuple[str, str]:
        return names.loose(item[1].name), item[1].name

    return dict(sorted(register.students.items(), key=place))


def require_space(register: Register) -> None:
    if len(register.students) >= MOST_STUDENTS:
        raise over_limit(phrase("A class has at most {limit} students.", limit=MOST_STUDENTS))


def add(register: Register, name: str, student_id: str | None = None) -> str:
    """With a newcomer's id, they keep their PIN."""
    require_space(register)
    student_id = student_id or new_id()
    register.students[student_id] = register.newcomers.pop(student_id, Student(name))
    return student_id


def add_missing(register: Register, new: Iterable[str]) -> int:
    """A roster keeps names apart as they are written."""
    ids = {names.exact(who.name): id_ for id_, who in everyone(register).items()}
    before = len(register.students)
    for name in new:
        if (known := ids.get(names.exact(name))) not in register.students:
            ids[names.exact(name)] = student_id = add(register, name, known)
            register.students[student_id].name = name
    return len(register.students) - before


def add_newcomer(register: Register, name: str) -> str:
    require_space(register)
    register.newcomers[student_id := new_id()] = Student(name)
    if len(register.newcomers) > MOST_NEWCOMERS:
        del register.newcomers[next(iter(register.newcomers))]
    return student_id


def enrol_players(register: Register, report: Report) -> None:
    """Newcomers who have played join the roster. If it is full, their work goes by their name."""
    for sitting in report.sittings:
        student_id = sitting.student_id
        if not (student_id and sitting.attempts) or student_id in register.students:
            continue
        if student_id in register.deleted_ids or student_id in current_ids(register):
            continue
        # A newcomer may have been crowded out by others, and even have come again since.
        known = known_as(register, [student_id]).get(student_id)
        enrolled = known[0] if known else holder(register, sitting.name) or student_id
        if enrolled not in register.students and len(register.students) >= MOST_STUDENTS:
            sitting.student_id = None
            continue
        if enrolled not in register.students:
            add(register, sitting.name, enrolled)
        if not known and enrolled != student_id:
            register.students[enrolled].merged_ids.append(student_id)


def rename(register: Register, student_id: str, name: str, now: float) -> None:
    who = register.newcomers.get(student_id) or student(register, student_id)
    namesake = holder(register, name)
    if namesake in register.newcomers and namesake != student_id:
        absorb(register, namesake, student_id, now)
    elif namesake not in (None, student_id):
        why = phrase("Another student in this class is called {name}.", name=name)
        raise RefusalError("name_taken", why)
    if who.sign_in:
        who.sign_in.former_names = names.with_former(who.sign_in.former_names, who.name)
    who.name, who.changed_at = name, later(who.changed_at, now)


def give_support(register: Register, student_id: str, support: Support, now: float) -> None:
    who = student(register, student_id)
    who.support, who.support_set_at = support, later(who.support_set_at, now)


def merge(register: Register, student_id: str, into: str, now: float) -> None:
    going, staying = student(register, student_id), student(register, into)
    if going is staying:
        raise invalid("into", phrase("Choose two different students."))
    staying.merged_names += [going.name, *going.merged_names]
    sign_ins.merge(staying, going)
    supported = max(staying, going, key=support_recency)
    staying.support, staying.support_set_at = supported.support, supported.support_set_at
    absorb(register, student_id, into, now)


def absorb(register: Register, student_id: str, into: str, now: float) -> None:
    """Their work is another student's, and nothing else is kept of them."""
    known = everyone(register)
    going, staying = known[student_id], known[into]
    staying.merged_ids += [student_id, *going.merged_ids]
    staying.changed_at = later(staying.changed_at, now)
    register.newcomers.pop(student_id, None)
    if register.students.pop(student_id, None) and into in register.newcomers:
        add(register, staying.name, into)


def delete(register: Register, student_id: str) -> tuple[str, ...]:
    """Returns every id that their attempts may be under."""
    ids = (student_id, *student(register, student_id).merged_ids)
    del register.students[student_id]
    register.deleted_ids = [*register.deleted_ids, *ids][-MOST_DELETED_IDS:]
    return ids
