"""A refusal is free, so it must tell nothing about the word."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.rules.moves import Move
from game.words.entries import Entry
from tests.support.hangman import Round

LIST = [
    *map(Entry, ["banana", "an (ana)", "la banana", "ねこ", "猫", "ネコ", "кот"]),
    Entry("le nana", also=("la ban", "ana", "שן")),
]
PIECES = ["b", "an", "ana", "n", "(b)", "(an)", "(ana)", "(", ")", "la ", "le ", "ねこ", "猫", "שן"]
GUESSES = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
MOVES = st.builds(Move, st.just("guess"), GUESSES) | st.builds(
    Move, st.just("letter"), st.sampled_from("abñкねネ猫犬ש")
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(MOVES, min_size=2, max_size=12), st.sampled_from(["optional", "required"]))
@example([Move("guess", "an"), Move("guess", "(b)an(ana)")], "optional")
@example([Move("guess", "le banana"), Move("guess", "(le) banana")], "required")
def test_every_word_of_a_list_refuses_the_same_moves(moves, articles):
    rounds = [Round(secret, LIST, articles=articles, max_strikes=20) for secret in LIST]
    for move in moves:
        refusals = [each.refusal_of(move) for each in rounds if not each.ending]
        assert all(refusal == refusals[0] for refusal in refusals)


def test_brackets_buy_no_free_guess(world):
    (ana,) = world.match(1, ["banana"])
    for guess in ("an", "(or)an(ge)", "(pl)an(et)"):
        ana.ok("guess", word=guess)
    assert ana.match["strikes"] == 3
    assert ana.refused("guess", word="orange") == "already_guessed"
