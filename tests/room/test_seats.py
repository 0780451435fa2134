import pytest

from tests.support.world import spell

REQUEST = "0123456789abcdef"


def test_a_code_is_read_in_any_case_and_spacing(world):
    (ana,) = world.friends(1)
    assert len(ana.code) == 6
    assert not set(ana.code) & set("AEIOUY")
    typed = f" {ana.code[:3].lower()} {ana.code[3:]}"
    assert world.socket().join(typed, "Ben").code == ana.code


@pytest.mark.parametrize("name", ["ANA", " ana ", "Ａｎａ", "A\u200bna"])
def test_names_are_unique_however_they_are_typed(world, name):
    (ana,) = world.friends(1)
    assert world.socket().refused("join", code=ana.code, name=name) == "name_taken"


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "x" * 25, "sh1t head", 7])
def test_unusable_names_are_refused(world, name):
    someone = world.socket()
    assert someone.refused("create", name=name) == "invalid"
    assert someone.message.startswith("name:")
    assert world.store.count() == 0


@pytest.mark.parametrize("name", ["Cassandra", "Dickens", "Hancock", "李", "Ζωή", "x" * 24])
def test_real_names_are_welcome(world, name):
    assert world.socket().create(name).name == name


def test_a_reload_keeps_seat_and_points(world):
    first, second = world.match()
    first.ok("letter", letter="a")
    first.drop()
    assert not second.row_of(first)["connected"]
    reply = world.socket().ok("join", code=first.code, token=first.token)
    assert (reply["client_id"], reply["state"]["phase"]) == (first.client_id, "playing")
    assert "letter" in [payload["type"] for payload in reply["payloads"]]
    assert (second.row_of(first)["connected"], second.row_of(first)["points"]) == (True, 30)


def test_a_second_tab_takes_the_seat_over(world):
    ana, ben = world.friends()
    new_tab = world.returning(ana)
    assert ana.events("unseated") == [{"reason": "replaced"}]
    assert ana.refused("ready") == "not_in_room"
    ana.forget()
    ben.ok("chat", text="hello")
    assert ana.events("update") == []
    ana.drop()
    assert new_tab.me["connected"]


def test_a_join_whose_reply_was_lost_makes_one_seat(world):
    (ana,) = world.friends(1)
    lost = world.socket().join(ana.code, "Ben", request_id=REQUEST)
    ana.ok("door", open=False)
    retry = world.socket().join(ana.code, "Ben", request_id=REQUEST)
    assert retry.client_id == lost.client_id
    assert retry.join(ana.code, "Ben").client_id == lost.client_id
    assert len(ana.state["players"]) == 2
    world.returning(retry)
    assert world.socket().refused("join", code=ana.code, name="Z", request_id=REQUEST)


def test_joining_another_room_leaves_the_first_as_a_disconnect_would(world):
    ana, ben = world.friends()
    old_id = ben.client_id
    assert ben.refused("join", code="BBBBBB", name="Ben") == "no_such_room"
    assert ben.me["connected"]
    ben.create("Ben")
    assert [row["connected"] for row in ana.state["players"] if row["client_id"] == old_id] == [
        False
    ]
    ben.forget()
    ana.ok("chat", text="hello")
    assert ben.events("update") == []


def test_going_away_clears_ready_and_frees_the_seat_after_ten_minutes(world):
    ana, ben = world.friends()
    ben.ok("ready")
    ben.drop()
    world.wait(599)
    assert not ana.row_of(ben)["ready"]
    world.wait(1)
    assert len(ana.state["players"]) == 1
    assert world.socket().refused("join", code=ana.code, token=ben.token) == "bad_token"


def test_a_phone_that_slept_through_the_match_still_finds_its_results(world):
    first, second = world.match(turn_seconds=None)
    second.drop()
    world.wait(3600)
    first.ok("guess", word="banana")
    world.wait(60)
    assert world.returning(second).standing["outcome"] == "lose"


def test_a_sleeping_host_is_replaced_after_thirty_seconds(world):
    ana, ben, cy = world.friends(3)
    ana.drop()
    ben.drop()
    world.wait(29)
    assert cy.state["host"] == ana.client_id
    world.wait(1)
    assert cy.state["host"] == cy.last("host")["client_id"] == cy.client_id


def test_a_host_who_leaves_is_replaced_at_once(world):
    ana, ben = world.friends()
    ana.ok("leave")
    assert ben.state["host"] == ben.client_id
    assert ana.refused("state") == "not_in_room"
    ben.ok("leave")
    newcomer = world.socket().join(ben.code, "Cy")
    assert newcomer.state["host"] == newcomer.client_id


def test_an_instructor_stays_host_while_away(world):
    teacher, ana = world.classroom(1)
    teacher.drop()
    world.wait(3600)
    assert ana.state["host"] == world.returning(teacher).client_id


def test_an_instructor_who_leaves_deletes_the_room(world):
    teacher, ana = world.classroom(1, ["cat"])
    teacher.ok("leave")
    assert ana.events("unseated") == [{"reason": "deleted"}]
    assert ana.refused("state") == "not_in_room"
    assert (world.store.load(ana.code), world.store.parts(ana.code)) == (None, [])


def test_a_room_is_deleted_a_day_after_its_last_command(world):
    (ana,) = world.friends(1)
    world.wait(1000)
    ana.ok("chat", text="hello")
    world.wait(24 * 3600 - 1)
    ana.ok("sync", version=0)  # an open tab is not a person
    world.wait(1)
    assert ana.events("unseated") == [{"reason": "deleted"}]
    assert (world.store.count(), len(world.rooms.alarms)) == (0, 0)


def test_a_removed_student_can_come_back_while_the_door_is_open(world):
    teacher, ana = world.classroom(1)
    teacher.ok("kick", client_id=ana.client_id)
    assert ana.events("unseated") == [{"reason": "kicked"}]
    assert ana.refused("join", code=ana.code, token=ana.token) == "bad_token"
    assert ana.join(teacher.code, "Anna").name == "Anna"


def test_a_closed_door_admits_only_tokens(world):
    teacher, ana = world.classroom(1)
    projector = world.socket()
    projector.ok("watch", code=teacher.code)
    teacher.ok("door", open=False)
    stranger = world.socket()
    assert stranger.refused("join", code=ana.code, name="Zed") == "not_allowed"
    assert stranger.refused("watch", code=ana.code) == "not_allowed"
    assert stranger.refused("watch", code=ana.code, token="guess") == "bad_token"
    assert world.returning(ana).name == "Ana"
    for token in (projector.token, teacher.token):
        world.socket().ok("watch", code=ana.code, token=token)
    assert stranger.refused("join", code=ana.code, token=projector.token) == "bad_token"


def test_a_watcher_sees_but_cannot_act(world):
    (ana,) = world.friends(1)
    watcher = world.socket()
    watcher.ok("watch", code=ana.code)
    ana.ok("chat", text="hello")
    assert watcher.last("chat")["message"] == "Ana: hello"
    assert len(watcher.state["players"]) == 1
    assert watcher.refused("ready") == "not_in_room"


def test_a_new_name_shows_in_the_match_and_on_the_podium(world):
    teacher, ana = world.class_match(1, teams=0)
    teacher.ok("rename", client_id=ana.client_id, name="Anna")
    spell("ban", ana)
    assert ana.last("letter")["message"].startswith("Anna guessed")
    assert teacher.refused("rename", client_id=ana.client_id, name="ms oak") == "name_taken"
    teacher.ok("rename", client_id=ana.client_id, name="Annie")
    assert ana.state["results"]["message"] == "Game over. Annie wins!"
    teacher.ok("kick", client_id=ana.client_id)
    assert "Annie" not in str(teacher.state)


def test_a_room_holds_200_players_and_50_watchers(world):
    teacher = world.http().create("Ms Oak", role="instructor")
    for number in range(200):
        world.http().join(teacher.code, f"Student {number}")
    assert world.http().refused("join", code=teacher.code, name="Zed") == "room_full"
    watchers = [world.socket() for _ in range(50)]
    for watcher in watchers:
        watcher.ok("watch", code=teacher.code)
    assert world.socket().refused("watch", code=teacher.code) == "room_full"
    watchers[0].drop()
    world.socket().ok("watch", code=teacher.code)


def test_a_removed_name_does_not_come_back_to_the_projector(world):
    teacher, ana, ben = world.classroom(2, autoload=False)
    ana.ok("ready")
    ben.ok("ready")
    teacher.ok("start")
    teacher.ok("kick", client_id=ben.client_id)
    projector = world.socket().ok("watch", code=teacher.code)
    assert projector["state"]["load_failures"][0]["name"] == "A player"
    assert "Ben" not in str([projector["state"], projector["payloads"]])


def test_an_old_name_is_gone_from_the_rounds_already_played(world):
    teacher, *students = world.class_match(2, game="ghost", teams=0)
    loser = next(student for student in students if student.has_turn)
    old = loser.name
    loser.ok("letter", letter="x")
    teacher.ok("rename", client_id=loser.client_id, name="Zed")
    assert "Zed played “x”" in teacher.match["outcome"]["slip"]["message"]
    assert old not in str(teacher.state)
    teacher.ok("finish")
    teacher.ok("kick", client_id=loser.client_id)
    assert "Zed" not in str(teacher.state)


@pytest.mark.parametrize(
    ("settings", "letter", "name"),
    [({}, "a", "word"), ({"game": "ghost", "lives": 2}, "x", "round")],
)
def test_a_rename_leaves_rounds_that_never_named_the_player(world, settings, letter, name):
    teacher, *students = world.class_match(2, ["aa", "aaa"], teams=0, **settings)
    mover, other = sorted(students, key=lambda student: not student.has_turn)
    teacher.ok("rename", client_id=other.client_id, name=name)
    mover.ok("letter", letter=letter)
    said = teacher.match["outcome"]["message"]
    teacher.ok("rename", client_id=other.client_id, name="Zed")
    assert name in said
    assert teacher.match["outcome"]["message"] == said
