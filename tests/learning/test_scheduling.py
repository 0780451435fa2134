from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from game.learning import days
from game.learning.attempts import Attempt
from game.learning.scheduling import choose_set
from game.learning.standing import standings

BERLIN = ZoneInfo("Europe/Berlin")
ITEMS = [f"word {number}" for number in range(60)]


def at(day, hour):
    return datetime(2027, 3, day, hour, tzinfo=BERLIN)


def tried(item, result, moment, **more):
    return Attempt(item, result, moment.timestamp(), **{"kind": "type", **more})


def chosen(attempts, now, size=6, missed=(), items=ITEMS):
    return [items[place] for place in choose_set(items, attempts, missed, size, now, Random(1))]


def test_tuesday_morning_has_monday_afternoons_mistakes():
    attempts = [tried(item, "knew", at(1, 15)) for item in ITEMS[:20]]
    attempts += [tried(ITEMS[20], "missed", at(1, 15)), tried(ITEMS[20], "helped", at(1, 15))]
    assert ITEMS[20] in chosen(attempts, at(2, 8))


def test_a_known_word_falls_due_by_the_day_and_not_the_hour():
    attempts = [tried(ITEMS[0], "knew", at(1, 23))]
    assert [ITEMS[0] in chosen(attempts, at(day, 0)) for day in (2, 3)] == [False, True]


def test_the_last_sets_misses_come_first_and_unseen_words_get_a_third():
    attempts = [tried(item, "missed", at(1, 9)) for item in ITEMS[:20]]
    attempts += [tried(ITEMS[20], result, at(1, 10)) for result in ("missed", "helped")]
    words = chosen(attempts, at(1, 10), missed=[ITEMS[20]])
    assert (words[0], sum(word in ITEMS[21:] for word in words)) == (ITEMS[20], 2)


def test_a_slip_is_asked_again_later_than_a_blank():
    slip = tried(ITEMS[0], "helped", at(1, 9), help="slip", verdict="right")
    attempts = [slip, tried(ITEMS[1], "missed", at(1, 9))]
    attempts += [tried(item, "knew", at(2, 9)) for item in ITEMS[:2]]
    assert chosen(attempts, at(2, 12), 1, items=ITEMS[:2]) == [ITEMS[1]]


@pytest.mark.parametrize(
    ("results", "last"),
    [("knew helped", "knew"), ("missed helped", "helped"), ("knew missed", "missed")],
)
def test_where_a_student_stands(results, last):
    attempts = [tried("a", each, at(day, 9)) for day, each in enumerate(results.split(), 1)]
    assert standings(attempts)["a"].last == last


def test_what_an_earlier_release_recorded_keeps_its_marks():
    attempts = [tried("a", each, at(1, 9), kind="") for each in ("missed", "knew")]
    assert standings(attempts)["a"].last == "knew"


def test_a_day_ends_at_midnight_across_a_change_of_the_clocks():
    closes = days.end_of_day(at(25, 9).timestamp(), 7, "Europe/Berlin")
    assert datetime.fromtimestamp(closes, BERLIN).isoformat() == "2027-04-01T23:59:59+02:00"


@pytest.mark.parametrize(("misses", "others"), [(3, 0), (6, 2)])
def test_words_that_are_missed_set_after_set_make_way_for_the_rest(misses, others):
    attempts = [tried(item, "missed", at(1, 9)) for item in ITEMS[:6]] * misses
    assert len(set(chosen(attempts, at(2, 9), missed=ITEMS[:6])) - set(ITEMS[:6])) == others


@pytest.mark.parametrize(("known_on", "asked"), [(8, 6), (1, 7)])
def test_a_word_still_to_be_shown_known_goes_before_a_review_unless_that_is_long_due(
    known_on, asked
):
    attempts = [tried(item, "missed", at(11, 9)) for item in ITEMS[:2]]
    attempts += [tried(ITEMS[6], "helped", at(10, 9)), tried(ITEMS[7], "knew", at(known_on, 9))]
    items = [*ITEMS[:2], *ITEMS[6:8]]
    assert chosen(attempts, at(12, 9), 3, ITEMS[:2], items)[2] == ITEMS[asked]
