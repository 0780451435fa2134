import pytest

from tests.support.world import spell


def ghost(world, count=2, **settings):
    return world.match(count, game="ghost", **settings)


def test_finishing_a_word_loses_the_round(world):
    first, second = ghost(world)
    spell("ghost", first, second)
    outcome = second.match["outcome"]
    assert outcome["reason"] == "completed_word"
    assert (outcome["fragment"], outcome["loser"]) == ("ghost", first.client_id)
    assert (first.me["lives"], first.me["points"]) == (2, 0)
    assert (second.me["lives"], second.me["points"]) == (3, 1)


def test_a_word_below_the_minimum_length_does_not_count(world):
    players = ghost(world)
    spell("CAT", *players)
    assert (players[0].match["fragment"], players[0].match["outcome"]) == ("cat", None)


def test_leaving_the_dictionary_loses_and_shows_an_example(world):
    first, second = ghost(world)
    spell("shx", first, second)
    outcome = first.match["outcome"]
    assert (outcome["reason"], outcome["example"]) == ("no_such_prefix", "shin")


def test_a_short_word_keeps_a_prefix_alive(world):
    players = ghost(world, min_length=8)
    spell("dog", *players)
    assert players[0].match["outcome"] is None


def test_running_out_of_time_loses(world):
    first, _ = ghost(world)
    world.wait(20)
    assert first.match["outcome"]["reason"] == "timeout"
    assert first.me["lives"] == 2


def test_without_a_timer_only_an_away_side_times_out(world):
    first, second = ghost(world, turn_seconds=None)
    world.wait(600)
    first.drop()
    world.wait(59)
    assert second.match["outcome"] is None
    world.wait(1)
    assert second.match["outcome"]["loser"] == first.client_id


@pytest.mark.parametrize(
    ("command", "fields"),
    [("skip", {}), ("guess", {"word": "ghost"}), ("letter", {"letter": "é"})],
)
def test_only_letters_from_a_to_z_are_moves(world, command, fields):
    first, _ = ghost(world)
    assert first.refused(command, **fields) == "invalid"


def test_the_rest_rank_by_how_long_they_lasted(world):
    first, second, third = players = ghost(world, 3, lives=1, break_seconds=0)
    spell("gx", *players)
    assert second.me["lives"] == 0
    assert third.has_turn
    spell("x", *players)
    assert [player.standing["rank"] for player in (first, third, second)] == [1, 2, 3]
    assert [player.standing["outcome"] for player in players] == ["win", "lose", "lose"]
    assert first.standing["stats"] == {
        "rounds_won": 2,
        "rounds_lost": 0,
        "eliminations": 1,  # nobody moved before the second loser
        "letters_played": 1,
        "timeouts": 0,
    }


def test_on_finish_most_lives_wins(world):
    first, second = ghost(world)
    first.ok("letter", letter="x")
    host = first if first.client_id == first.state["host"] else second
    host.ok("finish")
    assert (first.standing["outcome"], second.standing["outcome"]) == ("lose", "win")


def test_the_round_shows_where_a_won_position_was_let_go(world):
    first, second = ghost(world)
    spell("ghx", first, second)
    slip = first.match["outcome"]["slip"]
    assert (slip["fragment"], slip["played"]) == ("", "g")
    assert slip["better"] in "abcds"
    world.wait(5)
    spell("gx", first, second)
    assert first.match["outcome"]["slip"]["fragment"] == "g"
    assert first.match["outcome"]["slip"]["better"] == "h"


def test_a_loser_who_never_had_a_win_made_no_slip(world):
    first, second = ghost(world)
    spell("shin", first, second)
    assert first.match["outcome"]["slip"] is None


def test_three_sides_get_no_analysis(world):
    players = ghost(world, 3)
    spell("x", *players)
    assert players[0].match["outcome"]["slip"] is None


def test_a_rude_losing_fragment_is_not_shown(world):
    players = ghost(world)
    spell("shit", *players)
    assert players[0].match["fragment"] == players[0].match["outcome"]["fragment"] == "s***"
    assert "shit" not in str(players[0].events("update"))


def test_a_latecomer_watches_until_the_next_match(world):
    players = ghost(world)
    late = world.socket().join(players[0].code, "Zed")
    assert (late.me["in_match"], late.me["lives"]) == (False, None)
    assert late.refused("letter", letter="g") == "not_your_turn"


def test_the_match_ends_when_too_few_sides_remain(world):
    first, second = ghost(world)
    first.ok("leave")
    assert second.standing["outcome"] == "win"


def test_bots_alone_play_while_their_instructor_is_there(world):
    (teacher,) = world.classroom(0, game="ghost")
    teacher.ok("add_bot", level="easy")
    teacher.ok("add_bot", level="hard")
    teacher.ok("start")
    teacher.drop()
    world.wait(600)
    teacher = world.returning(teacher)
    assert teacher.match["fragment"] == ""
    world.wait(600)
    assert [row["outcome"] for row in teacher.state["results"]["standings"]] == ["win", "lose"]


def test_a_pause_stops_an_away_sides_minute(world):
    teacher, *students = world.class_match(2, game="ghost", teams=0, turn_seconds=None)
    world.wait(50)
    next(student for student in students if student.has_turn).drop()
    world.wait(5)
    teacher.ok("pause")
    world.wait(100)
    teacher.ok("resume")
    world.wait(54)
    assert teacher.match["outcome"] is None
    world.wait(1)
    assert teacher.match["outcome"]["reason"] == "timeout"
