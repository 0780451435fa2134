"""Sitting a test, on words whose clues say what they are."""

from tests.support.racing import CLUED, WORDS


def exam(world, count=2, words=CLUED, **settings):
    return world.class_match(count, words, mode="test", **settings)


def word_on(student):
    return WORDS[int(student.match["question"]["clue"].split()[1])]


def answer_all(student, **written):
    """Rightly, but for these words; None skips one. Gives the order in which they came."""
    order = []
    for _ in range(student.match["rounds"]):
        order.append(word := word_on(student))
        text = written.get(word, word)
        student.ok("guess", word=text) if text else student.ok("skip")
    return order


def sit(student, **written):
    answer_all(student, **written)
    student.ok("hand_in")
