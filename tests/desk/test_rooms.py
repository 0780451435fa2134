"""Desks and real rooms together."""

import pytest

from game.desk.model import DAY
from game.storage.sqlite import SqliteStore
from game.storage.store import StorageError
from tests.support.desks import Class, Teacher, all_stored, in_files

ANSWERS = {"the cat": "chat", "the dog": "chien"}
WORDS = [{"word": word, "clue": clue} for clue, word in ANSWERS.items()]


def open_room(group, *names, mode="race", **settings):
    teacher, world = group.teacher, group.teacher.world
    list_id = teacher.add_list(words=WORDS, language="fr", once=True)
    host = world.socket().create(
        "Ms Oak",
        role="instructor",
        settings={"mode": mode, "rounds": 2, **settings},
        desk=teacher.key,
        list_id=list_id,
        class_id=group.id,
    )
    students = [world.socket().join(host.code, name) for name in names]
    host.ok("start", force=True)
    return host, *students


def answer(student, *wrong):
    """Solve the word on the student's board, after these wrong guesses. Returns the word."""
    word = ANSWERS[student.match["clue"]]
    for guess in (*wrong, word):
        student.ok("guess", word=guess)
    student.send("next_round")
    return word


def tries(group):
    rows = group.attempts().items()
    return {name: sum(cell["tries"] for cell in cells.values()) for name, cells in rows}


def test_a_race_shows_in_its_class_once_from_its_first_word_until_after_its_room(teacher):
    group, world = teacher.add_class("Zoë", "Cy"), teacher.world
    host, zoe, ben = open_room(group, "ZOE", "Ben")
    answer(zoe)
    answer(ben, "loup")
    expected = {"Ben": 1, "Cy": 0, "Zoë": 1}
    assert tries(group) == expected
    assert [match["open"] for match in group.progress()["matches"]] == [True]
    host.ok("finish")
    assert tries(group) == expected
    world.restart()
    world.wait(2 * DAY)
    assert (tries(group), teacher.desk["rooms"]) == (expected, [])
    progress = group.progress()
    assert [match["open"] for match in progress["matches"]] == [False]
    assert [row["list_id"] for row in progress["lists"]] == [teacher.desk["lists"][0]["id"]]


def test_every_match_in_a_room_counts_and_so_does_one_that_the_host_walks_out_of(teacher):
    group = teacher.add_class()
    host, ana = open_room(group, "Ana")
    answer(ana)
    host.ok("finish")
    host.ok("start", force=True)
    answer(ana)
    host.ok("leave")
    assert (tries(group), teacher.desk["classes"][0]["reports"]) == ({"Ana": 2}, 2)


def test_a_class_that_votes_is_reported_by_each_students_vote(teacher):
    group = teacher.add_class()
    host, ana, ben = open_room(group, "Ana", "Ben", mode="turns", rounds=1)
    word = ANSWERS[ana.match["clue"]]
    ana.ok("guess", word=word)
    ben.ok("guess", word=word)
    host.send("finish")
    assert [cells[word]["first"] for cells in group.attempts().values()] == ["knew", "knew"]


@pytest.mark.parametrize("saves_before_dying", range(4))
def test_a_result_arrives_once_whichever_write_the_server_dies_at(
    teacher, monkeypatch, saves_before_dying
):
    group, world = teacher.add_class(), teacher.world
    host, ana = open_room(group, "Ana")
    answer(ana)
    saves = [world.store.save] * saves_before_dying

    def dying(seen, writes):
        if not saves:
            raise StorageError("killed")
        return saves.pop()(seen, writes)

    with monkeypatch.context() as patch:
        patch.setattr(world.store, "save", dying)
        host.send("finish")
    world.restart()
    assert tries(group) == {"Ana": 1}
    world.wait(3 * DAY)
    assert (world.store.count(), tries(group)) == (0, {"Ana": 1})


def test_a_practice_counts_while_it_is_open_and_builds_on_races(teacher):
    group, world = teacher.add_class(), teacher.world
    host, ana = open_room(group, "Ana")
    answer(ana)
    host.ok("leave")
    (host,) = open_room(group, mode="practice", days=5)
    (row,) = teacher.ok("GET", f"{group.path}/pins")["pins"]
    ana = world.socket().join(host.code, "ana", pin=row["pin"])
    assert ana.state["practice"]["known"] == 1
    answer(ana)
    assert tries(group) == {"Ana": 2}
    answer(ana)
    world.wait(3600)
    assert tries(group) == {"Ana": 3}
    world.wait(20 * DAY)
    assert (world.store.count(), tries(group)) == (0, {"Ana": 3})


def test_the_desk_lists_its_rooms_and_gives_the_controls_back(teacher):
    group, world = teacher.add_class(), teacher.world
    host, _ = open_room(group, "Ana", minutes=7)
    (row,) = teacher.desk["rooms"]
    shown = [row[name] for name in ("code", "mode", "title", "class_id", "players")]
    assert shown == [host.code, "race", "Animals", group.id, 1]
    elsewhere = world.http()
    elsewhere.code = host.code
    elsewhere.token = teacher.ok("POST", f"/rooms/{host.code.lower()}/host")["token"]
    elsewhere.ok("finish")
    following = world.http().create("Ms Oak", role="instructor", desk=teacher.key)
    assert following.state["settings"]["minutes"] == 7
    assert [row["code"] for row in teacher.desk["rooms"]] == [following.code, host.code]


def test_closed_rooms_are_forgotten(teacher):
    host, _ = open_room(teacher.add_class(), "Ana")
    host.ok("leave")
    teacher.world.now += 120
    teacher.world.app.extensions["desks"].housekeeper.make_round_if_due()
    assert not any(host.code.encode() in data for data in all_stored(teacher.world.store).values())


def test_a_room_takes_only_its_own_desks_list_and_class(teacher):
    other, script = Teacher(teacher.world), teacher.world.http()
    for fields in ({"list_id": other.add_list()}, {"class_id": other.add_class().id}):
        sent = {"name": "Ms Oak", "role": "instructor", **fields}
        assert script.refused("create", desk=teacher.key, **sent) == "not_found"
        assert script.refused("create", desk="wrong", **sent) == "bad_token"


def test_no_page_in_the_room_is_sent_the_key_and_no_seat_opens_the_desk(teacher):
    host, ana = open_room(teacher.add_class(), "Ana")
    secret = teacher.key.partition(".")[2]
    assert secret not in str([host.state, host.events("update"), ana.events("update")])
    assert secret.encode() not in teacher.world.store.load(host.code).data
    for seat in (host, ana):
        assert Teacher(teacher.world, key=seat.token).refused("GET") == (401, "bad_token")


def test_a_closed_roster_turns_strangers_away(teacher):
    group = teacher.add_class("Zoë", roster_only=True)
    host, _ = open_room(group, "zoe")
    assert teacher.world.socket().refused("join", code=host.code, name="Ben") == "not_allowed"
    assert list(group.roster) == ["Zoë"]


def test_a_join_that_is_refused_adds_nobody_to_the_class(teacher):
    group = teacher.add_class()
    host, ana = open_room(group, "Ana")
    answer(ana)
    assert teacher.world.socket().refused("join", code=host.code, name="Ms Oak") == "name_taken"
    host.ok("door", open=False)
    assert teacher.world.socket().refused("join", code=host.code, name="Ben") == "not_allowed"
    assert list(group.roster) == ["Ana"]


def test_students_merged_in_mid_race_have_one_row(teacher):
    group = teacher.add_class("Ben")
    host, ben, benny = open_room(group, "Ben", "Benny")
    answer(benny)
    teacher.ok("POST", f"{group.student_path('Benny')}/merge", into=group.roster["Ben"])
    answer(ben)
    answer(benny)
    assert tries(group) == {"Ben": 3}
    host.ok("leave")
    assert tries(group) == {"Ben": 3}


def test_an_export_has_the_practice_that_is_still_open(teacher):
    group, school = teacher.add_class(), Teacher(teacher.world)
    _, ana = open_room(group, "Ana", mode="practice")
    for count in (1, 2):
        answer(ana)
        assert school.ok("POST", "/import", data=teacher.export())["reports"] == 1
        assert tries(Class(school, group.id)) == {"Ana": count}


@pytest.mark.parametrize("mode", ["race", "practice", "turns"])
@pytest.mark.parametrize("when", ["playing", "left", "finished"])
@pytest.mark.parametrize("what", ["student", "class", "desk"])
def test_a_deletion_reaches_open_rooms(make_world, tmp_path, mode, when, what):
    teacher = Teacher(make_world(SqliteStore(tmp_path)))
    group = teacher.add_class()
    host, wilhelmina, *others = open_room(group, "Wilhelmina", "Ben", "Cy", mode=mode)
    word = ANSWERS[wilhelmina.match["clue"]]
    wilhelmina.ok("guess", word="shchat")
    for other in others:
        other.ok("guess", word=ANSWERS[other.match["clue"]])
    wilhelmina.send("guess", word=word)
    if when == "left":
        wilhelmina.ok("leave")
    if when == "finished":
        host.ok("finish")
    assert in_files(tmp_path, "shchat")
    paths = {"student": group.student_path("Wilhelmina"), "class": group.path, "desk": ""}
    teacher.ok("DELETE", paths[what])
    assert not in_files(tmp_path, "Wilhelmina")
    assert not in_files(tmp_path, "shchat")
    if what == "student":
        host.ok("leave")
        assert tries(group) == {"Ben": 1, "Cy": 1}
    assert teacher.world.store.count() == 0


def test_a_class_does_not_expire_under_its_open_practice(make_world):
    teacher = Teacher(make_world(keep_days=2))
    open_room(teacher.add_class(), "Ana", mode="practice", days=7)
    teacher.world.wait(5 * DAY)
    assert len(teacher.desk["classes"]) == 1
    teacher.world.wait(20 * DAY)
    assert teacher.desk["classes"] == []


def test_with_a_host_password_a_class_room_needs_it_or_a_desk_and_joining_never_does(make_world):
    world = make_world(host_password="sésame")
    assert world.http().refused("create", name="Ms Oak", role="instructor") == "not_allowed"
    world.http().create("Ms Oak", role="instructor", password="sésame")
    world.http().create("Ana")
    _, ana = open_room(Teacher(world, password="sésame").add_class(), "Ana")
    assert ana.match
