"""A desk's pictures and recordings."""

import io
import struct
from pathlib import Path

import pytest
from PIL import Image

from game.desk import desk_store, media
from game.desk.model import DAY
from tests.support.desks import Teacher, all_stored
from tests.support.media import picture, recording

# A second of a tone, written by LAME with the title "giraffe" in both kinds of tag.
MP3 = (Path(__file__).parents[1] / "fixtures/media/tagged.mp3").read_bytes()


def upload(teacher, data):
    return teacher.ok("POST", "/media", data=data)["id"]


def fetch(teacher, file_id, **headers):
    return teacher.world.web.get(f"/api/media/{file_id}", headers=headers)


def opened(teacher, data):
    return Image.open(io.BytesIO(fetch(teacher, upload(teacher, data)).data))


def illustrated(teacher):
    entry = {"word": "giraffe", "clue": None, "picture": upload(teacher, picture())}
    entry["audio"] = upload(teacher, recording())
    return teacher.add_list(words=[entry, {"word": "cat", "picture": "🐈‍⬛"}]), entry


def files_of(teacher):
    return [key for key in all_stored(teacher.world.store) if "/media/" in key]


def sweep_after(teacher, seconds):
    teacher.world.now += seconds
    teacher.world.app.extensions["desks"].housekeeper.make_round_if_due(0)


def test_a_photo_is_made_small_and_upright_and_loses_its_metadata(teacher):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "giraffe"
    photo = picture(size=(4000, 2000), kind="JPEG", exif=exif, comment="giraffe", xmp=b"giraffe")
    served = fetch(teacher, upload(teacher, photo))
    assert (served.mimetype, b"giraffe" in served.data) == ("image/jpeg", False)
    assert Image.open(io.BytesIO(served.data)).size == (400, 800)


@pytest.mark.parametrize(
    ("made", "grey"),
    [
        ({"colour": (0, 0, 0, 0), "mode": "RGBA"}, 255),
        ({"colour": 0, "mode": "P", "kind": "GIF", "transparency": 0}, 255),
        ({"colour": 32768, "mode": "I;16"}, 128),
        ({"colour": (0, 0, 0, 127), "mode": "CMYK", "kind": "JPEG"}, 128),
        ({"colour": "grey", "kind": "WEBP"}, 128),
        ({"colour": "grey", "kind": "BMP"}, 128),
    ],
)
def test_every_kind_of_picture_keeps_its_look(world, made, grey):
    shown = opened(Teacher(world), picture(**made))
    assert shown.getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=2)


def test_a_recording_loses_its_tags_and_is_served_in_ranges(teacher):
    plain = recording()
    tag = b"LIST" + struct.pack("<I", 20) + b"INFOINAM" + struct.pack("<I", 8) + b"giraffe\0"
    tagged = b"RIFF" + struct.pack("<I", len(plain) + len(tag) - 8) + plain[8:] + tag
    assert fetch(teacher, upload(teacher, tagged)).data == plain
    mp3 = fetch(teacher, upload(teacher, MP3))
    assert (MP3.count(b"giraffe"), mp3.mimetype) == (2, "audio/mpeg")
    assert mp3.data == MP3[MP3.index(b"\xff\xf3") : -128]
    part = fetch(teacher, upload(teacher, plain), Range="bytes=0-1")
    assert (part.status_code, part.data, part.mimetype) == (206, b"RI", "audio/wav")


@pytest.mark.parametrize(
    ("make", "status", "words"),
    [
        (lambda: b"", 400, "JPEG"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400, "JPEG"),
        (lambda: b"OggS" + bytes(100), 400, "MP3"),
        (lambda: picture(size=(400, 400))[:200], 400, "damaged"),
        (lambda: recording()[:30], 400, "damaged"),
        (lambda: recording(0), 400, "empty"),
        (lambda: picture(0, (5001, 5000), mode="1"), 413, "25 megapixels"),
        (lambda: picture(0, (14000, 14000), mode="1"), 413, "25 megapixels"),
        (lambda: recording(30.1), 413, "30 seconds"),
        (lambda: MP3[MP3.index(b"\xff\xf3") : -128] * 31, 413, "30 seconds"),
        (lambda: bytes(media.LARGEST_FILE + 1), 413, "10 MB"),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(world, make, status, words):
    teacher = Teacher(world)
    assert teacher.refused("POST", "/media", data=make())[0] == status
    assert words in teacher.refusal["message"]
    assert files_of(teacher) == []


def test_files_count_in_the_desks_quota(teacher, monkeypatch):
    monkeypatch.setattr(desk_store, "LARGEST_DESK", 8000)
    upload(teacher, recording())
    assert teacher.refused("POST", "/media", data=recording(pitch=500)) == (413, "too_large")


def test_an_entry_names_only_an_emoji_or_a_file_of_the_right_kind(teacher):
    sound, photo = upload(teacher, recording()), upload(teacher, picture())
    for field, value in [("picture", "cat"), ("picture", sound), ("audio", photo), ("audio", "🐈")]:
        words = [{"word": "cat", field: value}]
        assert teacher.refused("POST", "/lists", title="Pets", words=words) == (400, "invalid")
        assert teacher.refusal["field"] == f"words[0].{field}"


@pytest.mark.parametrize(
    ("settings", "is_sent"),
    [
        ({"mode": "race", "ask": "listen"}, True),
        ({"mode": "race", "ask": "hangman"}, True),
        ({"mode": "test", "ask": "listen"}, True),
        ({"mode": "race", "ask": "stakes"}, False),
        ({"mode": "race", "ask": "hangman", "clues": False}, False),
        ({"mode": "practice", "ask": "type"}, False),
        ({"mode": "test", "ask": "type"}, False),
        ({"mode": "turns", "clues": False}, False),
    ],
)
def test_a_recording_is_sent_ahead_only_for_a_question_that_plays_it(teacher, settings, is_sent):
    sound = upload(teacher, recording())
    words = [{"word": word, "clue": f"{len(word)}", "audio": sound} for word in ("cat", "horse")]
    room = {"role": "instructor", "desk": teacher.key, "list_id": teacher.add_list(words=words)}
    host = teacher.world.socket().create("Ms Oak", settings=settings, **room)
    (ana,) = teacher.world.joiners(host.code, 1)
    host.ok("start", force=True)
    assert ana.match["ahead"] == ([sound] if is_sent else [])


def test_files_go_with_the_last_list_that_uses_them(teacher):
    list_id, entry = illustrated(teacher)
    copy_id = teacher.ok("POST", f"/lists/{list_id}/copy")["id"]
    teacher.ok("DELETE", f"/lists/{list_id}")
    sweep_after(teacher, 60 * DAY)
    assert fetch(teacher, entry["picture"]).status_code == 200
    teacher.ok("PUT", f"/lists/{copy_id}", words=[{**entry, "picture": None}])
    assert [fetch(teacher, entry[each]).status_code for each in ("picture", "audio")] == [404, 200]
    teacher.ok("DELETE", f"/lists/{copy_id}")
    assert fetch(teacher, entry["audio"]).status_code == 404
    sweep_after(teacher, DAY)
    assert files_of(teacher) == []
    assert teacher.world.app.extensions["desks"].desk_store.unlock(teacher.key).desk.size == 0


def test_undo_brings_a_lists_files_back(teacher):
    list_id, entry = illustrated(teacher)
    deleted = teacher.ok("DELETE", f"/lists/{list_id}")["list"]
    sweep_after(teacher, DAY / 2)
    teacher.ok("POST", f"/lists/{list_id}/restore", **deleted)
    sweep_after(teacher, 60 * DAY)
    assert teacher.ok("GET", f"/lists/{list_id}")["words"][0] == entry
    assert fetch(teacher, entry["audio"]).data == recording()


def test_a_file_waits_a_month_for_its_list_to_be_saved(teacher):
    file_id = upload(teacher, picture())
    sweep_after(teacher, 29 * DAY)
    assert fetch(teacher, file_id).status_code == 200
    sweep_after(teacher, DAY)
    assert files_of(teacher) == []


def test_a_copy_of_a_shared_list_has_files_of_its_own(teacher):
    list_id, entry = illustrated(teacher)
    share = teacher.ok("POST", f"/lists/{list_id}/share")["share"]
    shared = teacher.world.web.get("/api/shared-list", headers={"Authorization": f"Bearer {share}"})
    colleague = Teacher(teacher.world)
    copy_id, again = (colleague.add_list(**shared.json, once=True) for _ in range(2))
    teacher.ok("DELETE")
    giraffe, cat = colleague.ok("GET", f"/lists/{copy_id}")["words"]
    assert (again, cat["picture"]) == (copy_id, "🐈‍⬛")
    assert fetch(teacher, entry["audio"]).status_code == 404
    assert fetch(teacher, giraffe["audio"]).data == recording()


def test_files_travel_in_an_export_byte_for_byte_and_only_once(teacher):
    list_id, entry = illustrated(teacher)
    teacher.add_list("Tones", [{"word": "tone", "audio": upload(teacher, MP3)}])
    upload(teacher, picture("blue"))  # which no list has
    wanted = {field: fetch(teacher, entry[field]).data for field in ("picture", "audio")}
    exported = teacher.export()
    teacher.ok("DELETE")
    other = Teacher(teacher.world)
    assert [other.ok("POST", "/import", data=exported)["lists"] for _ in range(2)] == [2, 0]
    sweep_after(other, 60 * DAY)
    giraffe = other.ok("GET", f"/lists/{list_id}")["words"][0]
    assert {field: fetch(other, giraffe[field]).data for field in wanted} == wanted
    assert len(files_of(other)) == 3

    other.ok("DELETE", f"/lists/{list_id}")
    other.ok("POST", "/import", data=exported)
    assert fetch(other, giraffe["picture"]).status_code == 404


@pytest.mark.parametrize(("moves", "points"), [([], 100), (["look"], 30), (["skip", "look"], 15)])
def test_a_word_that_was_looked_at_in_a_listening_race_pays_little(teacher, moves, points):
    words = [{"word": "cat", "audio": upload(teacher, recording())}]
    room = {"role": "instructor", "desk": teacher.key, "list_id": teacher.add_list(words=words)}
    settings = {"mode": "race", "ask": "listen", "break_seconds": None}
    host = teacher.world.socket().create("Ms Oak", settings=settings, **room)
    (ana,) = teacher.world.joiners(host.code, 1)
    host.ok("start", force=True)
    for move in moves:
        ana.ok(move)
        ana.ok("next_round")
    ana.ok("guess", word="cat")
    assert ana.standing["points"] == points
