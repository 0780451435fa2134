import pytest

from tests.support.world import spell


def start(world, count=3, bots=0, **settings):
    """Friends in a match, from the one who sets first."""
    players = world.friends(count, wordlist="players", **settings)
    for _ in range(bots):
        players[0].ok("add_bot", level="hard")
    for player in players:
        player.ok("ready")
    return sorted(players, key=lambda player: not player.has_turn)


def setter_among(*players):
    [setter] = [each for each in players if each.client_id == each.match["setter"]]
    assert setter.has_turn
    assert setter.match["setting"]
    return setter


def play_round(*players):
    setter = setter_among(*players)
    setter.ok("set_word", word="at")
    spell("at", *players)
    return setter


def test_the_others_guess_and_the_setter_scores_for_each_strike(world):
    setter, *others = start(world)
    assert setter.match["blanks"] == []
    setter.ok("set_word", word="Quokka", clue="a quokka smiles")
    assert (others[0].match["clue"], others[0].match["setting"]) == ("a ___ smiles", False)
    for letter in "zxkw":
        assert not setter.has_turn
        spell(letter, *others)
    assert setter.me["points"] == 30
    assert sum(each.me["points"] for each in others) == 20


def test_the_word_is_in_no_frame_until_the_round_ends(world):
    setter, guesser = start(world, 2)
    heard = [setter.ok("set_word", word="quokka"), setter.ok("review"), guesser.ok("review")]
    spell("kz", guesser)
    for path in ("", "/words", "/report.json"):
        for each in (setter, guesser):
            headers = {"Authorization": f"Bearer {each.token}"}
            reply = world.web.get(f"/api/rooms/{setter.code}{path}", headers=headers)
            assert reply.status_code < 500
            heard.append(reply.text)
    heard += [each.events("update") for each in (setter, guesser)]
    assert "quokka" not in str(heard).lower()
    guesser.ok("guess", word="quokka")
    assert setter.last("round_end")["word"] == "quokka"


def test_everyone_sets_in_turn_for_as_many_rounds_as_were_set(world):
    players = start(world, rounds=4, break_seconds=0)
    setters = [play_round(*players) for _ in range(4)]
    assert set(setters[:3]) == set(players)
    assert setters[3] is setters[0]
    assert len(players[0].state["results"]["rounds"]) == 4


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"word": "sh1t"}, "word"),
        ({"word": "f(x)uck"}, "word"),
        ({"word": "mierda"}, "word"),
        ({"word": "duck", "clue": "rhymes with fuck"}, "clue"),
        ({"word": "duck", "clue": "quack " * 60}, "clue"),
        ({"word": "123"}, "word"),
        ({"word": "x" * 41}, "word"),
    ],
)
def test_a_rude_or_unplayable_word_is_refused_and_the_turn_is_kept(world, fields, field):
    setter, _ = start(world, 2)
    reply = setter.send("set_word", **fields)
    assert (reply["error"], reply["field"]) == ("invalid", field)
    assert setter_among(setter)


def test_each_move_has_its_time(world):
    setter, guesser = start(world, 2)
    assert setter.refused("letter", letter="a") == "wrong_phase"
    assert guesser.refused("set_word", word="cat") == "not_your_turn"
    setter.ok("set_word", word="cat")
    assert setter.refused("guess", word="cat") == "not_your_turn"
    assert guesser.refused("set_word", word="dog") == "wrong_phase"


@pytest.mark.parametrize("how", ["skip", "leave", "time out", "drop"])
def test_the_next_person_sets_if_the_setter_does_not(world, how):
    setter, *others = start(world, turn_seconds=None if how == "drop" else 20)
    if how == "time out":
        world.wait(setter.turn["remaining_ms"] / 1000)
    elif how == "drop":
        setter.drop()
        world.wait(11)
    else:
        setter.ok(how)
    assert setter_among(*others).match["round"] == 1


def test_a_round_outlasts_its_setter(world):
    setter, *others = start(world, break_seconds=0)
    setter.ok("set_word", word="at")
    setter.ok("leave")
    spell("zat", *others)
    assert setter_among(*others).match["round"] == 2


def test_the_setter_never_guesses_for_a_guesser_who_is_away(world):
    setter, guesser = start(world, 2)
    setter.ok("set_word", word="cat")
    guesser.drop()
    for _ in range(6):
        world.wait(10)
        assert not (setter.turn and setter.has_turn)
    back = world.returning(guesser)
    spell("c", back)
    assert back.match["blanks"] == ["c", "_", "_"]


@pytest.mark.parametrize("word_is_set", [False, True])
def test_the_match_ends_when_nobody_is_left_to_guess(world, word_is_set):
    setter, guesser = start(world, 2)
    if word_is_set:
        setter.ok("set_word", word="cat")
    guesser.ok("leave")
    assert setter.state["results"]["ending"] == "deserted"


def test_a_bot_guesses_but_never_sets(world):
    first, second = start(world, 2, bots=1, rounds=3, turn_seconds=None, break_seconds=0)
    for setter, guesser in [(first, second), (second, first), (first, second)]:
        setter_among(setter).ok("set_word", word="ghoul")
        for _ in range(20):
            if guesser.match and not guesser.match["setting"]:
                guesser.ok("skip") if guesser.has_turn else world.wait(2)
    assert [each["solved"] for each in first.state["results"]["rounds"]] == [True] * 3


def test_bots_do_not_keep_a_match_going_for_one_person(world):
    setter, guesser = start(world, 2, bots=2)
    setter.ok("leave")
    assert guesser.state["results"]["ending"] == "deserted"


def test_a_latecomer_guesses_at_once_and_sets_in_turn(world):
    first, second = start(world, 2, break_seconds=0)
    late = world.socket().join(first.code, "Zoe")
    first.ok("set_word", word="at")
    spell("at", second, late)
    assert late.me["points"] == 10
    assert {play_round(first, second, late) for _ in range(3)} == {first, second, late}


def test_a_word_in_another_script_brings_its_keys(world):
    setter, guesser = start(world, 2)
    setter.ok("set_word", word="מים")
    assert (guesser.match["direction"], len(guesser.match["alphabet"])) == ("rtl", 22)


def test_a_restart_keeps_the_word_and_its_setter(world):
    setter, guesser = start(world, 2)
    setter.ok("set_word", word="cat")
    world.restart()
    setter, guesser = world.returning(setter), world.returning(guesser)
    spell("zc", guesser)
    assert (setter.me["points"], setter.match["blanks"]) == (10, ["c", "_", "_"])


def test_it_takes_two_friends_and_no_teams(world):
    (ana,) = world.friends(1, wordlist="players")
    assert ana.refused("settings", teams=2) == "invalid"
    ana.ok("add_bot", level="easy")
    assert ana.refused("start") == "too_few_players"
    teacher, *_ = world.classroom(2)
    assert teacher.refused("settings", wordlist="players", teams=0) == "invalid"
