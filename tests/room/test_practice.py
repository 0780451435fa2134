from tests.support.racing import CLUED, WORDS, answer, give_up, word_of

DAY = 24 * 60 * 60


def practice(world, **settings):
    settings = {"mode": "practice", "rounds": 2, "break_seconds": None, **settings}
    (teacher,) = world.classroom(0, CLUED, **settings)
    teacher.ok("start")
    return teacher


def play_set(student, unknown=()):
    """The words met, in order. The set's last outcome stays on the board."""
    met = []
    while student.turn:
        met.append(word := word_of(student))
        student.ok("skip") if word in unknown else student.ok("guess", word=word)
        if not student.match["finished"]:
            student.ok("next_round")
    return list(dict.fromkeys(met))


def test_it_opens_with_nobody_there_needs_no_host_and_closes_on_its_date(world):
    teacher = practice(world, days=5, close_door=True, time_zone="Asia/Tokyo")
    teacher.drop()
    world.wait(4 * DAY)
    world.restart()
    ana = world.socket().join(teacher.code, "Ana")
    assert (ana.match["rounds"], ana.state["standings"], ana.state["ends_ms"]) == (
        2,
        None,
        (DAY + 7 * 3600 - 1) * 1000,  # it was set at 17:00 there
    )
    play_set(ana)
    assert ana.state["practice"] == {"known": 2, "learning": 0, "unseen": 4, "total": 6, "sets": 1}
    ana.drop()
    world.wait(3 * DAY)
    teacher = world.returning(teacher)
    assert (teacher.state["results"]["ending"], teacher.state["results"]["decided"]) == (
        "time",
        False,
    )
    assert [len(row["attempts"]) for row in teacher.fetch("/report.json").json["students"]] == [2]


def test_sets_take_due_words_then_unseen_ones_then_the_shakiest(world):
    ana = world.socket().join(practice(world).code, "Ana")
    hard = word_of(ana)
    first = play_set(ana, unknown=[hard])
    world.wait(120)
    ana.ok("next_round")
    second = play_set(ana)
    assert (second[0], second[1] in first) == (hard, False)
    ana.ok("next_round")
    third = play_set(ana)
    ana.ok("next_round")
    assert play_set(ana) == [*set(WORDS) - {*first, *second, *third}, hard]


def test_a_name_and_a_pin_return_to_the_seat_on_another_device(world):
    teacher = practice(world)
    laptop = world.socket()
    pin = laptop.ok("join", code=teacher.code, name="Zoë Li")["pin"]
    answer(laptop)
    assert (len(pin), teacher.ok("pins")["pins"][0]["pin"]) == (6, pin)
    phone = world.socket()
    assert phone.refused("join", code=teacher.code, name="Zoë Li") == "name_taken"
    phone.join(teacher.code, "zoe li", pin=pin)
    assert (phone.client_id, phone.me["points"]) == (laptop.client_id, 100)
    assert pin not in str([teacher.state, phone.state, world.web.get(f"/r/{teacher.code}").text])
    assert world.returning(laptop).me["points"] == 100


def test_guessing_a_pin_is_slowed_for_that_seat_alone(world):
    code = practice(world).code
    pins = {name: world.socket().ok("join", code=code, name=name)["pin"] for name in ("Ana", "Ben")}
    tries = [
        world.socket().refused("join", code=code, name=name, pin="000000")
        for name in ["Ana", "ana "] * 3
    ]
    assert tries == ["bad_token"] * 5 + ["rate_limited"]
    assert world.socket().refused("join", code=code, name="Ana", pin=pins["Ana"]) == "rate_limited"
    world.socket().join(code, "Ben", pin=pins["Ben"])
    world.wait(60)
    world.socket().join(code, "Ana", pin=pins["Ana"])


def test_how_a_student_is_doing_is_not_for_the_projector_or_a_classmate(world):
    teacher = practice(world)
    ana, ben = world.joiners(teacher.code, 2)
    give_up(ana)
    play_set(ana)
    world.wait(1)
    assert [row["known"] for row in teacher.events("standings")[-1]["practice"]["students"]] == [
        1,
        0,
    ]
    assert world.socket().ok("watch", code=teacher.code)["state"]["practice"]["students"] == []
    assert ben.state["practice"]["known"] == 0


def test_in_a_class_what_a_student_did_in_a_race_counts(world):
    key = world.web.post("/api/desks", json={}).json["key"]
    bearer = {"Authorization": f"Bearer {key}"}
    class_id = world.web.post("/api/desk/classes", json={"name": "7B"}, headers=bearer).json["id"]
    room = {"role": "instructor", "desk": key, "class_id": class_id, "words": CLUED}
    monday = world.socket().create("Ms Oak", settings={"mode": "race", "rounds": 6}, **room)
    ana = world.socket()
    pin = ana.ok("join", code=monday.code, name="Ana", autoload=True)["pin"]
    monday.ok("start", force=True)
    outcomes = [give_up(ana) if word_of(ana) == "olive" else answer(ana) for _ in range(8)]
    assert outcomes[-1]["again"] is False
    world.wait(3600)
    tuesday = world.socket().create("Ms Oak", settings={"mode": "practice", "rounds": 1}, **room)
    tuesday.ok("start")
    assert world.socket().join(tuesday.code, "Ana").state["practice"]["known"] == 0
    ana = world.socket().join(tuesday.code, "ANA", pin=pin)
    assert (word_of(ana), ana.state["practice"]["known"]) == ("olive", 5)


def test_it_is_for_a_class_room(world):
    assert world.socket().refused("create", name="Ana", settings={"mode": "practice"}) == "invalid"
