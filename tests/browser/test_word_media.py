"""Giving words pictures and recordings in the editor."""

import io
import wave

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.desks import Desk, choose_for_list
from tests.browser.devices import PHONE
from tests.browser.editor import SAMPLES, choose, field
from tests.support.media import picture, recording

WORDS = {"le chat": "cat", "l'élève": "pupil", "la porte": "door"}
# A microphone that hums for as long as `voice.gain.value` is not 0.
MICROPHONE = """navigator.mediaDevices.getUserMedia = async () => {
    const audio = new AudioContext();
    const [tone, line] = [audio.createOscillator(), audio.createMediaStreamDestination()];
    window.voice = audio.createGain();
    tone.connect(voice).connect(line);
    tone.start();
    window.microphone = line.stream;
    return line.stream;
}; 0"""
GIVE = """(target, [type, name, bytes]) => {
    const files = new DataTransfer();
    files.items.add(new File([new Uint8Array(bytes)], name, {type: "image/png"}));
    const options = {bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files};
    target.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""


@pytest.fixture
def desk(server):
    desk = Desk(server.url)
    desk.add_list("French", WORDS)
    return desk


def editing(desk, device):
    choose_for_list(desk.open_on(device), "French", "Edit")
    expect(field(device, "Word 1")).to_have_value("le chat")
    return device


def saved(desk, teacher):
    teacher.press("Save the list")
    expect(teacher("#word-editor")).to_be_hidden()
    return desk.send(f"/lists/{desk.send()['lists'][0]['id']}")["words"]


def served(desk, file_id):
    return requests.get(f"{desk.url}/api/media/{file_id}", timeout=20)


def test_a_picture_is_pasted_dropped_chosen_or_typed(device, desk, axe):
    teacher = editing(desk, device(**PHONE).tolerate("status of 400"))
    field(teacher, "Word 1").evaluate(GIVE, ["paste", "image.png", list(picture("red"))])
    field(teacher, "Clue 2").evaluate(GIVE, ["drop", "photo.png", list(picture("blue"))])
    expect(teacher("#words-rows img")).to_have_count(2)

    teacher.press("Add a picture for la porte")
    chooser = teacher("#word-picture [type=file]")
    chooser.set_input_files({"name": "door.svg", "mimeType": "image/svg+xml", "buffer": b"<svg/>"})
    expect(teacher("#word-picture [role=status]")).to_contain_text("Use a JPEG")
    teacher("#word-emoji").fill("door")
    teacher.press("Use it")
    expect(teacher("#word-emoji-error")).to_contain_text("no letters")
    assert axe(teacher.page) == []
    teacher("#word-emoji").fill("🚪")
    teacher.press("Use it")
    teacher.press("Change the picture for le chat")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": picture("blue")})
    expect(teacher("#word-picture")).to_be_hidden()

    cat, pupil, door = (each["picture"] for each in saved(desk, teacher))
    assert (cat, door, served(desk, cat).headers["Content-Type"]) == (pupil, "🚪", "image/jpeg")


def test_a_dropped_folder_gives_each_word_the_files_named_after_it(device, desk, tmp_path):
    (tmp_path / "sounds").mkdir()
    files = {"Chat.png": picture(), "eleve.jpg": picture(kind="JPEG"), "loup.png": picture()}
    for name, data in (files | {"sounds/la_porte.wav": recording(), "notes.txt": b"x"}).items():
        (tmp_path / name).write_bytes(data)
    teacher = editing(desk, device())
    box, browser = teacher("#words-text").bounding_box(), teacher.page.context
    dragging = browser.new_cdp_session(teacher.page)
    folder = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        dragging.send("Input.dispatchDragEvent", {"type": step, "data": folder, **place})
    expect(teacher("#words-status")).to_have_text("Added 3 files.")
    expect(teacher("#words-error")).to_contain_text("loup.png")
    has = [each.keys() & {"picture", "audio"} for each in saved(desk, teacher)]
    assert has == [{"picture"}, {"picture"}, {"audio"}]


def test_an_anki_deck_brings_its_picture_and_sound(device):
    teacher = device().open("/desk")
    teacher.press("Make your first list")
    expect(teacher("#words-text")).to_be_focused()
    choose(teacher, "French.apkg", (SAMPLES / "anki-default-export.apkg").read_bytes())
    expect(teacher.button("Hear the recording of le chat")).to_be_visible()
    desk = Desk.of(teacher)
    cat = saved(desk, teacher)[1]
    kinds = [served(desk, cat[each]).headers["Content-Type"] for each in ("picture", "audio")]
    assert kinds == ["image/jpeg", "audio/wav"]


def test_the_space_bar_records_down_the_list_and_silence_is_not_kept(device, desk, axe):
    teacher = editing(desk, device())
    teacher.page.evaluate(MICROPHONE)
    teacher.press("Record")
    assert axe(teacher.page) == []
    for word, loudness in zip(WORDS, (1, 1, 0), strict=True):
        if not loudness:
            teacher.page.evaluate("voice.gain.value = 0")
            teacher.page.wait_for_timeout(500)
        teacher.page.keyboard.press("Space")
        expect(teacher("#word-recorder.is-recording [data-field=word]")).to_have_text(word)
        teacher.page.wait_for_timeout(1000)  # the time that it takes to say it
    teacher.page.keyboard.press("Space")
    expect(teacher("#words-error")).to_have_text("“la porte” was not recorded. Nothing was heard.")
    assert not teacher.page.evaluate("microphone.active")

    cat, pupil, door = saved(desk, teacher)
    assert ("audio" in pupil, "audio" in door) == (True, False)
    with wave.open(io.BytesIO(served(desk, cat["audio"]).content)) as sound:
        assert (sound.getnchannels(), sound.getsampwidth(), sound.getframerate()) == (1, 2, 24000)
    script = teacher("script[type=module]").first.get_attribute("src")
    play = "async ([url, id]) => (await import(url)).playRecording(id)"
    assert teacher.page.evaluate(play, [script.replace("pages/desk", "parts/media"), cat["audio"]])


def test_record_says_what_it_needs_over_plain_http(device, server, desk):
    teacher = editing(desk, device(f"http://classroom.test:{server.port}"))
    teacher.press("Record")
    expect(teacher("#record-insecure")).to_be_visible()
    expect(teacher("#record-next")).to_be_hidden()
