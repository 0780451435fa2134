import pytest

from game.words.blocklists import expand


@pytest.mark.parametrize(
    ("term", "forms"),
    [
        ("cat", "cat"),
        ("cat+s", "cat cats"),
        ("fox+s", "fox foxes"),
        ("pony+s", "pony ponies"),
        ("jump+", "jump jumps jumped jumping jumper jumpers"),
        ("bake+", "bake bakes baked baking baker bakers"),
        ("hop+", "hop hops hopped hopping hopper hoppers"),
        ("carry+", "carry carries carried carrying carrier carriers"),
        ("free+", "free frees freed freeing freer freers"),
    ],
)
def test_a_term_stands_for_its_forms(term, forms):
    assert expand(term) == set(forms.split())


def test_a_longer_word_is_given_with_and_without_its_last_letter_doubled():
    assert {"traveled", "travelled"} <= expand("travel+")


def test_an_unknown_ending_is_refused():
    with pytest.raises(ValueError, match="jump"):
        expand("jump+ed")
