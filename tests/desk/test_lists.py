"""A desk's key and its lists."""

import pytest

from tests.support.desks import WORDS, Teacher, all_stored


def shared(world, secret):
    return world.web.get("/api/shared-list", headers={"Authorization": f"Bearer {secret}"})


def test_a_list_is_kept_whole_across_a_restart(teacher):
    words = [*WORDS, {"word": "le vélo", "clue": None, "note": "m.", "also": ["la bicyclette"]}]
    list_id = teacher.add_list(" Week  1 ", words, language="fr")
    teacher.world.restart()
    kept = teacher.ok("GET", f"/lists/{list_id}")
    assert (kept["title"], kept["language"], kept["words"]) == ("Week 1", "fr", words)
    assert [(row["id"], row["count"]) for row in teacher.desk["lists"]] == [(list_id, 3)]


def test_a_put_changes_only_what_it_names(teacher):
    path = f"/lists/{teacher.add_list(language='fr')}"
    teacher.ok("PUT", path, title="Pets", words=["le lapin"])
    kept = teacher.ok("GET", path)
    assert (kept["title"], kept["language"], kept["count"]) == ("Pets", "fr", 1)
    teacher.ok("PUT", path, language=None)
    kept = teacher.ok("GET", path)
    assert (kept["language"], kept["words"]) == (None, [{"word": "le lapin", "clue": None}])


def test_the_second_of_two_tabs_is_told_and_overwrites_nothing(teacher):
    path = f"/lists/{teacher.add_list()}"
    opened = teacher.ok("GET", path)["revision"]
    saved = teacher.ok("PUT", path, title="First tab", revision=opened)["revision"]
    assert teacher.refused("PUT", path, title="Second tab", revision=opened) == (409, "conflict")
    assert teacher.ok("GET", path)["title"] == "First tab"
    teacher.ok("PUT", path, title="Second tab", revision=saved)


def test_a_change_that_loses_a_race_to_another_process_is_checked_again(teacher, monkeypatch):
    path, store = f"/lists/{teacher.add_list()}", teacher.world.store

    def another_comes_first(seen, writes):
        monkeypatch.undo()
        teacher.ok("PUT", path, title="Theirs", revision=1)
        return store.save(seen, writes)

    monkeypatch.setattr(store, "save", another_comes_first)
    assert teacher.refused("PUT", path, title="Mine", revision=1) == (409, "conflict")
    assert teacher.ok("GET", path)["title"] == "Theirs"


def test_a_browsers_list_moves_in_once(teacher):
    assert teacher.add_list(once=True) == teacher.add_list(once=True)
    teacher.add_list(words=["other"], once=True)
    teacher.add_list()
    assert len(teacher.desk["lists"]) == 3


def test_a_browsers_unplayable_row_is_kept_but_never_dealt(teacher):
    words = [{"word": "(a note)", "clue": None}, *WORDS]
    original, group = teacher.add_list(words=words, once=True), teacher.add_class()
    copy = teacher.ok("POST", f"/lists/{original}/copy")["id"]
    elsewhere = Teacher(teacher.world)
    elsewhere.ok("POST", "/import", data=teacher.export())
    assert elsewhere.ok("GET", f"/lists/{copy}")["words"] == words
    dealt = group.book.kept_list(group.link, copy).words
    assert [entry.word for entry in dealt] == ["le chat", "le chien"]
    assert teacher.refused("POST", "/lists", title="x", words=["7"], once=True)[0] == 400


def test_a_copy_is_a_list_of_its_own(teacher):
    original = teacher.add_list()
    copy = teacher.ok("POST", f"/lists/{original}/copy", title="Copy")["id"]
    teacher.ok("DELETE", f"/lists/{original}")
    kept = teacher.ok("GET", f"/lists/{copy}")
    assert (kept["title"], kept["words"]) == ("Copy", WORDS)


def test_undo_brings_a_list_back_as_it_was(teacher):
    path = f"/lists/{teacher.add_list()}"
    teacher.ok("PUT", path, title="Pets")
    secret = teacher.ok("POST", f"{path}/share")["share"]
    before = teacher.ok("GET", path)
    deleted = teacher.ok("DELETE", path)["list"]
    assert teacher.refused("GET", path) == (404, "not_found")
    assert shared(teacher.world, secret).status_code == 404
    for _ in range(2):
        teacher.ok("POST", f"{path}/restore", **deleted)
    assert teacher.ok("GET", path) == before
    assert shared(teacher.world, secret).json["title"] == "Pets"


def test_a_share_shows_one_list_until_it_is_withdrawn(teacher):
    teacher.add_list("Private", ["secret"])
    path = f"/lists/{teacher.add_list(language='fr')}/share"
    secret = teacher.ok("POST", path)["share"]
    assert teacher.ok("POST", path)["share"] == secret
    seen = shared(teacher.world, secret).json
    assert seen == {"ok": True, "title": "Animals", "language": "fr", "words": WORDS} | {
        "accents": "nearly",
        "articles": "nearly",
    }
    assert Teacher(teacher.world, key=secret).refused("GET") == (401, "bad_token")
    teacher.ok("DELETE", path)
    assert teacher.ok("POST", path)["share"] != secret
    for wrong in (secret, teacher.key, "", "nonsense"):
        assert shared(teacher.world, wrong).status_code == 404


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"title": " "}, "title"),
        ({"title": "x" * 101}, "title"),
        ({"title": 7}, "title"),
        ({"words": []}, "words"),
        ({"words": ["cat", "7"]}, "words[1]"),
        ({"language": "<b>"}, "language"),
    ],
)
def test_a_bad_list_is_refused_and_loses_nothing(world, fields, field):
    teacher = Teacher(world)
    path = f"/lists/{teacher.add_list()}"
    before = all_stored(world.store)
    for method, where in (("POST", "/lists"), ("PUT", path)):
        sent = {"title": "Pets", "words": ["cat"]} | fields
        assert teacher.refused(method, where, **sent) == (400, "invalid")
        assert teacher.refusal["field"] == field
    assert all_stored(world.store) == before


def test_a_key_is_stored_hashed_and_can_be_replaced(teacher):
    teacher.add_list()
    secret = teacher.key.partition(".")[2].encode()
    assert not any(secret in data for data in all_stored(teacher.world.store).values())
    replaced = Teacher(teacher.world, key=teacher.ok("POST", "/key")["key"])
    assert teacher.refused("GET") == (401, "bad_token")
    assert len(replaced.desk["lists"]) == 1


def test_every_route_needs_the_key_and_knows_no_other_desks_ids(world):
    owner, other = Teacher(world), Teacher(world)
    group = owner.add_class("Ana")
    ids = {"list_id": owner.add_list(), "class_id": group.id, "student_id": group.roster["Ana"]}
    group.deliver("one", Ana=["chat knew"])
    ids |= {"match_id": "one", "report_id": "one", "client_id": f"seat-{ids['student_id']}"}
    ids["code"] = world.http().create("Ms Oak", role="instructor", desk=owner.key).code
    ids |= {"course_id": "none", "key_id": "none", "test_id": "one"}
    near_miss = Teacher(world, key=owner.key[:-1] + ("a" if owner.key[-1] != "a" else "b"))
    fields = {"title": "x", "words": ["cat"], "name": "Bo", "students": ["Bo"], "into": "x"}
    fields |= {"class_id": group.id, "student_id": ids["student_id"]}
    fields |= {"ids": [ids["student_id"]], "word": "le chat", "answer": "x"}
    before = all_stored(world.store)
    rules = [rule for rule in world.app.url_map.iter_rules() if rule.rule.startswith("/api/desk/")]
    # These give a browser its key, or take it away: see test_keys.py.
    rules = [rule for rule in rules if not rule.rule.endswith(("/browser", "/recall", "/ticket"))]
    assert len(rules) > 15
    for rule in rules:
        path = rule.build({name: ids[name] for name in rule.arguments})[1].removeprefix("/api/desk")
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            assert near_miss.refused(method, path, **fields) == (401, "bad_token"), path
            if rule.arguments and not path.endswith("restore"):
                assert other.refused(method, path, **fields) == (404, "not_found"), path
    assert world.web.get(f"/api/desk?key={owner.key}").status_code == 401
    assert all_stored(world.store) == before
