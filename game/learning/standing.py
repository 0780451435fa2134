"""Where a student stands on each word, which follows from their attempts."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from game.learning.attempts import Attempt, History, Result

FRESH_SECONDS = 60 * 60  # for so long after seeing a word, typing it may be only copying
MOST_WRONG = 5  # spellings kept for one student and one word


class WordStanding(Struct, array_like=True, gc=False):
    """One student's attempts at one word, added up."""

    first: Result
    last: Result  # where they stand
    tries: int = 0
    wrong: tuple[str, ...] = ()
    shown_at: float = 0  # by the last attempt that they did not know

    def add(self, attempt: Attempt) -> None:
        """A miss lowers it, and an aided right answer lifts a miss but lowers nothing."""
        result, is_judged_today = attempt.result, attempt.kind and attempt.counts
        if result != "knew":
            self.shown_at = attempt.at
        elif is_judged_today and is_fresh(self.shown_at, attempt.at):
            result = "helped"  # shown in another room, of which this one had not heard
        if not (is_judged_today and result == "helped" and self.last == "knew"):
            self.last = result
        self.tries += 1
        if attempt.wrong:
            self.wrong = tuple(dict.fromkeys((*self.wrong, *attempt.wrong)))[-MOST_WRONG:]


def standings(attempts: Iterable[Attempt]) -> dict[str, WordStanding]:
    """By item. Leave out the attempts that do not count, except for one match's own report."""
    found: dict[str, WordStanding] = {}
    # By each attempt's own time: a week's practice may begin before a race and end after it.
    for attempt in sorted(attempts, key=attrgetter("at")):
        if attempt.item not in found:
            found[attempt.item] = WordStanding(attempt.result, attempt.result)
        found[attempt.item].add(attempt)
    return found


def is_fresh(shown_at: float, now: float) -> bool:
    return now - shown_at < FRESH_SECONDS


def freshly_shown(history: History, now: float) -> dict[str, float]:
    """When they last saw each word that is still fresh, their own unaided answers aside."""
    times = [(each.at, each.item) for each in history.attempts if each.result != "knew"]
    times += [(at, item) for item, at in history.shown.items()]
    return {item: at for at, item in sorted(times) if is_fresh(at, now)}
