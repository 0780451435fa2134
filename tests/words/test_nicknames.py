import random
from itertools import product

from game.room.names import read_name
from game.words.filter import is_rude, is_unsuitable
from game.words.nicknames import ADJECTIVES, ANIMALS, friendly_name

EVERY_NAME = {f"{adjective} {animal}" for adjective, animal in product(ADJECTIVES, ANIMALS)}


def test_there_are_thousands_of_names_and_all_fit():
    assert len(EVERY_NAME) > 5000
    assert max(map(len, EVERY_NAME)) <= 24


def test_no_name_is_rude():
    assert list(filter(is_rude, EVERY_NAME)) == []
    assert list(filter(is_unsuitable, ADJECTIVES + ANIMALS)) == []


def test_no_name_teases():
    taunts = "Big Fat Tiny Slow Lazy Silly Special Pig Cow Whale Hippo Monkey Ape Rat Sloth Beaver"
    assert set(taunts.split()).isdisjoint(ADJECTIVES + ANIMALS)


def test_the_seed_decides_the_name():
    names = [friendly_name(random.Random(seed)) for seed in range(30)]
    assert names == [friendly_name(random.Random(seed)) for seed in range(30)]
    assert len(set(names)) > 25
    assert set(names) <= EVERY_NAME


def test_a_translated_page_is_offered_a_name_in_its_own_language(world):
    english = {*ADJECTIVES, *ANIMALS}
    for language in ("ar", "de", "es", "fr"):
        made = {friendly_name(random.Random(seed), language) for seed in range(300)}
        assert all(read_name(name) == name for name in made)
        assert sum(english.issuperset(name.split()) for name in made) < len(made) / 10
    offered = world.web.get("/api/friendly-name?lang=ar").json["name"]
    assert not offered.isascii()
