"""Which words a student should practise next, by spaced repetition."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from random import Random

from game.learning.attempts import Attempt

# A word that was not known is due again after this. One that was known waits for days.
_SHORT_WAIT = (timedelta(minutes=1),)


def by_word(attempts: Iterable[Attempt]) -> dict[str, list[Attempt]]:
    history: dict[str, list[Attempt]] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        history.setdefault(attempt.item, []).append(attempt)
    return history


def choose_set(
    words: list[str], history: dict[str, list[Attempt]], size: int, now: float, rng: Random
) -> list[int]:
    """Places in `words`: those that are due, then unseen ones, then the shakiest."""
    import fsrs  # only here, to keep it out of start-up

    scheduler = fsrs.Scheduler(
        learning_steps=_SHORT_WAIT, relearning_steps=_SHORT_WAIT, enable_fuzzing=False
    )
    today = datetime.fromtimestamp(now, UTC)

    def memory(place: int) -> tuple[bool, float, float]:
        """Whether it can wait, and how sure it is."""
        card = fsrs.Card(card_id=place)
        for attempt in history[words[place]]:
            rating = fsrs.Rating.Good if attempt.result == "knew" else fsrs.Rating.Again
            card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(attempt.at, UTC))
        # On the day itself every word seems sure to be recalled, so stability decides.
        return card.due > today, scheduler.get_card_retrievability(card, today), card.stability or 0

    unseen = [place for place, word in enumerate(words) if word not in history]
    seen = sorted(
        (*memory(at), rng.random(), at) for at, word in enumerate(words) if word in history
    )
    due = [place for can_wait, *_, place in seen if not can_wait]
    shakiest = [place for can_wait, *_, place in seen if can_wait]
    return [*due, *rng.sample(unseen, min(size, len(unseen))), *shakiest][:size]
