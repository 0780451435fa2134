"""Who a student is, as rooms ask it: `Admissions` of room/admissions.py."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import TypeVar

from game.desk import classes, earlier_work, roster, sign_ins, sittings
from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk
from game.desk.model import Register, Student
from game.learning.support import Support
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import access, names
from game.room.admissions import Identity, Proof, Seated
from game.room.desk_link import DeskLink

Value = TypeVar("Value")


class ClassAdmissions:
    def __init__(self, desk_store: DeskStore) -> None:
        self._desk_store = desk_store

    def identify(self, link: DeskLink, name: str, proof: Proof) -> Identity | None:
        def identify(opened: OpenDesk, register: Register) -> Identity | RefusalError:
            is_closed = opened.class_card(str(link.class_id)).roster_only
            if is_closed:
                register = Register(register.students)  # with no newcomers
            if proof.pin is not None:
                return _by_pin(register, name, proof, opened.now)
            return _by_name(register, name, proof, is_closed=is_closed)

        # A wrong PIN is raised only now, so that the count of them has been saved.
        if isinstance(found := self._edit(link, identify), RefusalError):
            raise found
        return found

    def claim(self, link: DeskLink, member: Identity, proof: Proof) -> Identity:
        def claim(opened: OpenDesk, register: Register) -> Identity:
            classes.use(opened, str(link.class_id))
            student_id = roster.holder(register, member.name)
            student_id = student_id or roster.add_newcomer(register, member.name)
            student = roster.everyone(register)[student_id]
            if not sign_ins.is_unclaimed(student, proof.request):
                return Identity(student_id, student.name)
            sign_ins.admit(student, proof.device, opened.now)
            sign_ins.of(student, opened.now).claim = proof.request
            return Identity(student_id, student.name, "proof")

        return self._edit(link, claim) or member

    def sign_in(self, link: DeskLink, student_id: str, device: str) -> None:
        self._edit_each(link, [student_id], lambda _, who, now: sign_ins.admit(who, device, now))

    def sign_out(self, link: DeskLink, student_id: str, device: str) -> None:
        self._edit_each(link, [student_id], lambda _, who, now: sign_ins.sign_out(who, device))

    def signed_in_on(self, link: DeskLink, device: str) -> list[Identity]:
        everyone = roster.everyone(self._read(link)).items()
        here = [
            Identity(id_, who.name, "proof") for id_, who in everyone if sign_ins.is_on(who, device)
        ]
        return sorted(here, key=lambda member: names.loose(member.name))

    def pins(self, link: DeskLink, student_ids: Collection[str]) -> dict[str, str]:
        return self._edit_each(link, student_ids, lambda _, who, now: sign_ins.of(who, now).pins[0])

    def adopt_pins(self, link: DeskLink, pins: Mapping[str, str]) -> None:
        self._edit_each(link, pins, lambda id_, who, now: sign_ins.adopt_pin(who, pins[id_], now))

    def members(self, link: DeskLink, student_ids: Collection[str]) -> dict[str, Identity]:
        found = roster.known_as(self._read(link), student_ids)
        return {known_as: Identity(id_, who.name) for known_as, (id_, who) in found.items()}

    def is_young(self, link: DeskLink) -> bool:
        with suppress(NoDeskError):
            card = self._desk_store.read(link.desk_id).desk.classes.get(link.class_id or "")
            return card is not None and card.young
        return False

    def enrolled(self, link: DeskLink) -> list[Identity]:
        return [Identity(id_, who.name) for id_, who in roster.in_order(self._read(link)).items()]

    def support(self, link: DeskLink, student_id: str) -> Support:
        found = roster.known_as(self._read(link), [student_id])
        return found[student_id][1].support if found else Support()

    def is_enrolled(self, link: DeskLink, student_id: str) -> bool:
        return student_id in roster.current_ids(self._read(link))

    def drop_newcomer(self, link: DeskLink, student_id: str) -> None:
        self._edit(link, lambda opened, register: register.newcomers.pop(student_id, None))

    def correct(self, link: DeskLink, seated: Seated, name: str) -> Identity | None:
        def correct(opened: OpenDesk, register: Register) -> Identity:
            now, seats_own = opened.now, seated.student_id or ""
            was_id, was = roster.known_as(register, [seats_own]).get(seats_own, ("", None))
            meant = roster.meant_by(register, name)
            if was and (was_id in meant or (seated.signed_in and not meant)):
                if not roster.holder(register, name):
                    names.read_name(name)
                roster.rename(register, was_id, name, now)
                return Identity(was_id, name)
            student_id = _the_one(meant) or roster.add_newcomer(register, names.read_name(name))
            student = roster.everyone(register)[student_id]
            # After a merge, the name that this seat brought stands for more than its own work.
            if was and seated.newcomer and not was.merged_ids:
                roster.absorb(register, was_id, student_id, now)
            elif was:
                sign_ins.disown(was, seated.device, now, claimed=seated.claimed)
            sign_ins.admit(student, seated.device, now, vouched=True)
            return Identity(student_id, student.name)

        return self._edit(link, correct)

    def refile(self, link: DeskLink, report_id: str, sitting_id: str, student_id: str) -> None:
        def refile(opened: OpenDesk, register: Register) -> None:
            with suppress(RefusalError):  # the seat may have done no work
                sittings.move(opened, str(link.class_id), report_id, sitting_id, student_id)

        self._edit(link, refile)

    def refile_earlier(
        self, link: DeskLink, seated: Seated, member: Identity, match_ids: Collection[str]
    ) -> None:
        def refile(opened: OpenDesk) -> None:
            earlier_work.rename(opened, seated, member.name, match_ids)
            if link.class_id in opened.desk.classes:
                earlier_work.move(opened, link.class_id, seated, member, match_ids)

        with suppress(NoDeskError):
            self._desk_store.edit(link.desk_id, refile, within_limits=False)

    def disown(self, link: DeskLink, seated: Seated) -> None:
        def disown(opened: OpenDesk, register: Register) -> None:
            for _, student in roster.known_as(register, [seated.student_id or ""]).values():
                sign_ins.disown(student, seated.device, opened.now, claimed=seated.claimed)

        self._edit(link, disown)

    def rooms(self, link: DeskLink) -> list[str]:
        with suppress(NoDeskError):
            return classes.room_codes(self._desk_store.read(link.desk_id), link.class_id)
        return []

    def _read(self, link: DeskLink) -> Register:
        with suppress(NoDeskError):
            opened = self._desk_store.read(link.desk_id)
            if link.class_id in opened.desk.classes:
                return opened.register(link.class_id)
        return Register()

    def _edit(self, link: DeskLink, change: Callable[[OpenDesk, Register], Value]) -> Value | None:
        """A register's size is bounded, so a full desk need not keep a student out of a lesson."""

        def in_class(opened: OpenDesk) -> Value | None:
            if link.class_id not in opened.desk.classes:
                return None
            return change(opened, opened.register(link.class_id))

        with suppress(NoDeskError):
            if link.class_id:
                return self._desk_store.edit(link.desk_id, in_class, within_limits=False)
        return None

    def _edit_each(
        self,
        link: DeskLink,
        student_ids: Collection[str],
        change: Callable[[str, Student, float], Value],
    ) -> dict[str, Value]:
        def each(opened: OpenDesk, register: Register) -> dict[str, Value]:
            found = roster.known_as(register, student_ids).items()
            return {id_: change(id_, student, opened.now) for id_, (_, student) in found}

        return self._edit(link, each) or {}


def _by_name(register: Register, name: str, proof: Proof, *, is_closed: bool) -> Identity:
    everyone, meant = roster.everyone(register), roster.meant_by(register, name, proof.beside)
    signed_in = [id_ for id_ in meant if sign_ins.is_on(everyone[id_], proof.device)]
    student_id = _the_one(signed_in or meant)
    if is_closed and not student_id:
        why = phrase("That name is not in this class. Type it as your teacher has it.")
        raise RefusalError("not_allowed", why, "name")
    if not student_id:
        return Identity(None, name, "unclaimed name")
    student = everyone[student_id]
    if sign_ins.is_unclaimed(student, proof.request):
        return Identity(student_id, student.name, "unclaimed name")
    return Identity(student_id, student.name, "proof" if signed_in else "name")


def _by_pin(register: Register, name: str, proof: Proof, now: float) -> Identity | RefusalError:
    """The PIN tells apart those whom the name fits."""
    fitting = {id_: who for id_, who in roster.everyone(register).items() if roster.fits(who, name)}
    for student_id, student in fitting.items():
        is_locked = sign_ins.is_locked(student, now) and not sign_ins.is_on(student, proof.device)
        if not is_locked and sign_ins.has_pin(student, str(proof.pin)):
            sign_ins.admit(student, proof.device, now)
            return Identity(student_id, student.name, "proof")
    unlocked = [student for student in fitting.values() if not sign_ins.is_locked(student, now)]
    for student in unlocked:
        sign_ins.count_wrong_pin(student, now)
    return access.wrong_pin() if len(unlocked) == len(fitting) else access.too_many_wrong_pins()


def _the_one(meant: list[str]) -> str | None:
    if len(meant) > 1:
        why = phrase("That could be more than one student. Type the name exactly as it is written.")
        raise RefusalError("not_allowed", why, "name")
    return meant[0] if meant else None
