"""Each device gets its own language, and no text escapes the catalogues."""

import ast
import io
import json
import re

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from markupsafe import Markup

from game.paths import STATIC
from game.phrases import counted, phrase
from game.web import catalogues, translation
from tools.translations import ROOT, faults, marked_texts, read_script

WORDS = ("{count} word", "{count} words")
ARABIC_FORMS = ("zero", "one", "two", "few {count}", "many {count}", "other {count}")


@pytest.fixture
def small_catalogues(tmp_path, monkeypatch):
    spanish, arabic = Catalog("es"), Catalog("ar")
    spanish.add("Host a class", "Dar una clase", [("templates/home.html", 1)])
    spanish.add("Your desk", "Quizá", [("templates/home.html", 1)], flags=["fuzzy"])
    spanish.add("Ready", "Listo", [("static/js/screens/lobby.js", 1)])
    spanish.add("Share", "Compartir", [("static/js/desk/lists.js", 1)])
    spanish.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    spanish.add(WORDS, ("{count} palabra", "{count} palabras"), [("game/room/lobby.py", 1)])
    arabic.add(WORDS, ARABIC_FORMS, [("game/room/lobby.py", 1)])
    for catalogue in (spanish, arabic, Catalog("de")):
        with (tmp_path / f"{catalogue.locale}.po").open("wb") as file:
            write_po(file, catalogue)
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    monkeypatch.setattr(translation, "_translators", {"en": catalogues.ENGLISH})
    catalogues.read_catalogue.cache_clear()
    yield
    catalogues.read_catalogue.cache_clear()


def language_of(response):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', response.text).groups()


@pytest.mark.usefixtures("small_catalogues")
class TestWithSmallCatalogues:
    @pytest.mark.parametrize(
        ("accepted", "expected"),
        [
            ("", ("en", "ltr")),
            ("es-MX,en;q=0.9", ("es", "ltr")),
            ("ja,en-GB;q=0.8,de;q=0.5", ("en", "ltr")),
            ("en;q=0.2,ar-EG;q=0.8", ("ar", "rtl")),
            ("de;q=0,*", ("en", "ltr")),
            (";;,../es,q=", ("en", "ltr")),
        ],
    )
    def test_a_page_follows_the_browser(self, world, accepted, expected):
        for path in ("/", "/r/BBBBBB"):
            response = world.web.get(path, headers={"Accept-Language": accepted})
            assert language_of(response) == expected

    def test_a_chosen_language_is_remembered_and_an_unknown_one_ignored(self, world):
        german = {"Accept-Language": "de"}
        assert language_of(world.web.get("/?lang=xx", headers=german))[0] == "de"
        page = world.web.get("/?k=abc&lang=es", headers=german).text
        assert "Dar una clase" in page
        assert "Your desk" in page, "a fuzzy entry shows in English"
        assert 'href="/?k=abc&amp;lang=ar"' in page
        assert language_of(world.web.get("/demo", headers=german))[0] == "es"

    def test_a_message_on_the_wire_stays_english(self, world):
        english = world.web.get("/api/rooms/BBBBBB").json
        assert world.web.get("/api/rooms/BBBBBB?lang=es").json == english

    def test_scripts_get_only_their_own_texts_and_keep_them(self, world):
        players, hosts = re.findall(r'src="(/locales/[^"]+)"', world.web.get("/?lang=es").text)

        def wordings(address):
            response = world.web.get(address)
            assert "immutable" in response.headers["Cache-Control"]
            return json.loads(re.search(rb", (\{.*\})\);$", response.data)[1])

        assert wordings(hosts) == {"Share": "Compartir"}
        assert wordings(players).keys() == {"Ready", *WORDS}
        assert wordings(players)[WORDS[1]]["one"] == "{count} palabra"
        assert world.web.get("/locales/old/es/hosts.js").headers["Cache-Control"] == "no-cache"
        for wrong in ("xx/hosts", "en/hosts", "es/templates"):
            assert world.web.get(f"/locales/old/{wrong}.js").status_code == 404

    def test_arabic_has_six_plurals(self):
        arabic = catalogues.read_catalogue("ar")
        worded = [arabic.word(counted(*WORDS, count)) for count in (0, 1, 2, 103, 11, 100)]
        assert worded == ["zero", "one", "two", "few 103", "many 11", "other 100"]

    def test_users_text_is_isolated_and_stays_text(self):
        spanish, arabic = map(catalogues.read_catalogue, ("es", "ar"))
        said = phrase("{who}: {size}", who={"player": "p1", "name": "{0}"}, size=counted(*WORDS, 2))
        assert spanish.word(said) == "{0}: 2 palabras"
        assert arabic.word(said) == "\u2068{0}\u2069: two"
        assert spanish.text("{name}!", name="نور") == "\u2068نور\u2069!"
        mixed = spanish.text("{a} & {b}", a=Markup("<b>x</b>"), b="<i>")
        assert mixed == Markup("<b>x</b> &amp; &lt;i&gt;")


@pytest.mark.parametrize(
    ("key", "entry", "fault"),
    [
        ("Hi {name}", {"string": "مرحبا {name}"}, None),
        ("Hi {name}", None, "out of date"),
        ("Hi {name}", {"string": ""}, "untranslated"),
        ("Hi {name}", {"string": "{name}", "flags": ["fuzzy"]}, "fuzzy"),
        ("Hi {name}", {"string": "{nom}"}, "wrong placeholders"),
        ("Hi {name}", {"string": "{name} {"}, "wrong placeholders"),
        (WORDS, {"string": ARABIC_FORMS}, None),
        (WORDS, {"string": (*ARABIC_FORMS[:5], "")}, "untranslated"),
        (WORDS, {"string": ARABIC_FORMS[:2]}, "untranslated"),
        (WORDS, {"string": (*ARABIC_FORMS[:3], "few", *ARABIC_FORMS[4:])}, "wrong placeholders"),
    ],
)
def test_the_check_of_a_catalogue_finds_each_kind_of_fault(key, entry, fault):
    texts, arabic = Catalog(), Catalog("ar")
    texts.add(key)
    if entry:
        arabic.add(key, **entry)
    assert {re.split("[:,]", each)[0] for each in faults(arabic, texts)} == {fault} - {None}


def test_texts_are_found_in_every_kind_of_source_and_inside_each_other():
    script = b"""t("a {b}", {b: tn("one", 'm"any', n)}); [...t("c")]; x.t("no"); split("no")"""
    found = [texts for _, _, texts, _ in read_script(io.BytesIO(script), options={})]
    assert found == [["a {b}"], ["one", 'm"any'], ["c"]]
    kinds = {path.rpartition(".")[2] for text in marked_texts() for path, _ in text.locations}
    assert kinds == {"py", "html", "js"}


def test_a_key_is_never_put_together_while_the_program_runs():
    built = [
        f"{path.name}: {call}"
        for path in STATIC.glob("js/**/*.js")
        if path.name != "i18n.js"
        for call in re.findall(r"""(?<![\w$#.])tn?\(\s*[^"'\s].*""", path.read_text("utf-8"))
    ]
    for path in ROOT.glob("game/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            marks = getattr(getattr(node, "func", None), "id", "") in ("phrase", "counted")
            if marks and isinstance(node.args[0], ast.JoinedStr | ast.IfExp | ast.BinOp):
                built.append(f"{path.name}: {ast.unparse(node)}")
    assert built == []
