"""Who is in a class: matching names, and adding, renaming, merging and deleting students."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from game.desk.model import MOST_STUDENTS, Register, Student, new_id, not_found, over_limit
from game.phrases import phrase
from game.refusals import RefusalError, invalid

_DELETED_IDS_KEPT = 5000
# Spacing, and the accents of Latin, Greek, Cyrillic, Hebrew and Arabic. Other scripts' marks are
# vowels, and tell names apart.
_IGNORED = re.compile(r"[\s\-\u2010\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u200c\u200d]")
_PLAIN = str.maketrans("øłđħı’", "oldhi'")  # Unicode does not split these


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    letters = _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold())
    return letters.translate(_PLAIN) or name


def find(register: Register, name: str) -> str | None:
    """The student who has this name, or else had it before a merge."""
    wanted = name_key(name)
    merged = (
        student_id
        for student_id, student in register.students.items()
        if wanted in map(name_key, student.merged_names)
    )
    return _holder(register, name) or next(merged, None)


def current_ids(register: Register) -> dict[str, str]:
    """From any id that a report may have to the student's id now. Deleted ones are missing."""
    return {
        known_as: student_id
        for student_id, student in register.students.items()
        for known_as in (student_id, *student.merged_ids)
    }


def in_order(register: Register) -> dict[str, Student]:
    return dict(sorted(register.students.items(), key=lambda item: name_key(item[1].name)))


def add(register: Register, name: str, student_id: str | None = None) -> str:
    if len(register.students) >= MOST_STUDENTS:
        raise over_limit(phrase("A class has at most {limit} students.", limit=MOST_STUDENTS))
    student_id = student_id or new_id()
    register.students[student_id] = Student(name)
    return student_id


def add_missing(register: Register, names: Iterable[str]) -> int:
    taken = {name_key(student.name) for student in register.students.values()}
    before = len(taken)
    for name in names:
        if name_key(name) not in taken:
            taken.add(name_key(name))
            add(register, name)
    return len(taken) - before


def rename(register: Register, student_id: str, name: str) -> None:
    student = _student(register, student_id)
    if _holder(register, name) not in (None, student_id):
        why = phrase("Another student in this class is called {name}.", name=name)
        raise RefusalError("name_taken", why)
    student.name = name


def merge(register: Register, student_id: str, into: str) -> None:
    going, staying = _student(register, student_id), _student(register, into)
    if going is staying:
        raise invalid("into", phrase("Choose two different students."))
    staying.merged_ids += [student_id, *going.merged_ids]
    staying.merged_names += [going.name, *going.merged_names]
    del register.students[student_id]


def delete(register: Register, student_id: str) -> tuple[str, ...]:
    """Returns every id that their attempts may be under."""
    ids = (student_id, *_student(register, student_id).merged_ids)
    del register.students[student_id]
    register.deleted_ids = [*register.deleted_ids, *ids][-_DELETED_IDS_KEPT:]
    return ids


def take_in(register: Register, newcomers: dict[str, Student]) -> None:
    """Add another copy of the roster. Who is here already, by id or by name, is not added again."""
    known, deleted = current_ids(register), set(register.deleted_ids)
    for their_id, newcomer in newcomers.items():
        ids = dict.fromkeys((their_id, *newcomer.merged_ids))
        if deleted.intersection(ids):
            continue
        student_id = next((known[each] for each in ids if each in known), None)
        student_id = student_id or find(register, newcomer.name)
        if student_id is None:
            student_id = add(register, newcomer.name, their_id)
            register.students[student_id].merged_names = [*newcomer.merged_names]
        known[student_id] = student_id
        unknown = [each for each in ids if each not in known]
        register.students[student_id].merged_ids += unknown
        known |= dict.fromkeys(unknown, student_id)


def _holder(register: Register, name: str) -> str | None:
    wanted = name_key(name)
    students = register.students.items()
    return next((id_ for id_, student in students if name_key(student.name) == wanted), None)


def _student(register: Register, student_id: str) -> Student:
    if student_id not in register.students:
        raise not_found(phrase("That student is not in this class."))
    return register.students[student_id]
