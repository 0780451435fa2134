"""Playing a board of one's own, on words whose clues tell the test what they are."""

WORDS = ["apple", "lemon", "mango", "peach", "grape", "olive"]
CLUED = [{"word": word, "clue": f"clue {place}"} for place, word in enumerate(WORDS)]


def race(world, count=2, words=CLUED, **settings):
    settings = {"mode": "race", "rounds": 500, "break_seconds": None, **settings}
    return world.class_match(count, words, **settings)


def word_of(student):
    return WORDS[int(student.match["clue"].split()[1])]


def answer(student, strikes=0):
    """Solve the word on the board, and move on. Gives the round's outcome."""
    word = word_of(student)
    for letter in "zxqwjk"[:strikes]:
        student.ok("letter", letter=letter)
    student.ok("guess", word=word)
    return move_on(student)


def give_up(student):
    student.ok("skip")
    return move_on(student)


def move_on(student):
    student.send("next_round")
    return student.last("round_end")


def finish_deck(student):
    while student.match and student.turn:
        answer(student)
