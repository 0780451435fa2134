"""Scores after each round, and the standings at the end."""

from typing import Literal

from game.payloads import Payload, Score, ScoreboardPayload, notice
from game.room import lobby
from game.room.model import Match, Results, Room, Standing, TeamStanding

NAMED_IN_A_SENTENCE = 5


def close_scores(room: Room, match: Match) -> Payload:
    """Pay the personal points that were held back, and announce the totals."""
    scores = []
    for side in match.sides:
        for client_id, member in side.members.items():
            member.points, member.owed = member.points + member.owed, 0
            scores.append(Score(client_id, room.seats[client_id].name, side.points_of(client_id)))
    scores.sort(key=lambda score: -score.points)
    leaders = ", ".join(f"{score.name} {score.points}" for score in scores[:NAMED_IN_A_SENTENCE])
    return ScoreboardPayload(scores=scores, message=f"Scores: {leaders or 'none'}")


def end_match(room: Room, match: Match, now: float) -> list[Payload]:
    scoreboard = close_scores(room, match)
    room.results = _rank(room, match)
    lobby.reopen(room, now)
    room.phase = "results"
    return [scoreboard, notice("game_over", headline(room.results))]


def headline(results: Results) -> str:
    winners = [f"Team {team.team}" for team in results.teams if team.outcome == "win"]
    if winners and len(results.teams) == 1:
        winners = ["The class"]
    winners += [each.name for each in results.standings if each.outcome == "win" and not each.team]
    if not winners:
        return "Game over. Nobody won this time"
    if len(winners) == 1:
        return f"Game over. {winners[0]} wins!"
    if len(winners) > NAMED_IN_A_SENTENCE:
        return f"Game over. {len(winners)} sides share the win!"
    return f"Game over. {', '.join(winners[:-1])} and {winners[-1]} share the win!"


def _rank(room: Room, match: Match) -> Results:
    game = match.game
    results = Results(game.key, [], [], match.outcomes, game.missed())
    merits = [game.merit(side) for side in match.sides]
    for side, merit in zip(match.sides, merits, strict=True):
        rank = 1 + sum(other > merit for other in merits)
        won = rank == 1 and game.leader_wins(side, unopposed=match.unopposed)
        outcome: Literal["win", "lose"] = "win" if won else "lose"
        if side.team:
            results.teams.append(TeamStanding(side.team, rank, side.points, outcome))
        for client_id, member in side.members.items():
            seat = room.seats[client_id]
            stats = {stat: member.stats.get(stat, 0) for stat in game.stats}
            points = side.points_of(client_id)
            results.standings.append(
                Standing(client_id, seat.name, side.team, seat.bot, rank, points, outcome, stats)
            )
    results.teams.sort(key=lambda team: team.rank)
    results.standings.sort(key=lambda standing: (standing.rank, -standing.points))
    return results
