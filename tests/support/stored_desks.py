"""A desk with one of everything, and its file, as the fixtures for a new stored format."""

from pathlib import Path

from game.desk.desk_file import Line
from game.desk.media import FileCard
from game.desk.model import Desk, Digest, KeptReport, Register, ReportIndex
from game.learning.attempts import PUZZLE, Attempt, History
from game.learning.report import Report, Sitting
from game.learning.summary import Cell
from game.storage.sqlite import SqliteStore
from game.words.entries import Entry
from tests.support.desks import Teacher
from tests.support.world import World

DESKS = Path(__file__).parents[1] / "fixtures" / "desks"
STRUCTURES = [Desk, Register, ReportIndex, KeptReport, History, Digest, Cell, FileCard, Line]

_WORDS = [
    Entry("le chat", "the cat", unit="Pets", picture="🐈", sentence="Le chat dort."),
    Entry("le chein", "the dog", unit="Pets"),
    Entry("le vélo", "the bicycle", "m.", ("la bicyclette",), unit="Town"),
]


def write_desk(folder):
    """Returns the key, and what each path is to show: of this `desk`, and of its `contents`."""
    world = World(SqliteStore(folder))
    teacher = Teacher(world)
    rows = [{name: getattr(entry, name) for name in entry.__struct_fields__} for entry in _WORDS]
    list_id = teacher.add_list("Semaine 1", rows, language="fr")
    group = teacher.add_class("Zoë", "Ana", "Ben", "Benny", "Gone", name="7B French")
    _teach(group, list_id)
    rows[1]["word"] = "le chien"
    teacher.ok("PUT", f"/lists/{list_id}", words=rows)
    teacher.ok("POST", f"/lists/{list_id}/share")
    teacher.ok("DELETE", f"/lists/{teacher.add_list('Deleted')}")
    teacher.ok("DELETE", teacher.add_class(name="Deleted").path)

    pages = ["/report.json", "/report.json?match=monday", "/progress", "/sittings"]
    paths = [*(group.path + page for page in pages), "/reports/no-class/report.json"]
    contents = {path: teacher.ok("GET", path) for path in paths}
    for path, names in {
        f"/lists/{list_id}": ("title", "language", "words"),
        group.path: ("name", "roster_only", "students", "waiting"),
    }.items():
        contents[path] = {name: teacher.ok("GET", path)[name] for name in names}
    (folder / "desk.wordroom").write_bytes(teacher.export())
    expected = {"key": teacher.key, "desk": {"": teacher.desk}, "contents": contents}
    world.store.close()
    return expected


def _teach(group, list_id):
    teacher, now = group.teacher, group.teacher.world.now
    attempts = [
        Attempt("le chat", "missed", now + 1.5, ["le shah"], "type", "wrong", None, 1.5, 1),
        Attempt("le chein", "helped", now + 4, [], "choose", "right", "choices", 2.5, 2),
        Attempt("le vélo", "knew", now + 9, [], PUZZLE, "right", None, 5, 3),
    ]
    seats = {"p2": "Ana", "p3": "Ana", "p4": "Ana", "p5": "Benny", "p6": "Zoë", "p7": "Gone"}
    sittings = [
        Sitting(seat, name, None, 10, attempts, group.roster[name], confirmed=name != "Zoë")
        for seat, name in seats.items()
    ]
    about = ("practice", now, list_id, "Semaine 1", "fr", _WORDS)
    group.book.deliver(group.link, Report("monday", *about, sittings))
    visitors = Report("no-class", *about, [Sitting("p2", "Visitor", attempts=attempts)])
    group.book.deliver(group.book.link(teacher.key, None), visitors)
    monday = f"{group.path}/matches/monday/sittings"
    teacher.ok("POST", f"{monday}/p3/move", student_id=group.roster["Ben"])
    teacher.ok("DELETE", f"{monday}/p4")
    teacher.ok("POST", f"{group.student_path('Benny')}/merge", into=group.roster["Ben"])
    teacher.ok("DELETE", group.student_path("Gone"))
