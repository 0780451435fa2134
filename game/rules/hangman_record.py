"""What a shared round of Hangman says of each player: their own choices, whatever was played."""

from game.learning.attempts import LETTERS, PUZZLE, Attempt, Verdict
from game.questions.puzzle import Puzzle
from game.questions.question import MOST_WRONG_KEPT


def note_move(puzzle: Puzzle, client_id: str, now: float) -> Attempt:
    kind = LETTERS if puzzle.has_cue else PUZZLE
    return puzzle.answers.setdefault(client_id, Attempt(puzzle.entry.item, "missed", now, [], kind))


def note_letter(puzzle: Puzzle, client_id: str, *, right: bool) -> None:
    puzzle.letters_right[client_id] = puzzle.letters_right.get(client_id, 0) + (1 if right else -1)


def note_guess(puzzle: Puzzle, answer: Attempt, word: str, verdict: Verdict, solves: bool) -> None:
    if answer.result != "missed":
        return  # they were right before, and outvoted
    answer.verdict = verdict
    answer.kind = "hangman" if puzzle.has_cue else PUZZLE
    if verdict != "right" and word not in answer.wrong and len(answer.wrong) < MOST_WRONG_KEPT:
        answer.wrong.append(word)
    if solves:
        answer.help = "slip" if verdict != "right" else "letters" if puzzle.turns else None
        answer.result = "helped" if answer.help else "knew"


def note_solver(puzzle: Puzzle, answer: Attempt, *, alone: bool) -> None:
    """For one who is in no team. Alone, nobody else's letters can have helped."""
    if alone and not puzzle.has_cue and not puzzle.strikes and answer.help != "slip":
        answer.result, answer.help = "knew", None
    elif answer.result == "missed":
        answer.result, answer.help = "helped", "letters"


def close(puzzle: Puzzle, voters: set[str], now: float) -> dict[str, Attempt]:
    for client_id, answer in puzzle.answers.items():
        answer.at, answer.seconds = round(now, 3), round(now - answer.at, 1)
        only_letters = client_id in voters and answer.verdict is None and not answer.wrong
        if only_letters and puzzle.letters_right.get(client_id, 0) > 0:
            answer.result, answer.help = "helped", "letters"
    return puzzle.answers
