"""A room of a class of young learners. What its pages do differently is in js/parts/young.js."""

from game.room.change import Change


def follow_class(change: Change) -> None:
    room = change.room
    is_young = room.desk is not None and change.facilities.desks.admissions.is_young(room.desk)
    if is_young != room.young:
        room.young = is_young
        change.refresh()


def names_to_tap(change: Change) -> list[str]:
    """Whoever has the code sees these, so they are shown only while the instructor is teaching."""
    room, traits = change.room, change.room.mode.traits
    is_live = room.host in room.seats and room.seats[room.host].connected and not traits.is_homework
    if not (room.desk and room.young and room.door_open and is_live) or traits.guards_boards:
        return []
    here = {seat.student_id for seat in room.players if seat.connected}
    enrolled = change.facilities.desks.admissions.enrolled(room.desk)
    return [member.name for member in enrolled if member.student_id not in here]
