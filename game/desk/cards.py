"""Printed sign-in cards. One leads to its desk and its class, and proves whose it is."""

import hmac
from contextlib import suppress
from typing import NamedTuple

from game.desk import sign_ins
from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk, desk_id_in
from game.desk.model import SignIn
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.access import digest


class Card(NamedTuple):
    class_id: str
    desk_id: str
    secret: str


def write(desk_id: str, class_id: str, of: SignIn) -> str:
    return ".".join(Card(class_id, desk_id, of.card))


def read(text: str) -> Card:
    class_id, _, rest = text.partition(".")
    return Card(class_id, desk_id_in(rest), rest.partition(".")[2])


def sign_in(desk_store: DeskStore, card: Card, device: str) -> str:
    """Returns the student's name."""

    def admit(opened: OpenDesk) -> str | None:
        is_kept = card.class_id in opened.desk.classes
        for student in opened.register(card.class_id).students.values() if is_kept else ():
            theirs = student.sign_in
            if theirs and hmac.compare_digest(digest(theirs.card), digest(card.secret)):
                sign_ins.admit(student, device, opened.now, vouched=True)
                return student.name
        return None

    with suppress(NoDeskError):
        if name := desk_store.edit(card.desk_id, admit, within_limits=False):
            return name
    raise RefusalError("bad_token", phrase("This card no longer works. Ask for a new one."))
