"""The walks through both kinds of test."""

from collections.abc import Iterator

from tools.tour.guide import Guide, Seat, Stop, at
from tools.tour.modes import HOUSE, HOUSE_TITLE, HOUSE_WORDS


class ExamWalks(Guide):
    def _examiner(self, words: list[dict[str, str]]) -> Seat:
        host, settings = Seat(self.url), {"mode": "test", "language": "fr", "minutes": 10}
        fields = {"settings": settings, "title": HOUSE_TITLE, "words": words}
        host.send("create", name="The host", role="instructor", **fields)
        return host

    def exam(self) -> Iterator[Stop]:
        host = self._examiner(HOUSE_WORDS)
        students = self._students(host, 4)
        desk, phone = self._page_of(host), self._page_of(students[0])
        wall = self._open(f"/r/{host.code}/screen")
        yield at("test-host-lobby", desk, "#settings")
        host.send("start", force=True)
        yield at("test-word", phone, "#answer")
        for student in students:
            for slip in ("", "", "e", "", "s"):
                word = HOUSE[student.send("state")["match"]["clue"]]
                student.send("guess", word=word + slip)
        students[1].send("hand_in")
        phone.click("#exam-look-over")
        yield at("test-look-over", phone, "#exam-sheet")
        yield at("test-host", desk, "#sitters li")
        yield at("test-projector", wall, "#exam-count")
        host.send("finish")
        yield at("test-marking", desk, ".marking-words li")
        host.send("release")
        yield at("test-corrections", phone, "#corrections li")

    def dictation(self) -> Iterator[Stop]:
        words = [{"word": word, "sentence": f"Voici {word}."} for word in HOUSE.values()]
        host = self._examiner(words)
        ben, chloe = self._students(host, 2)
        desk, phone = self._page_of(host), self._page_of(ben)
        yield at("dictation-host-lobby", desk, "#fallbacks")
        host.send("start", force=True)
        yield at("dictation-word", phone, "#answer")
        chloe.send("guess", word="la porte")
        desk.click("#dictation summary")
        yield at("dictation-host", desk, ".dictation-word:not(:empty)")
        yield at("dictation-projector", self._open(f"/r/{host.code}/screen"), "#exam-count")
