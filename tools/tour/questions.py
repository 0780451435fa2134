"""The walk through each kind of question."""

from collections.abc import Iterator

from playwright.sync_api import Page

from tools.tour.guide import Guide, Seat, Stop, at

WORDS = [
    {"word": "la fenêtre", "clue": "the window", "sentence": "Ouvre la fenêtre.", "picture": "🪟"},
    {"word": "la porte", "clue": "the door", "sentence": "Ferme la porte.", "picture": "🚪"},
    {"word": "le lit", "clue": "the bed", "sentence": "Le chat dort sur le lit.", "picture": "🛏️"},
    {"word": "la chaise", "clue": "the chair", "sentence": "Prends la chaise.", "picture": "🪑"},
]


class QuestionWalks(Guide):
    def _asked(self, ask: str, count: int, mode: str = "practice") -> tuple[Seat, Page]:
        host, settings = Seat(self.url), {"mode": mode, "ask": ask, "break_seconds": None}
        host.send(
            "create", name="The host", role="instructor", settings=settings, words=WORDS[:count]
        )
        ben = host.invite("Ben")
        host.send("start", force=True)
        return ben, self._page_of(ben)

    def questions(self) -> Iterator[Stop]:
        yield at("question-study", self._asked("mixed", 1)[1], ".go-on")
        yield at("question-choose", self._asked("choose", 4)[1], ".choice")
        yield at("question-cover", self._asked("cover", 1)[1], ".cover-it")
        yield at("question-stake", self._asked("stakes", 4, "race")[1], ".stakes")
        ben, phone = self._asked("gap", 1)
        yield at("question-gap", phone, ".gap")
        ben.send("guess", word="la fenetre")
        yield at("question-nearly", phone, ".is-second-go")
        ben.send("guess", word="la fenatre")
        yield at("question-missed", phone, ".question .written")
