from msgspec import json

from game.phrases import counted, english, phrase, player, spell_out, verbatim

NAMES = {"p1": "Ana"}.get


def test_a_phrase_is_worded_with_the_name_of_the_moment():
    said = phrase("{player} joined", player=player("p1"))
    assert english(said, NAMES) == "Ana joined"
    assert english(said, {"p1": "Anna"}.get) == "Anna joined"
    assert english(said, {}.get) == "A player joined"


def test_a_count_chooses_the_wording():
    said = [english(counted("{count} life", "{count} lives", count)) for count in (0, 1, 2)]
    assert said == ["0 lives", "1 life", "2 lives"]


def test_a_stored_phrase_reads_the_same_however_it_is_nested():
    said = phrase("Scores: {all}", all=[phrase("{who} {n}", who=player("p1"), n=5), "none"])
    text, sent = spell_out(json.decode(json.encode(said)), NAMES)
    assert text == english(said, NAMES) == "Scores: Ana 5, none"
    assert sent["args"]["all"][0]["args"]["who"] == {"player": "p1", "name": "Ana"}


def test_braces_in_an_argument_stay_text():
    assert english(verbatim("{player} {0.__class__}")) == "{player} {0.__class__}"
