"""What a page waits for, and what the server keeps compressed."""

import gzip
import re

from game.paths import STATIC
from game.web.scripts import STUDENTS_PAGE, hosts_scripts, imports_of, needed_by

GZIP = {"Accept-Encoding": "gzip"}
SCRIPTS = [path.relative_to(STATIC).as_posix() for path in STATIC.glob("js/**/*.js")]


def test_the_join_form_waits_for_few_files(world):
    page = world.web.get(f"/r/{world.friends(1)[0].code}").text
    head, body = page.split("</head>")
    assert "js/connection.js" in head
    assert "js/view.js" in body
    # A browser fetches six at a time, and each round costs a phone 150 ms.
    assert len(re.findall(r'(?:href|src)="/static/', head)) <= 24, "import it from inside.js"


def test_a_stylesheet_arrives_with_its_imports_written_in(world):
    sheet = world.web.get("/static/old/css/common-rtl.css").text
    assert "@import" not in sheet
    assert "Licensed under MIT" in sheet
    assert (STATIC / "css/tiles.css").read_text("utf-8").splitlines()[-1].strip() in sheet


def test_a_script_arrives_without_comments_but_with_all_its_code_on_the_same_lines(world):
    for script in SCRIPTS:
        written = (STATIC / script).read_text("utf-8").splitlines()
        sent = world.web.get(f"/static/old/{script}").text.splitlines()
        for line, bare in zip(map(str.strip, written), sent, strict=True):
            is_comment = re.fullmatch(r"//.*|/\*((?!\*/).)*(\*/)?|\*.*", line)
            assert bare == ("" if is_comment else line), script


def test_each_asset_and_each_page_is_compressed_from_its_own_body(world):
    codes = [world.friends(1)[0].code for _ in range(2)]
    for path in ("/static/old/js/dom.js", "/static/old/js/api.js", "/locales/old/ar/players.js"):
        for _ in range(2):
            assert (
                gzip.decompress(world.web.get(path, headers=GZIP).data) == world.web.get(path).data
            )
    for code in codes:
        assert code.encode() in gzip.decompress(world.web.get(f"/r/{code}", headers=GZIP).data)


def test_a_student_gets_the_wordings_of_every_script_that_their_page_can_import():
    assert {"js/host/controls.js", "js/report/grid.js", "js/pages/desk.js"} <= hosts_scripts()
    students = {*needed_by(STUDENTS_PAGE), "js/inside.js", "js/modes/race.js", "js/host/options.js"}
    assert not students & hosts_scripts()


def test_no_script_imports_itself_by_way_of_others():
    in_a_cycle = [
        script
        for script in SCRIPTS
        if any(script in needed_by(each) for each in imports_of(script))
    ]
    assert in_a_cycle == []
