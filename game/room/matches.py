"""The beginning and the end of a match, whatever its mode."""

import secrets

from game.payloads import notice
from game.phrases import Phrase, phrase, player
from game.room import dealing, lobby, reporting, seats
from game.room.change import Change
from game.room.mode import Mode, chosen, require_running
from game.room.model import Ending, Match, Results
from game.room.people import Seat
from game.room.results import headline

MOST_REMEMBERED = 20  # of a room's matches, for a rename to reach


def begin(change: Change, entrants: list[Seat]) -> None:
    room = change.room
    reporting.deliver(change)
    shown = reporting.shown_lately(change)
    if room.match and room.match.desk:
        room.earlier_matches = [*room.earlier_matches, room.match.id][-MOST_REMEMBERED:]
    for board in change.boards():
        change.drop_board(board)
    for client_id in room.departed:
        room.departed[client_id].has_played = False  # no report needs them now
    label, mode = change.list_label(), chosen(room)()
    settings = room.settings_in_force
    room.match = Match(secrets.token_hex(8), mode, change.now, settings, label, room.desk)
    room.match.shown, room.settings_chosen, room.results = shown, [], None
    if room.class_room:
        room.settings_by_mode[mode.key] = room.settings
    room.phase, room.loading, room.locked, room.failed_loads = "playing", None, True, {}
    if room.desk:
        change.facilities.desks.note_room(room.desk, room.code, room.settings)
    if room.settings["close_door"] and "close_door" not in mode.traits.ignores:
        seats.set_door(change, is_open=False)
    title = mode.traits.title if mode.traits.has_drills else room.rules.title
    change.tell(notice("match_start", phrase("{game} begins", game=Phrase(title))))
    mode.begin(change, entrants)
    room.replay = []


def finish(change: Change, ending: Ending) -> None:
    room = change.room
    change.urgent = True
    results = _close(change, ending)
    for standing in results.standings:
        if seat := room.seats.get(standing.client_id):
            seat.wins += standing.won
    room.phase = "results"
    change.tell(notice("game_over", headline(room, results)))


def reset(change: Change, host: Seat) -> None:
    """A match that is abandoned has no result, but what was tried in it is still reported."""
    if change.room.running:
        Mode.of(change).abandon(change)
        _close(change, "finished").decided = False
    lobby.reopen(change)
    change.tell(notice("reset", phrase("{player} reset the room", player=player(host.id)), host.id))


def _close(change: Change, ending: Ending) -> Results:
    room, match = change.room, change.match
    results = room.results = require_running(room).results(change, ending)
    results.ending, results.settings = ending, match.settings
    results.teams.sort(key=lambda team: team.rank)
    results.standings.sort(key=lambda standing: (standing.rank, -standing.points))
    report = reporting.report(change)
    for seat in room.players:
        seat.has_played = seats.has_played(change, seat)
    sittings = Mode.of(change).reporter.sittings(change)
    met = {attempt.item for each in sittings for attempt in each.attempts}
    dealing.note_played(room, met.union(*(each.shown for each in sittings)))
    # Friends who share a board race each other to the word, which says little of who knows it.
    is_shared = bool(match.shared_board)
    is_telling = room.class_room or not is_shared
    weak = reporting.weak_words(report, is_shared=is_shared) if is_telling else []
    match.to_replay = dealing.without_repeats([*weak, *results.missed])
    match.standings_at, match.ended_at = None, change.now
    reporting.deliver_in(change, 0)
    lobby.reopen(change)
    known = reporting.count_known(report)
    for standing in results.standings:
        standing.known = known.get(standing.client_id, 0)
    return results
