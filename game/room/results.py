"""The results of a match, as they are told and shown."""

from bisect import bisect_left
from functools import cached_property

from msgspec.structs import replace

from game.payloads import worded
from game.phrases import Phrase, phrase, player, spell_out
from game.room import privacy
from game.room.change import Change
from game.room.model import Results, Room, Standing, TeamStanding
from game.room.people import Viewer
from game.room.state import MissedWord, Outcome, ResultRow, ResultsView, TeamResultRow
from game.rules.sides import team_title

NAMED_AS_WINNERS = 5


def headline(room: Room, results: Results) -> Phrase:
    teams = results.settings["teams"]
    winners: list[object] = [
        team_title(each.team, teams=teams, class_room=room.class_room)
        for each in results.teams
        if each.won
    ]
    winners += [player(each.client_id) for each in results.standings if each.won and not each.team]
    if room.young or not results.decided:
        return phrase("Game over")
    if not winners:
        return phrase("Game over. Nobody won this time")
    if len(winners) == 1 and results.ending == "deserted":
        return phrase("Game over. {winner} wins, as the other side has left", winner=winners[0])
    if len(winners) == 1:
        return phrase("Game over. {winner} wins!", winner=winners[0])
    if len(winners) > NAMED_AS_WINNERS:
        return phrase("Game over. {number} sides share the win!", number=len(winners))
    return phrase(
        "Game over. {others} and {last} share the win!", others=winners[:-1], last=winners[-1]
    )


def without_the_removed(change: Change, results: Results) -> Results:
    """Those behind someone whom the host has since removed move up, into first place too."""
    people = [each for each in results.standings if change.name_of(each.client_id) is not None]
    ranks = sorted(each.rank for each in _sides(results.teams, people))

    def placed(side: Standing | TeamStanding) -> dict[str, int | bool]:
        rank = 1 + bisect_left(ranks, side.rank)
        inherits = rank == 1 < side.rank and results.decided and side.points > 0
        return {"rank": rank, "won": side.won or inherits}

    teams = {each.team: replace(each, **placed(each)) for each in results.teams}
    sides = {each.team: each for each in results.teams}
    standings = [replace(each, **placed(sides.get(each.team or 0, each))) for each in people]
    return replace(results, standings=standings, teams=list(teams.values()))


def outcome(results: Results, side: Standing | TeamStanding) -> Outcome:
    if not results.decided:
        return None
    return "win" if side.won else "lose"


class ResultsViews:
    """For any number of viewers."""

    def __init__(self, change: Change, results: Results) -> None:
        room, names = change.room, change.name_of
        last = without_the_removed(change, results)
        named = _named(last) if room.class_room else {each.client_id for each in last.standings}
        rows = [
            _row(last, each, names(each.client_id) or "", named=each.client_id in named)
            for each in last.standings
        ]
        self._room, self._split = room, _points_that_were_split(last)
        self._whole = ResultsView(
            last.settings["game"],
            last.settings["mode"],
            *spell_out(headline(room, last), names),
            ending=last.ending,
            decided=last.decided,
            unopposed=last.unopposed,
            entrants=len(rows),
            tie_broken=bool(self._split),
            standings=rows,
            teams=[TeamResultRow(t.team, t.rank, t.points, outcome(last, t)) for t in last.teams],
            rounds=[worded(each, names) for each in last.rounds],
            missed=[MissedWord(each.word, each.clue) for each in last.missed],
            wins={seat.id: seat.wins for seat in room.players},
        )

    def seen_by(self, viewer: Viewer) -> ResultsView:
        whole, own = self._whole, privacy.own_id(viewer)
        if privacy.sees_all(self._room, viewer):
            return whole
        rows = [
            row if row.client_id == own else public
            for row, public in zip(whole.standings, self._without_stats, strict=True)
            if row.named or row.client_id == own
        ]
        points = {each.points for each in whole.teams} | {r.points for r in rows if not r.team}
        wins = {own: whole.wins[own]} if own and own in whole.wins else {}
        return replace(whole, standings=rows, wins=wins, tie_broken=bool(points & self._split))

    @cached_property
    def _without_stats(self) -> list[ResultRow]:
        return [replace(row, stats={}) for row in self._whole.standings]


def _sides(teams: list[TeamStanding], people: list[Standing]) -> list[Standing | TeamStanding]:
    return [*teams, *(each for each in people if not each.team)]


def _named(results: Results) -> set[str]:
    """Members share their team's rank, so they go by their own points."""
    people = [each for each in results.standings if not each.bot and results.decided]
    in_teams = bool(results.teams)

    def demerit(each: Standing) -> int:
        return -each.points if in_teams else each.rank

    people.sort(key=demerit)
    count = privacy.count_named(people, demerit, privacy.PODIUM, in_teams=in_teams)
    bots = [each for each in results.standings if each.bot]
    return {each.client_id for each in (*people[:count], *bots)}


def _points_that_were_split(results: Results) -> set[int]:
    ranks: dict[int, set[int]] = {}
    for side in _sides(results.teams, results.standings):
        ranks.setdefault(side.points, set()).add(side.rank)
    return {points for points, places in ranks.items() if len(places) > 1}


def _row(results: Results, each: Standing, name: str, *, named: bool) -> ResultRow:
    placing = each.rank, each.points, outcome(results, each)
    return ResultRow(each.client_id, name, each.team, each.bot, *placing, each.stats, named)
