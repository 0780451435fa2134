"""Which entries of an edited list keep their history."""

import pytest

from game.words.corrections import keep_items
from game.words.entries import Entry

IS_WORD = {"cat", "car", "their", "there", "receive", "necessary", "house", "horse"}.__contains__


def entries(*rows):
    return [Entry(*row.split("=")) for row in rows]


def items(before, after):
    return [each.item for each in keep_items(before, after, IS_WORD)]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("recieve", "receive"),
        ("neccesary", "necessary"),
        ("thier", "their"),
        ("paris", "Paris"),
        ("eleve=pupil", "l'élève=pupil"),
        ("die Koffer=suitcase", "der Koffer=suitcase"),
        ("le chein=dog", "le chien=dog"),
        ("le chein=dog", "le chien=the dog"),
        ("Hause=huose", "Haus=house"),
        ("le chat=the dog", "le chat=the cat"),
        ("there=belonging to them", "their=belonging to them"),
        ("alot", "a lot"),
        ("fone=you call with it", "phone=you call with it"),
    ],
)
def test_a_corrected_entry_keeps_its_item(was, now):
    before = entries("one", was, "two")
    assert items(before, entries("two", "three", now)) == ["two", "three", before[1].word]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("cat", "car"),
        ("house", "horse"),
        ("le chat=the cat", "le chien=the dog"),
        ("le chat=a pet", "le lapin=a pet"),
        ("le chat=a pet", "le chien=a pet"),
        ("dog=a pet", "cat=a pet"),
        ("el abuelo=grandfather", "la abuela=grandmother"),
        ("la papa=potato", "el papá=dad"),
        ("le chat=the cat", "le char=the car"),
        ("猫=a pet", "犬=a pet"),
        ("go out", "go off"),
    ],
)
def test_a_word_typed_over_another_starts_afresh_even_with_its_id(was, now):
    (old,), (new,) = entries(was), entries(now)
    assert items([old], [new]) == items([old], [Entry(new.word, new.clue, id=old.item)])
    assert items([old], [new]) == [new.word]


def test_an_item_outlasts_more_saves_and_its_old_spelling_is_another_word():
    kept = keep_items(entries("form=out of"), entries("from=out of"), IS_WORD)
    assert items(kept, entries("form=a shape", "from=out of")) == ["form (2)", "form"]


def test_two_meanings_stay_apart_through_reordering_and_corrections():
    kept = keep_items([], entries("bank=by a river", "bank=for mony"), IS_WORD)
    assert items(kept, entries("bank=for money", "bank=by a river")) == ["bank (2)", "bank"]
    assert items(kept, entries("bank=for mony")) == ["bank (2)"]
    both = entries("bank=where money is kept", "bank=the side of a river")
    kept = keep_items([], entries("bank=side of a river", "bank=where mony is kept"), IS_WORD)
    assert items(kept, both) == ["bank (2)", "bank"]


def test_a_word_that_two_units_teach_is_one_item():
    twice = [Entry("said", unit="Week 1"), Entry("said", unit="Week 2")]
    assert keep_items([], twice, IS_WORD) == twice


def test_a_long_list_keeps_its_items_when_every_word_is_corrected():
    before = [Entry(f"wort{number}", f"clue {number}") for number in range(500)]
    after = [Entry(f"das W{each.word[1:]}", each.clue) for each in reversed(before)]
    assert items(before, after) == [each.word for each in reversed(before)]
