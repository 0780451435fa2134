"""A match's points, worked out again from its payloads and votes, without the game's own code."""

import re
import unicodedata
from collections import Counter

from tests.support.random_world import WORDS


def side_of(player):
    return player.get("team") or player["client_id"]


class Ledger:
    def __init__(self, settings):
        self.settings = settings
        self.votes = {}  # of the open turn: each voter's command and text
        self.personal = Counter()
        self.rounds = []

    def read(self, payload):
        kind = payload["type"]
        if kind in ("left", "kicked"):
            self.votes.pop(payload["client_id"], None)
        elif kind in ("letter", "guess", "skip"):
            if "tally" in payload:
                chosen = (text if how == "letter" else how for how, text in self.votes.values())
                assert payload["tally"] == Counter(chosen)
            self.move(payload)
            self.votes = {}
        elif kind == "turn_start":
            self.votes = {}
        elif kind == "round_end":
            self.end_round(payload)
            self.rounds.append(payload)

    def check_points(self, players, teams):
        for team in teams:
            assert team["points"] == self.points_of(team["team"]), team
        for player in players:
            own = player["client_id"]
            assert player["points"] == (
                self.personal[own] if player["team"] else self.points_of(own)
            ), player

    def check_results(self, results):
        assert len(results["rounds"]) == len(self.rounds)
        standings = results["standings"]
        alone = [each for each in standings if not each["team"]]
        self.check_points(alone, results["teams"])
        # A match that is cut short may also pay what the open round had earned.
        assert all(each["points"] >= self.personal[each["client_id"]] for each in standings)
        assert [each["rank"] for each in standings] == sorted(each["rank"] for each in standings)
        merits = {side_of(each): self.merit(side_of(each)) for each in standings}
        for each in standings:
            ahead = sum(merit > merits[side_of(each)] for merit in merits.values())
            assert each["rank"] == 1 + ahead, each
            assert each["outcome"] != "win" or not ahead, each


class HangmanLedger(Ledger):
    def __init__(self, settings):
        super().__init__(settings)
        self.totals = Counter()
        self.moves = []  # of this round: each payload, the votes behind it, and what it was paid

    def read(self, payload):
        super().read(payload)
        if payload["type"] == "round_start":
            self.moves = []
        elif payload["type"] == "points":
            side = side_of(payload)
            self.moves[-1][2] = payload["points"] - self.totals[side]
            self.totals[side] = payload["points"]

    def move(self, payload):
        self.moves.append([payload, self.votes, 0])

    def end_round(self, ending):
        """The word is known at last, so the round can be played again."""
        keys = self._keys(ending["word"])
        blank, paid = set(range(len(keys))), set()

        def filled_by(how, text):
            right = how == "guess" and self._keys(text or "") == keys
            return {at for at in blank if right or (how == "letter" and keys[at] == text)}

        for payload, votes, gain in self.moves:
            for voter, (how, text) in votes.items():
                fresh = {(voter, at) for at in filled_by(how, text)} - paid
                self.personal[voter] += len(fresh) * (10 if how == "letter" else 20)
                paid |= fresh
            how = payload["type"]
            filled = filled_by(how, payload.get("letter") or payload.get("word"))
            assert gain == len(filled) * (10 if how == "letter" else 20), payload
            assert payload.get("correct", False) == bool(filled), payload
            blank -= filled
        assert ending["solved"] == (not blank)
        assert ending["solved"] or self._strikes() == self.settings["max_strikes"]

    def check_board(self, match, players):
        assert match["strikes"] == self._strikes()
        letters = [move["letter"] for move, _, _ in self.moves if move["type"] == "letter"]
        assert match["guessed"] == letters
        if not match["outcome"]:
            assert match["strikes"] < self.settings["max_strikes"]
            assert set(self._keys("".join(match["blanks"]))) <= set(letters), "a letter shows"
        # A team that empties is gone, and a later one with its number starts from nothing.
        self.totals = Counter({side_of(each): self.totals[side_of(each)] for each in players})

    def points_of(self, side):
        return self.totals[side]

    merit = points_of

    def _strikes(self):
        return sum(move.get("correct") is False for move, _, _ in self.moves)

    def _keys(self, word):
        text = re.sub(r"\(.*\)", "", word).lower()
        if self.settings["accents"] == "ignore":
            text = unicodedata.normalize("NFD", text)
        return [char for char in text if char.isalpha()]


class GhostLedger(Ledger):
    def __init__(self, settings):
        super().__init__(settings)
        self.fragment, self.mover, self.owed = "", None, Counter()

    def read(self, payload):
        super().read(payload)
        if payload["type"] == "round_start":
            self.fragment = ""
        elif payload["type"] == "timeout":
            self.mover = None

    def move(self, payload):
        assert not self._loses(self.fragment), "the round should have ended"
        for voter, (_, letter) in self.votes.items():
            self.owed[voter] += not self._loses(self.fragment + letter)
        self.fragment += payload["letter"]
        self.mover = side_of(payload)

    def end_round(self, ending):
        assert ending["reason"] == (self._loses(self.fragment) or "timeout")
        assert self.mover in (None, ending["loser"])
        self.personal += self.owed
        self.owed = Counter()

    def check_board(self, match, players):
        assert match["outcome"] or match["fragment"] == self.fragment
        for player in players:
            assert player["lives"] == self.merit(side_of(player))[0], player

    def points_of(self, side):
        lives, lasted = self.merit(side)
        return (len(self.rounds) if lives else lasted) - (self.settings["lives"] - lives)

    def merit(self, side):
        """Lives left, and for a side that is out, the rounds that it lasted."""
        lost = [at for at, ending in enumerate(self.rounds, 1) if ending["loser"] == side]
        lives = self.settings["lives"] - len(lost)
        assert lives >= 0
        return lives, 0 if lives else lost[-1]

    def _loses(self, fragment):
        if fragment in WORDS and len(fragment) >= self.settings["min_length"]:
            return "completed_word"
        return None if any(word.startswith(fragment) for word in WORDS) else "no_such_prefix"


LEDGERS = {"hangman": HangmanLedger, "ghost": GhostLedger}
