"""Simulated students with hidden knowledge, who can answer any kind of question."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bench.load.simulation import Send, Simulation

Move = tuple[str, dict[str, str]]
Match = dict[str, Any]

COMMON_LETTERS = "etaoinsrhldcumfpgwybvkxjqz"
THINKING_SECONDS = (1.5, 4)
TAP_SECONDS, GLANCE_SECONDS, READING_SECONDS = 0.5, 0.9, 2.5
SKIP: Move = ("skip", {})


@dataclass
class Pupil:
    """An honest one, who types what they know and keeps a word in mind for a while once shown."""

    words: dict[str, str]  # by clue
    knows: set[str]
    luck: Random
    keys_a_second: float = 3
    remembers: float = 0.6  # the chance of keeping a word in mind
    in_mind: set[str] = field(default_factory=set)

    def play(self, send: Send) -> Iterator[float]:
        """Until the board is finished. Gives how long each step takes, and then takes it."""
        self.in_mind = set()
        while (match := send("state")["state"]["match"]) and not match["finished"]:
            question, outcome = match["question"], match["outcome"]
            if shown := (outcome or question)["word"]:
                self.in_mind |= {shown} if self.luck.random() < self.remembers else set()
            if outcome or question["kind"] == "study" or (question["kind"] == "cover" and shown):
                command, fields = "next_round", dict[str, str]()
                yield self.reading_seconds(outcome)
            else:
                command, fields = self.move(match, shown or self.words[question["clue"]])
                yield self.seconds_for(command, fields, match)
            if send("state")["state"]["match"]:
                send(command, **fields)

    def reading_seconds(self, outcome: Match | None) -> float:
        return GLANCE_SECONDS if outcome and outcome["solved"] else READING_SECONDS

    def seconds_for(self, command: str, fields: dict[str, str], match: Match) -> float:
        if command == "letter" and match["guessed"]:
            return TAP_SECONDS * 2
        typed = 0 if match["question"]["choices"] else len(fields.get("word", ""))
        return self.luck.uniform(*THINKING_SECONDS) + typed / self.keys_a_second

    def move(self, match: Match, word: str) -> Move:
        question, has_it = match["question"], word in self.knows | self.in_mind
        if question["choices"]:
            return self.pick(question, word) if has_it else self.pick_blindly(question)
        if has_it:
            return "guess", {"word": word}
        return ("stake", {"kind": "choose"}) if question["kind"] == "stake" else SKIP

    def pick(self, question: Match, word: str) -> Move:
        right = next(each for each in question["choices"] if word in (each, self.words.get(each)))
        return "guess", {"word": right}

    def pick_blindly(self, question: Match) -> Move:
        return "guess", {"word": self.luck.choice(question["choices"])}


@dataclass
class Copier(Pupil):
    """Skips what they do not know at once, and never forgets it until they stop for the day."""

    remembers: float = 1

    def reading_seconds(self, outcome: Match | None) -> float:
        return GLANCE_SECONDS

    def seconds_for(self, command: str, fields: dict[str, str], match: Match) -> float:
        return TAP_SECONDS if command == "skip" else super().seconds_for(command, fields, match)

    def move(self, match: Match, word: str) -> Move:
        return super().move(match, word) if word in self.knows | self.in_mind else SKIP


class LetterTapper(Pupil):
    """Wherever there are blanks, tries the commonest letters."""

    def move(self, match: Match, word: str) -> Move:
        if not match["blanks"]:
            return super().move(match, word)
        untried = (each for each in COMMON_LETTERS if each not in match["guessed"])
        return "letter", {"letter": next(untried)}


@dataclass
class RandomChooser(Pupil):
    """Reads nothing, and taps any choice as fast as a finger can."""

    remembers: float = 0

    def reading_seconds(self, outcome: Match | None) -> float:
        return TAP_SECONDS

    def seconds_for(self, command: str, fields: dict[str, str], match: Match) -> float:
        return TAP_SECONDS

    def pick(self, question: Match, word: str) -> Move:
        return self.pick_blindly(question)


class Mistyper(Pupil):
    """Drops a letter in one answer of four, and mends it when told."""

    def move(self, match: Match, word: str) -> Move:
        command, fields = super().move(match, word)
        is_typed = command == "guess" and not match["question"]["choices"]
        if is_typed and not match["strikes"] and self.luck.random() < 1 / 4:
            return command, {"word": word[:-1]}
        return command, fields


def play_together(server: Simulation, playing: Sequence[Iterator[float]]) -> list[float]:
    """Gives the moment at which each had nothing more to do."""
    stopped = [server.now] * len(playing)
    due = [(server.now, number) for number in range(len(playing))]
    while due:
        moment, number = heapq.heappop(due)
        server.wait_until(moment)
        stopped[number] = moment
        if (seconds := next(playing[number], None)) is not None:
            heapq.heappush(due, (moment + seconds, number))
    return stopped
