"""No text is worked on at a length that could hold the server up, and lists are rationed."""

import gzip
import unicodedata

import pytest

from game.service import limits
from game.words.text import tidy
from tests.support.desks import Teacher

MARKS = "a" + "\u0301\u0323" * 40_000
LONG_LIST = [{"word": f"word {number}", "clue": "\u0416" * 300} for number in range(5000)]


@pytest.fixture(autouse=True)
def nothing_long_is_normalised(monkeypatch):
    normalize, lengths = unicodedata.normalize, [0]

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text[:2000])

    monkeypatch.setattr(unicodedata, "normalize", measured)
    yield
    assert max(lengths) <= 2000


@pytest.mark.parametrize("field", ["word", "clue", "note", "sentence", "unit", "id", "also"])
def test_every_part_of_a_word_is_bounded(world, field):
    word = {"word": "cat", field: [MARKS] if field == "also" else MARKS}
    assert world.http().refused("create", name="Ana", words=[word]) == "invalid"
    assert Teacher(world).refused("POST", "/lists", title="Pets", words=[word]) == (400, "invalid")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("join", {"name": MARKS}),
        ("join", {"name": MARKS, "pin": "123456"}),
        ("join", {"name": "Ana", "pin": MARKS}),
        ("chat", {"text": MARKS}),
        ("guess", {"word": MARKS}),
        ("letter", {"letter": MARKS}),
        ("rename", {"client_id": "p1", "name": MARKS}),
        ("settings", {"language": MARKS}),
        ("settings", {MARKS: 1}),
        ("words", {"words": [MARKS]}),
        ("words", {"words": ["cat"], "title": MARKS}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_fields_of_commands_are_bounded(world, command, fields):
    player = world.match(2)[0] if command in ("guess", "letter") else world.friends(2)[0]
    assert player.refused(command, code=player.code, **fields) == "invalid"


@pytest.mark.parametrize("text", ["Animals", "le chat", "the cat", "7B", "Anastasia"])
def test_the_texts_in_a_desks_file_are_bounded(world, text):
    teacher = Teacher(world)
    teacher.add_list()
    teacher.add_class("Anastasia")
    lines = gzip.decompress(teacher.export()).replace(f'"{text}"'.encode(), f'"{MARKS}"'.encode())
    assert Teacher(world).refused("POST", "/import", data=gzip.compress(lines)) == (400, "invalid")


def test_tidying_shortens_only_a_run_that_no_field_could_hold():
    assert tidy("=" * 300 + " é" * 200) == "=" * 300 + " é" * 200
    assert 300 < len(tidy(MARKS)) < 500
    assert 300 < len(tidy(MARKS.replace("\u0323", "\u0323\u200b"))) < 500


def test_long_lists_are_rationed_by_their_bytes(make_world, monkeypatch):
    monkeypatch.setattr(limits, "LIST_BYTES", limits.LIST_BYTES._replace(amount=7 * 2**20))
    world = make_world(rate_limit=50)
    host = world.http().create("Ana", words=LONG_LIST)
    host.ok("words", words=LONG_LIST)
    assert host.refused("words", words=LONG_LIST) == "rate_limited"
    assert world.http().refused("create", name="Ben", words=LONG_LIST) == "rate_limited"
    assert world.store.count() == 1

    world.http().create("Ben", words=["cat", "dog"])
    world.http().create("Ms Oak", role="instructor", words=LONG_LIST)
    world.wait(12 * 60 * 60)
    world.http().create("Cy", words=LONG_LIST)


def test_guesses_at_a_pin_count_while_they_are_under_way():
    rations = limits.Limits(0, lambda: 0)
    guesses = [rations.trying_pin("Ana") for _ in range(6)]
    for guess in guesses[:5]:
        guess.__enter__()
    with pytest.raises(limits.RefusalError, match="Too many wrong PINs"):
        guesses[5].__enter__()

    guesses[0].__exit__(None, None, None)  # it was the right one, which costs nothing
    with rations.trying_pin("Ana"):
        pass
