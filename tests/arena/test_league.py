"""The arena's games, faults and reports, with real processes and a small dictionary."""

import csv
import json
from contextlib import closing

import pytest

from game.arena import results
from game.arena.answers import read_answer
from game.arena.entrants import enter, names_of
from game.arena.league import League, Standing, Tally
from game.arena.process import BotError, BotProcess
from game.arena.referee import Referee
from game.words.dictionary import Dictionary
from tests.support.bot_files import GHOST_STARTER, HANGMAN_STARTER, moving, write_bot

WORDS = ["apple", "banana", "cherry", "goal", "gone", "goose", "grape", "lemon", "melon", "peach"]
TEXT = "\n".join(WORDS)
PATIENT = 20


def play(*sources, game="ghost", games=4, seed=1):
    entrants = enter(list(map(str, sources)), lambda path: BotProcess(path, TEXT, seed=seed))
    referee = Referee(game, Dictionary(WORDS, WORDS), (games + 1) // 2, seed, PATIENT)
    with closing(League(entrants, referee, games)) as league:
        league.load()
        return {each.name: each for each in league.play(lambda played: None)}


def counts(tally):
    return tally.won, tally.drawn, tally.lost


@pytest.mark.parametrize(("game", "file"), [("ghost", GHOST_STARTER), ("hangman", HANGMAN_STARTER)])
def test_copies_of_a_bot_are_level_and_a_seed_repeats(game, file):
    def run(seed):
        table = play(file, file, "easy", "easy", "hard", game=game, games=20, seed=seed)
        return {
            name: (counts(each), each.faults, [r.verdict for r in replays_of(each)])
            for name, each in table.items()
        }

    first = run(1)
    assert first[file.stem][:2] == first[f"{file.stem} (2)"][:2]
    assert first["easy"][:2] == first["easy (2)"][:2]
    assert {(sum(games), faults) for games, faults, _ in first.values()} == {(80, 0)}
    assert run(1) == first != run(2)


def replays_of(standing):
    return [record for meeting in standing.meetings.values() for record in meeting.replays]


@pytest.mark.parametrize("game", ["ghost", "hangman"])
def test_the_view_is_a_rooms_own_and_holds_no_secret(game, tmp_path, world):
    log = tmp_path / "views"
    body = f"print(__import__('json').dumps([view, words]), file=open({str(log)!r}, 'a'))"
    play(write_bot(tmp_path, "spy", moving(body)), "easy", game=game)
    seen = [json.loads(line) for line in log.read_text().splitlines()]
    player = world.match(2, game=game)[0]
    assert [view["turn"]["client_id"] for view, _ in seen] == ["p1", "p2"] * 2
    for view, words in seen:
        assert words == WORDS
        assert view.keys() == player.match.keys() | {"settings"}
        assert view["settings"].keys() == player.state["settings"].keys()
        assert not any(word in json.dumps(view) for word in WORDS)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (moving("return 1 / 0"), ", line 3: raised ZeroDivisionError: division by zero"),
        (moving("return random.choice([])"), ", line 3: raised IndexError"),
        (moving("sys.exit()"), ", line 3: called exit()"),
        (moving("os._exit(7)"), ", line 2: ended its process, with code 7"),
        (moving("pass"), ", line 2: move returned None. It must return a letter or a word"),
        (moving("return object"), ", line 2: move returned <class 'object'>. It must"),
        (moving("return 'a' * 10**6"), ", line 2: move returned 'aaaaaaaaaaaa...a"),
        (moving("return '7'"), ", line 2: move returned '7'. Choose a single letter from a to z."),
        (moving("return 'goal'"), ", line 2: move returned 'goal'. This game takes one letter"),
        (moving("return {'letter': 5}"), ", line 2: move returned {'letter': 5}. Expected str"),
        ("def move(view): pass", ", line 1: raised TypeError: move() takes 1 positional"),
        ("x = 1\ndef move(:", ", line 2: has a syntax error"),
        ("\0", ": raised SyntaxError"),
        ("move = 3", ": has no function move(view, words)"),
        ("import nowhere", ", line 1: raised ModuleNotFoundError: No module named 'nowhere'"),
    ],
)
def test_a_fault_loses_the_game_and_is_explained(source, told, tmp_path):
    table = play(write_bot(tmp_path, "ana", source), "hard")
    ((mistake, games),) = table["ana"].mistakes.items()
    assert mistake.startswith(f"ana.py{told}")
    assert games == table["ana"].lost == table["hard"].won == 4
    assert table["hard"].faults == 0


def test_a_letter_that_was_tried_is_a_fault(tmp_path):
    table = play(write_bot(tmp_path, "ana", moving("return 'e'")), "easy", game="hangman")
    assert table["ana"].mistakes == {
        "ana.py, line 2: move returned 'e'. e has been tried already.": 4
    }


def test_a_bot_for_the_other_game_gets_a_hint():
    standings = list(play(HANGMAN_STARTER, "easy").values())
    text = results.as_text(results.Results("Ghost", 4, 1, standings))
    assert text.endswith("hangman_bot may be written for another game than Ghost: see --game.")


def test_a_file_that_cannot_load_beats_no_file_that_can(tmp_path):
    table = play(write_bot(tmp_path, "ana", "def ("), write_bot(tmp_path, "ben", moving("pass")))
    assert (counts(table["ana"]), counts(table["ben"])) == ((0, 0, 4), (4, 0, 0))


def test_two_bots_that_only_skip_draw(tmp_path):
    path = write_bot(tmp_path, "ana", moving("return {'skip': True}"))
    assert counts(play(path, path, game="hangman", games=1)["ana"]) == (0, 1, 0)


def test_printing_reading_and_neighbours_are_harmless(tmp_path):
    write_bot(tmp_path, "helper", "LETTER = 'G'")
    write_bot(tmp_path, "string", "raise SystemExit")
    source = """
        import os, string, sys, helper
        print("loading", input("name?"))
        def move(view, words):
            print("猫" * 100_000, sys.stdin.read(), input())
            os.write(1, b"{}\\n")
            os.write(2, b"!" * 100_000)
            return helper.LETTER
        if __name__ == "__main__":
            sys.exit()
    """
    with closing(BotProcess(write_bot(tmp_path, "ana", source), TEXT)) as bot:
        assert [bot.ask({}, PATIENT).value for _ in range(2)] == ["G", "G"]
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize("hang", ["time.sleep(99)", "[0 for _ in iter(int, 1) if _]"])
def test_a_bot_that_hangs_is_told_where_and_plays_again(hang, tmp_path):
    path = write_bot(tmp_path, "ana", moving(f"return {hang} if view else 'a'"))
    with closing(BotProcess(path, TEXT)) as bot:
        with pytest.raises(BotError, match=r"ana.py, line 3: took more than 0.1 s over a move"):
            bot.ask({"hang": True}, 0.1)
        assert bot.ask({}, PATIENT).value == "a"


def test_a_bot_that_never_answers_is_not_waited_for_for_ever(tmp_path):
    starts = tmp_path / "starts"
    source = moving("time.sleep(99)") + f"open({str(starts)!r}, 'ab', 0).write(b'.')"
    with closing(BotProcess(write_bot(tmp_path, "ana", source), TEXT)) as bot:
        for _ in range(15):
            with pytest.raises(BotError, match="took more than"):
                bot.ask({}, 0.01)
    assert len(starts.read_text()) == 10


def test_a_slow_import_has_a_limit_of_its_own(tmp_path):
    path = write_bot(tmp_path, "ana", moving("return 'a'") + "time.sleep(2)")
    with closing(BotProcess(path, TEXT)) as bot:
        assert bot.ask({}, 1).value == "a"
    with pytest.raises(BotError, match="line 4: took more than 1 s to import"):
        BotProcess(path, TEXT, load_seconds=1).load()


@pytest.mark.parametrize(
    ("answer", "view", "command"),
    [
        (" E\n", {}, ("letter", {"letter": "E"})),
        ("कि", {}, ("letter", {"letter": "कि"})),
        ("ice cream", {}, ("guess", {"word": "ice cream"})),
        ("skip", {"setting": True}, ("set_word", {"word": "skip"})),
        ({"guess": "猫"}, {}, ("guess", {"word": "猫"})),
        ({"letter": "e", "end": "left"}, {}, ("letter", {"letter": "e", "end": "left"})),
        ({"set_word": "pear", "clue": "?"}, {}, ("set_word", {"word": "pear", "clue": "?"})),
        ({"challenge": True}, {}, ("challenge", {})),
    ],
)
def test_each_form_of_answer(answer, view, command):
    assert read_answer(answer, view) == command


@pytest.mark.parametrize(
    "answer", ["", 3, ["a"], {"leave": True}, {"skip": False}, {"skip": True, "letter": "a"}]
)
def test_nonsense_is_no_command(answer):
    with pytest.raises(ValueError, match="must return a letter"):
        read_answer(answer, {})


def test_namesakes_are_told_apart():
    sources = ["ana/bot.py", "ben/bot.py", "ben/bot.py", "cy/easy.py", "easy", "v1.2.py"]
    assert names_of(sources) == ["ana/bot", "ben/bot", "ben/bot (2)", "cy/easy", "easy", "v1.2"]


def test_the_interval_is_wilsons():
    assert Tally(won=81, lost=182).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Tally(lost=20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert Tally(won=1, drawn=2, lost=1).score == 0.5


def test_no_name_is_a_formula():
    names = ["=1+1", "@a", "-b", "+c", "d;=1", "zoë, {0}"]
    outcome = results.Results("Ghost", 1, 1, [Standing(won=1, name=name, rank=1) for name in names])
    text = results.as_csv(outcome).decode("utf-8-sig")
    written = [row["name"] for row in csv.DictReader(text.splitlines())]
    assert written == ["'=1+1", "'@a", "'-b", "'+c", "d;=1", "zoë, {0}"]
    assert '"d;=1"' in text
    assert "zoë, {0}" in results.as_text(outcome)
