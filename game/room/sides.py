"""Dealing players into sides, and keeping the sides right as people come and go."""

from game.room.model import Match, Room, Seat
from game.rules.table import Member, Side


def deal(seats: list[Seat], teams: int) -> list[Side]:
    """Sides in joining order. Humans go round the teams like cards; a bot is its own side."""
    sides: dict[str | int, Side] = {}
    humans = 0
    for seat in seats:
        if teams and not seat.bot:
            number = humans % teams + 1
            humans += 1
            name = "The class" if teams == 1 else f"Team {number}"
            sides.setdefault(number, Side(name, {}, team=number)).members[seat.id] = Member()
        else:
            sides[seat.id] = Side(seat.name, {seat.id: Member()})
    return list(sides.values())


def shortfall(room: Room, seats: list[Seat]) -> int:
    """How many more sides than these players make the game needs."""
    fewest = room.rules.fewest_sides
    humans = sum(1 for seat in seats if not seat.bot)
    made = len(seats) - humans + min(humans, room.settings["teams"] or humans)
    return max(0, fewest - made)


def admit_latecomers(room: Room, match: Match) -> None:
    playing = {client_id for side in match.sides for client_id in side.members}
    for seat in room.seats.values():
        if seat.id in playing or seat.instructor or not seat.connected:
            continue
        if teams := [side for side in match.sides if side.team and side.is_in]:
            min(teams, key=lambda team: len(team.members)).members[seat.id] = Member()
        elif match.game.admits_latecomers:
            match.sides += deal([seat], room.settings["teams"])
            match.unopposed = False


def withdraw(match: Match, client_id: str) -> None:
    """Take a player out. If their side goes with them, so does its turn."""
    side = match.side_of(client_id)
    if not side:
        return
    del side.members[client_id]
    if match.turn:
        match.turn.votes.pop(client_id, None)
    if side.members:
        return
    position = match.sides.index(side)
    del match.sides[position]
    if position == match.cursor:
        match.turn = None
    if position <= match.cursor:
        match.cursor -= 1
        if match.sides:
            match.cursor %= len(match.sides)


def away_since(room: Room, side: Side) -> float | None:
    """A side is away from the moment that its last member went."""
    latest = 0.0
    for client_id in side.members:
        since = room.seats[client_id].away_since
        if since is None:
            return None
        latest = max(latest, since)
    return latest


def connected_members(room: Room, side: Side) -> list[str]:
    return [client_id for client_id in side.members if room.seats[client_id].connected]
