import pytest
from msgspec import json, msgpack, to_builtins

from game.phrases import english
from game.words.entries import Entry, UnplayableError, identified, make_entry


def test_the_wire_always_has_a_clue_but_no_empty_note_or_also():
    assert to_builtins(make_entry("cat", "", " ", ["", "cat"])) == {"word": "cat", "clue": None}
    full = make_entry("le vélo", "bike", " m. ", ["la  bicyclette", "la bicyclette"])
    assert json.decode(json.encode(full)) == {
        "word": "le vélo",
        "clue": "bike",
        "note": "m.",
        "also": ["la bicyclette"],
    }


def test_a_list_stored_without_notes_decodes():
    stored = msgpack.encode([{"word": "cat", "clue": None}])
    assert msgpack.decode(stored, type=list[Entry]) == [Entry("cat")]


@pytest.mark.parametrize("word", ["a", "I", "я", "물", "め", "ア", "水"])
def test_one_letter_syllable_or_ideograph_is_a_word(word):
    assert make_entry(word).word == word


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"word": "7"}, "the word has no letter to guess"),
        ({"note": "n" * 101}, "the note is longer than 100 characters"),
        ({"also": ["a" * 41]}, "another answer is longer than 40 characters"),
        ({"word": "cat" + " " * 2000}, "the word is longer than 40 characters"),
        ({"clue": "pet" + " " * 2000}, "the clue is longer than 300 characters"),
        ({"also": ["puss" + " " * 2000]}, "another answer is longer than 40 characters"),
        ({"also": ["42"]}, "another answer has no letter to guess"),
        ({"also": list("abcdefghi")}, "there are more than 8 other answers"),
    ],
)
def test_a_refusal_is_a_clause_for_scripts_and_a_sentence_for_people(fields, reason):
    with pytest.raises(UnplayableError) as refused:
        make_entry(**{"word": "cat", **fields})
    assert str(refused.value) == reason
    assert english(refused.value.phrase) == reason.capitalize() + "."


def test_one_spelling_with_two_clues_is_two_items_and_a_repeat_is_none():
    river, money = Entry("bank", "of a river"), Entry("bank", "for money")
    items = identified([river, money, river, Entry("bank", "of keys")])
    assert [each.item for each in items] == ["bank", "bank (2)", "bank (3)"]
    assert identified(items[::-1]) == items[::-1]


def test_a_new_entry_does_not_take_the_item_of_one_that_was_corrected():
    items = identified([Entry("form"), Entry("from", id="form")])
    assert [each.item for each in items] == ["form (2)", "form"]
