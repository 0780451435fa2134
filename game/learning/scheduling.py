"""Which words a student should practise next, by spaced repetition over calendar days."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, tzinfo
from itertools import takewhile
from random import Random

from game.learning.attempts import Attempt
from game.learning.standing import is_fresh, standings

SHARE_FOR_WAITING = 1 / 3
STUBBORN_MISSES = 4  # more than one set can give a word
KNOWN_WAITS_SECONDS = 7 * 24 * 60 * 60


def choose_set(
    items: Sequence[str],
    attempts: Sequence[Attempt],
    just_missed: Collection[str],
    size: int,
    now: datetime,
    rng: Random,
) -> list[int]:
    """Places in `items`. `now` is in the time zone whose days count."""
    counted = sorted((each for each in attempts if each.counts), key=lambda each: each.at)
    by_item: dict[str, list[Attempt]] = {}
    for attempt in counted:
        by_item.setdefault(attempt.item, []).append(attempt)
    places, puzzled = rng.sample(range(len(items)), len(items)), Counter(a.item for a in attempts)
    unseen = sorted(
        (at for at in places if items[at] not in by_item), key=lambda at: puzzled[items[at]]
    )
    seen = [at for at in places if items[at] in by_item]
    urgency = {at: _urgency(by_item[items[at]], now) for at in seen}
    seen.sort(key=urgency.__getitem__)
    missed = [at for at in seen if items[at] in just_missed]
    due = [at for at in seen if not urgency[at][0]]
    overdue = sorted(
        (at for at in due if items[at] not in just_missed),
        key=lambda at: _place_in_line(by_item[items[at]]),
    )
    waiting = [*unseen, *overdue][: math.ceil(size * SHARE_FOR_WAITING)]
    # Words that are missed set after set must not keep the rest of the list away for good.
    first = [at for at in missed if not _is_stubborn(by_item[items[at]])]
    ranked = [*first, *waiting, *missed, *due, *unseen, *seen]
    return [*dict.fromkeys(ranked)][:size]


def _place_in_line(attempts: list[Attempt]) -> tuple[bool, float]:
    """Who has waited longest. To ask a known word again tells less, so it queues from later."""
    last = attempts[-1]
    return _is_stubborn(attempts), last.at + KNOWN_WAITS_SECONDS * (last.result == "knew")


def _is_stubborn(attempts: list[Attempt]) -> bool:
    since_known = takewhile(lambda each: each.result != "knew", reversed(attempts))
    return sum(each.result == "missed" for each in since_known) >= STUBBORN_MISSES


def _urgency(attempts: list[Attempt], now: datetime) -> tuple[bool, int, float]:
    """Lowest first: whether it can wait, how well it stands, and then how sure it is."""
    (standing,) = standings(attempts).values()
    last_at = attempts[-1].at
    if standing.last == "missed":
        return False, 0, last_at
    if standing.last == "helped":
        # Asked again while it is fresh, it could not be shown to be known.
        return is_fresh(standing.shown_at, now.timestamp()), 1, last_at
    due, stability = _memory(attempts, now.tzinfo)
    return due > _day(now.timestamp(), now.tzinfo), 2, stability


def _memory(attempts: list[Attempt], zone: tzinfo | None) -> tuple[datetime, float]:
    """The day on which a known word is due, and how many days it is likely to last."""
    import fsrs  # only here, to keep it out of start-up

    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card(card_id=0)
    for attempt in attempts:
        if grade := _grade(attempt):
            card, _ = scheduler.review_card(card, fsrs.Rating[grade], _day(attempt.at, zone))
    return card.due, card.stability or 0


def _grade(attempt: Attempt) -> str | None:
    """An answer that had any help but a second go says nothing of memory."""
    if attempt.result == "knew":
        return "Good"
    if attempt.help == "slip" or (attempt.verdict == "nearly" and not attempt.help):
        return "Hard"
    return "Again" if attempt.result == "missed" or not attempt.kind else None


def _day(at: float, zone: tzinfo | None) -> datetime:
    """fsrs counts whole spans of 24 hours, so it is given each day as its midnight."""
    local = datetime.fromtimestamp(at, zone)
    return datetime(local.year, local.month, local.day, tzinfo=UTC)
