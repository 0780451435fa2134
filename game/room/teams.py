"""Who is in which team. A seat keeps its team from match to match, present or not."""

from collections import Counter

from game.payloads import notice
from game.phrases import phrase, player
from game.refusals import RefusalError, invalid
from game.room import access
from game.room.change import Change
from game.room.model import Room
from game.room.people import Seat


def settle(change: Change) -> None:
    """Put whoever has no team in the smallest. Those present go first, so that they are even."""
    room = change.room
    count = room.team_count
    people = [seat for seat in room.players if not seat.bot]
    if not count or all(seat.team for seat in people):
        return
    teams = list(range(1, count + 1))
    if board := change.shown_board(None) if room.running else None:
        out = {side.team for side in board.sides if not side.is_in}  # no use to a latecomer
        teams = [team for team in teams if team not in out] or teams
    sizes = Counter(seat.team for seat in people)
    for seat in sorted(people, key=lambda seat: not seat.connected):
        if not seat.team:
            seat.team = min(teams, key=lambda team: sizes[team])
            sizes[seat.team] += 1


def disband(room: Room) -> None:
    for seat in room.seats.values():
        seat.team = None


def shuffle(change: Change) -> None:
    room = change.room
    count = _require_teams(room)
    people = sorted((seat for seat in room.players if not seat.bot), key=lambda s: s.team or 0)
    change.rng.shuffle(people)
    for place, seat in enumerate(sorted(people, key=lambda seat: not seat.connected)):
        seat.team = place % count + 1
    change.tell(notice("teams", phrase("The host shuffled the teams"), room.host))


def move(change: Change, seat: Seat, team: int) -> None:
    if seat.bot or seat.instructor:
        raise invalid("client_id", phrase("Only people who play are in teams."))
    count = _require_teams(change.room)
    if not 1 <= team <= count:
        raise invalid("team", phrase("The teams are numbered from 1 to {most}.", most=count))
    if seat.team != team:
        seat.team = team
        said = phrase("{player} moved to team {number}", player=player(seat.id), number=team)
        change.tell(notice("teams", said, seat.id))


def _require_teams(room: Room) -> int:
    access.require_waiting(room)
    if (count := room.team_count) < 2:
        raise RefusalError("wrong_phase", phrase("Choose two or more teams first."))
    return count
