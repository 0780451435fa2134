"""Removing someone keeps their work. Discarding it is a step of its own."""

from tests.support.school import WORDS, skip


def test_removing_a_seat_keeps_its_work_and_bars_nobody(school):
    host = school.room()
    ana = skip(school.join(host, "Ana"))
    host.ok("kick", client_id=ana.client_id)
    assert school.counted == {"Ana": 1}
    assert "Ana" not in str(host.fetch().json["payloads"])
    assert school.join(host, "Ana").client_id != ana.client_id

    back = skip(school.join(host, "Ana", pin=ana.pin))
    assert (back.client_id, school.counted) == (ana.client_id, {"Ana": 2})
    host.ok("kick", client_id=back.client_id, discard=True)
    assert school.counted == {}
    assert school.refused(host, "Ana", pin=ana.pin) == "bad_token"


def test_a_test_does_not_wait_for_one_who_is_removed_and_keeps_their_answers(school):
    host = school.room("test", start=False)
    ana, ben = school.join(host, "Ana"), school.join(host, "Ben A")
    host.ok("start", force=True)
    ben.ok("guess", word=WORDS[int(ben.match["clue"].split()[1])]["word"])
    host.ok("kick", client_id=ben.client_id)
    row = host.state["test"]["students"][1]
    assert (row["name"], row["answered"], row["gone"]) == ("", 1, "removed")
    ana.ok("hand_in")
    marks = {row["name"]: row["mark"] for row in host.fetch("/report.json").json["students"]}
    assert (host.state["phase"], marks) == ("results", {"Ana": 0, "Ben A": 1})


def test_a_discarded_impostor_is_signed_out_of_the_other_rooms_too(school, world):
    first, second = school.room(), school.room()
    impostor = skip(school.join(first, "Ana"))
    elsewhere = school.join(second, "Ana", pin=impostor.pin)
    first.ok("kick", client_id=impostor.client_id, discard=True)
    assert elsewhere.events("unseated") == [{"reason": "signed_out"}]
    assert world.socket().refused("join", code=second.code, token=elsewhere.token) == "bad_token"
