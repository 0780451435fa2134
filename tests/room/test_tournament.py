import json
from collections import Counter
from random import Random
from string import ascii_lowercase

import pytest

from game.room.modes import league, pairing
from tests.support.racing import CLUED, WORDS, word_of


def tournament(world, count=4, **settings):
    settings = {"mode": "tournament", "game": "ghost", "lives": 1, "turn_seconds": None, **settings}
    return world.class_match(count, CLUED, **settings)


def tables(host, heat=None):
    shown = host.state["tournament"]
    return [table for table in shown["tables"] if table["heat"] == (heat or shown["heat"])]


def lose_heat(students):
    """Whoever is on turn loses their table at once."""
    for student in [each for each in students if each.match and each.turn and each.has_turn]:
        student.ok("letter", letter="x")


def play_out(count, heats, seed):
    rng, ids, played = Random(seed), [f"p{number}" for number in range(count)], []
    for heat in range(heats):
        ranked = league.entrants(rng.sample(ids, count), played)
        leads = {each.id: each.lead for each in ranked}
        for first, second in pairing.pair(ranked, ids, heats):
            points = rng.choice([(2, 0), (0, 2), (1, 1)])
            played.append(
                league.Table(heat, "", (first, second), not second and leads[first] > 0, points)
            )
    return league.entrants(ids, played)


@pytest.mark.parametrize("count", [*range(2, 13), 28, 29])
def test_pairing_has_no_rematch_no_second_stand_in_and_balanced_first_moves(count):
    most = pairing.heats_for_all_to_meet(count)
    for heats in {1, min(5, most), count // 2, most - 1 or 1, most}:
        for entrant in play_out(count, heats, seed=heats):
            assert len(set(entrant.met)) == len(entrant.met) == heats
            assert count % 2 or None not in entrant.met
            assert abs(entrant.lead) <= (1 if heats == most else 3)


def test_winners_meet_winners_and_ties_are_split_by_the_opponents_points(world):
    teacher, *students = tournament(world, 8)
    assert teacher.state["tournament"]["heats"] == 3
    by_id = {each.client_id: each for each in students}
    for heat in (1, 2, 3):
        points = {row["client_id"]: row["points"] for row in teacher.state["standings"]}
        assert [len({points[each] for each in table["players"]}) for table in tables(teacher)] == [
            1
        ] * 4
        for table in tables(teacher):
            first, second = (by_id[each] for each in table["players"])
            first.ok("letter", letter="x" if first.client_id > second.client_id else "g")
            second.send("letter", letter="x")
        assert all(table["winner"] == min(table["players"]) for table in tables(teacher, heat))
        world.wait(5)
    results, rows = teacher.state["results"], teacher.state["standings"]
    assert [row["points"] for row in results["standings"]] == [6, 4, 4, 4, 2, 2, 2, 0]
    merits = [(row["points"], row["tiebreak"]) for row in rows]
    assert [row["rank"] for row in rows] == [
        1 + sum(other > each for other in merits) for each in merits
    ]
    assert len(set(merits)) > 4
    assert sum(row["stats"]["rounds_won"] for row in results["standings"]) == 12


def test_enough_heats_make_a_round_robin_with_a_stand_in_for_the_odd_one(world):
    teacher, *_ = tournament(world, 5, heats=50, break_seconds=0)
    while teacher.state["phase"] == "playing":
        teacher.ok("resolve")
        world.wait(0)
    met = Counter(frozenset(table["players"]) for table in teacher.state["tournament"]["tables"])
    assert (len(met), set(met.values())) == (15, {1})
    assert {row["points"] for row in teacher.state["results"]["standings"]} == {5}


def test_a_player_sees_their_own_table_and_the_stand_in_plays(world):
    teacher, *students = tournament(world, 3, bot_delay_ms=0)
    (odd,) = [table["players"][0] for table in tables(teacher) if table["players"][1] is None]
    student = next(each for each in students if each.client_id == odd)
    assert (teacher.match, [row["bot"] for row in student.state["players"]]) == (
        None,
        [None, "medium"],
    )
    student.ok("letter", letter="g")
    world.wait(0)
    assert student.match["fragment"] == "gh"


def test_someone_away_for_thirty_seconds_forfeits_and_a_latecomer_enters_at_the_next_heat(world):
    teacher, ana, *others = tournament(world, 4, heats=3)
    late = world.socket().join(teacher.code, "Zed")
    assert (late.match, late.refused("letter", letter="a")) == (None, "not_your_turn")
    ana.drop()
    world.wait(29.9)
    (table,) = [each for each in tables(teacher) if ana.client_id in each["players"]]
    assert not table["done"]
    world.wait(0.1)
    (table,) = [each for each in tables(teacher) if ana.client_id in each["players"]]
    assert {table["winner"], ana.client_id} == set(table["players"])
    teacher.ok("resolve")
    world.wait(5)
    paired = {each for table in tables(teacher) for each in table["players"]}
    assert paired == {each.client_id for each in (late, *others)}
    ana = world.returning(ana)
    teacher.ok("resolve")
    teacher.ok("next_round")
    assert ana.match["round"] == 1


def test_leaving_forfeits_at_once_and_the_heat_goes_on(world):
    teacher, ana, *others = tournament(world)
    ana.ok("leave")
    assert teacher.last("table_end")["message"].endswith("wins, since Ana has gone")
    lose_heat(others)
    world.wait(5)
    assert sorted(table["players"].count(None) for table in tables(teacher)) == [0, 1]


def test_those_who_have_finished_watch_another_table_and_keep_their_seat(world):
    teacher, *students = tournament(world)
    by_id = {each.client_id: each for each in students}
    done, going = tables(teacher)
    loser, mover = by_id[done["players"][0]], by_id[going["players"][0]]
    assert loser.refused("watch", code=loser.code, board=going["board"]) == "wrong_phase"
    loser.ok("letter", letter="x")
    loser.ok("watch", code=loser.code, board=going["board"])
    mover.ok("letter", letter="g")
    assert loser.events("update")[-1]["state"]["match"]["fragment"] == "g"
    assert loser.refused("letter", letter="h") == "wrong_phase"
    world.wait(60)
    assert teacher.events("standings")[-1]["top_tables"][0]["match"]["fragment"] == "g"
    lose_heat(students)
    world.wait(5)
    assert loser.me["connected"]
    versions = [update["state"]["version"] for update in loser.events("update")]
    assert versions == sorted(versions)


def test_hangman_tables_share_words_that_the_projector_never_sees(world):
    teacher, *students = tournament(world, game="hangman", rounds=2, break_seconds=0)
    projector = world.socket()
    projector.ok("watch", code=teacher.code, token=teacher.token)
    assert (
        projector.refused("watch", code=teacher.code, token=teacher.token, board="b1")
        == "not_allowed"
    )
    asked = []
    for _ in range(3):
        (word,) = {word_of(each) for each in students}
        asked.append(word)
        for student in [each for each in students if each.has_turn]:
            student.ok("guess", word=word)
        world.wait(1)
    assert len(set(asked)) == 3
    assert [len(each.payloads("round_end")) for each in students] == [3] * 4
    assert {table["points"][0] for table in tables(teacher, 1)} == {1}
    seen = json.dumps([projector.events("update"), projector.events("standings"), projector.state])
    assert [word for word in [*WORDS, "clue "] if word in seen.replace('"clue"', "")] == []
    assert sum(row["knew"] for row in teacher.fetch("/report.json").json["words"]) == 6


def test_a_restart_forfeits_nobody(world):
    teacher, *students = tournament(world)
    world.restart()
    teacher = world.returning(teacher)
    world.wait(600)
    students = [world.returning(each) for each in students]
    assert [table["done"] for table in tables(teacher)] == [False, False]
    lose_heat(students)
    assert teacher.state["tournament"]["break_ms"] == 5000


def test_bots_alone_play_it_out(world):
    (teacher,) = world.classroom(0, mode="tournament", game="ghost", bot_delay_ms=0)
    for level in ("easy", "medium", "hard"):
        teacher.ok("add_bot", level=level)
    teacher.ok("start")
    world.wait(600)
    assert [table["done"] for table in teacher.state["tournament"]["tables"]] == [True] * 4


@pytest.mark.parametrize("count", [9, 28, 61])
def test_comings_and_goings_bring_no_rematch_and_no_second_stand_in(count):
    rng, seated, played = Random(count), [f"p{number}" for number in range(count)], []
    for heat in range(4 if count < 10 else 10):
        seated.append(f"late{heat}")
        if heat % 2:
            seated.remove(rng.choice(seated))
        here = rng.sample(seated, len(seated) - rng.randrange(3))
        ranked = league.entrants(here, played)
        leads = {each.id: each.lead for each in ranked}
        pairs = pairing.pair(ranked, seated, 4)
        assert sorted(each for both in pairs for each in both if each) == sorted(here)
        assert len(pairs) == (len(here) + 1) // 2
        for first, second in pairs:
            starts_second, points = not second and leads[first] > 0, rng.choice([(2, 0), (0, 2)])
            played.append(league.Table(heat, "", (first, second), starts_second, points))
    for entrant in league.entrants(seated, played):
        assert len(set(entrant.met)) == len(entrant.met)
        assert abs(entrant.lead) <= 3


def test_of_those_with_no_new_opponent_the_stand_in_goes_to_one_who_has_not_had_it():
    met = {"ana": [], "ben": ["cy", "dee"], "cy": ["ben", "dee", None], "dee": ["ben", "cy"]}
    ranked = [pairing.Entrant(name, 0, 0, others) for name, others in met.items()]
    pairs = pairing.pair(ranked, [*met, "away"], 2)
    assert sorted(first for first, second in pairs if not second) == ["ben", "dee"]


@pytest.mark.parametrize("game", ["hangman", "ghost"])
def test_a_script_that_knows_nothing_of_tournaments_plays_one_through(world, game):
    teacher, *scripts = tournament(world, 3, game=game, rounds=1, heats=3, bot_delay_ms=0)
    for _ in range(200):
        for script in scripts:
            state = script.events("update")[-1]["state"]
            turn = state["phase"] == "playing" and state["match"]["turn"]
            if turn and turn["client_id"] == script.client_id:
                letter = min(set(ascii_lowercase) - set(state["match"].get("guessed", "")))
                script.ok("letter", letter=letter, turn=turn["id"])
        world.wait(1)
    assert [table["ending"] for table in teacher.state["tournament"]["tables"]] == ["played"] * 6
    for script in scripts:
        states = [update["state"] for update in script.events("update")]
        assert all(state["match"] for state in states if state["phase"] == "playing")
        assert len(script.payloads("game_over")) == 1


def test_each_table_says_how_it_ended_and_the_standings_follow_at_once(world):
    teacher, *students = tournament(world, 6)
    by_id = {each.client_id: each for each in students}
    lost, left, _ = (by_id[table["players"][0]] for table in tables(teacher))
    lost.ok("letter", letter="x")
    left.ok("leave")
    teacher.ok("resolve")
    assert [table["ending"] for table in tables(teacher)] == ["played", "forfeit", "host"]
    assert [row["points"] for row in teacher.state["standings"]] == [2, 2, 1, 1, 0]
    teacher.ok("kick", client_id=teacher.state["standings"][0]["client_id"])
    assert [row["rank"] for row in teacher.state["standings"]] == [1, 2, 2, 4]


def test_a_player_in_a_crowd_is_sent_their_own_table_and_a_few_to_watch(world):
    teacher, *students = tournament(world, 30)
    ana = next(each for each in students if each.has_turn)
    assert len(tables(ana)) == 1
    ana.ok("letter", letter="x")
    own, *others = tables(ana)
    assert (own["done"], len(others), ana.state["tournament"]["playing"]) == (True, 4, 14)
    ana.ok("watch", code=ana.code, board=others[0]["board"])
    assert (ana.me["in_match"], len(ana.state["players"])) == (False, 3)
    ana.ok("watch", code=ana.code, board=None)
    teacher.ok("resolve")
    assert {len(each.payloads("table_end")) for each in students} == {1}
    teacher.ok("finish")
    assert (len(tables(ana)), len(tables(teacher))) == (1, 15)


def test_a_latecomer_cannot_read_hangmans_words_at_another_table(world):
    teacher, *_ = tournament(world, game="hangman")
    late = world.socket().join(teacher.code, "Zed")
    assert not late.state["tournament"]["may_watch"]
    assert late.refused("watch", code=late.code, board=tables(teacher)[0]["board"]) == "not_allowed"


def test_the_results_send_every_table_to_the_host_but_not_to_each_player(world):
    teacher, ana, *_ = tournament(world, 14, heats=1)
    teacher.ok("resolve")
    ana.ok("ready")
    world.wait(1)
    sent = [each.events("update")[-1]["state"] for each in (teacher, ana)]
    assert [state["phase"] for state in sent] == ["results"] * 2
    assert len(sent[1]["tournament"]["tables"]) < len(sent[0]["tournament"]["tables"]) == 7
