"""What a desk can see and do of its rooms."""

from collections.abc import Callable

from game.learning import marks
from game.learning.marking import Marking
from game.refusals import RefusalError
from game.room import access, follow_ups, reporting, seats, students, timeline, word_lists
from game.room.change import Change
from game.room.desk_link import KeptList, RoomSummary
from game.room.modes import exam_marking
from game.service.effects import Effects
from game.service.rooms import Rooms


class RoomsOfDesks:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms

    def summary(self, desk_id: str, code: str, *, with_report: bool) -> RoomSummary | None:
        def summarise(change: Change) -> RoomSummary | None:
            room, match = change.room, change.room.match
            if (
                not room.desk
                or room.desk.desk_id != desk_id
                or change.now >= timeline.expiry(change)
            ):
                return None
            is_of_this_class = with_report and match and match.desk and not match.is_filed
            is_kept = is_of_this_class and (room.class_room or room.desk.class_id)
            report = reporting.detached(reporting.report(change)) if is_kept else None
            return RoomSummary(
                code,
                room.desk,
                room.phase,
                room.settings["mode"],
                room.settings["game"],
                change.list_label().title,
                len(room.players),
                match.closes_at if match and room.running else None,
                report and marks.in_its_column(report),
            )

        try:
            return self._rooms.read(code, summarise)
        except RefusalError as refusal:
            if refusal.error != "no_such_room":
                raise
            return None

    def new_host_token(self, desk_id: str, code: str) -> str | None:
        def issue(change: Change) -> Effects:
            host = change.room.seats.get(change.room.host or "")
            # Among friends the controls pass from one player to another, whose seat is their own.
            is_creator = host and host.id == "p1"
            return Effects({"token": access.issue_token(host)} if host and is_creator else {})

        token: str | None = self._change(desk_id, code, issue).reply.get("token")
        return token

    def forget_student(self, desk_id: str, code: str, student_id: str) -> None:
        def forget(change: Change) -> Effects:
            room = change.room
            everyone = (room.seats | room.departed).items()
            return _discard(change, [id_ for id_, who in everyone if who.student_id == student_id])

        self._change(desk_id, code, forget)

    def follow_list(self, desk_id: str, code: str, list_id: str, kept: KeptList) -> None:
        def follow(change: Change) -> Effects:
            word_lists.follow(change, list_id, kept)
            return Effects()

        self._change(desk_id, code, follow)

    def follow_roster(self, desk_id: str, code: str) -> None:
        def follow(change: Change) -> Effects:
            students.follow_roster(change)
            return Effects()

        self._change(desk_id, code, follow)

    def sign_out(self, desk_id: str, code: str, student_id: str, *, spare_vouched: bool) -> None:
        def sign_out(change: Change) -> Effects:
            effects = Effects()
            for seat in change.room.players:
                if seat.student_id == student_id and seat.signed_in:
                    if spare_vouched and seat.vouched:
                        continue
                    effects.dismissed |= {seat.link: "signed_out"} if seat.link else {}
                    students.sign_out(change, seat)
            return effects

        self._change(desk_id, code, sign_out)

    def settle_sittings(
        self, desk_id: str, code: str, report_id: str, owners: dict[str, str | None]
    ) -> None:
        def settle(change: Change) -> Effects:
            room = change.room
            everyone, discarded = (room.seats | room.departed) if room.match else {}, []
            for client_id, who in everyone.items():
                filed_in, sitting_id = reporting.filed_as(change, client_id)
                if filed_in != report_id or sitting_id not in owners:
                    continue
                if student_id := owners[sitting_id]:
                    students.vouch(change, who, student_id)
                else:
                    discarded.append(client_id)
            students.follow_roster(change)
            return _discard(change, discarded)

        self._change(desk_id, code, settle)

    def take_marking(self, desk_id: str, code: str, marking: Marking) -> None:
        def take(change: Change) -> Effects:
            if follow_ups.last_test(change):
                exam_marking.take_in(change, marking)
            return Effects()

        self._change(desk_id, code, take)

    def close(self, desk_id: str, code: str) -> None:
        def close(change: Change) -> Effects:
            change.room.match, change.room.phase = None, "lobby"
            return Effects(deletes_room=True)

        self._change(desk_id, code, close)

    def _change(self, desk_id: str, code: str, action: Callable[[Change], Effects]) -> Effects:
        def if_owned(change: Change) -> Effects:
            desk = change.room.desk
            return action(change) if desk and desk.desk_id == desk_id else Effects()

        try:
            return self._rooms.change(code, if_owned)
        except RefusalError as refusal:
            if refusal.error != "no_such_room":
                raise
            return Effects()


def _discard(change: Change, client_ids: list[str]) -> Effects:
    effects = Effects()
    for client_id in client_ids:
        if (seat := change.room.seats.get(client_id)) and seat.link:
            effects.dismissed[seat.link] = "kicked"
        seats.discard(change, client_id)
    return effects
