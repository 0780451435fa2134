"""Format 1 to 2: a match moves out to a board, and sentences become phrases."""

import re
import secrets
from typing import Any

from msgspec import json

Fields = dict[str, Any]


def room(parts: Fields, defaults: Fields) -> None:
    parts |= {board["id"]: board for board in _split(parts[""], defaults)}


def _split(room: Fields, defaults: Fields) -> list[Fields]:
    """Change the room in place, and give its boards."""
    seats, results = room.get("seats", {}), room.get("results")
    named = [*(results["standings"] if results else ()), *room.get("failed_loads", ())]
    names = {each["client_id"]: each["name"] for each in named}
    names |= {client_id: seat["name"] for client_id, seat in seats.items()}
    room |= {
        "settings": defaults | room["settings"],
        "join_key": secrets.token_urlsafe(6),
        "departed": {at: {"name": name} for at, name in names.items() if at not in seats},
        "watchers": {link: {} for link in room.get("watchers", ())},
        "failed_loads": {
            each["client_id"]: each["reason"] for each in room.get("failed_loads", ())
        },
    }
    for seat in seats.values():
        seat["token_hashes"] = [seat.pop("token_hash")] if "token_hash" in seat else []
    if size := room.pop("custom_words", None):
        room["own_list"] = {"size": size}
    _move_journal(room, names)
    if results:
        _move_results(room, results, names)
    match = room.pop("match", None)
    return [_move_match(room, match, names)] if match else []


def _move_journal(room: Fields, names: dict[str, str]) -> None:
    journal = room.setdefault("journal", {})
    room["history_from"] = journal.pop("history_from", 0)
    journal["lines"] = [
        (version, place, json.encode(_with_phrases(json.decode(payload), names)))
        for place, (version, payload) in enumerate(journal.pop("entries", ()))
    ]


def _move_results(room: Fields, results: Fields, names: dict[str, str]) -> None:
    teams = len(results["teams"])
    results["settings"] = room["settings"] | {"game": results.pop("game"), "teams": teams}
    results["rounds"] = [_with_phrases(each, names) for each in results["rounds"]]
    results["unopposed"] = teams + sum(not each["team"] for each in results["standings"]) == 1
    for each in (*results["standings"], *results["teams"]):
        each["won"] = each.pop("outcome") == "win"
    scores = {each["client_id"]: (each["team"], each["points"]) for each in results["standings"]}
    mode = {"rounds": _rounds(results["rounds"]), "left_with": scores}
    room["contest"] = _contest(room, results["settings"], mode) | {"to_replay": results["missed"]}


def _move_match(room: Fields, match: Fields, names: dict[str, str]) -> Fields:
    settings = room["settings"]
    endings = [_with_phrases(each, names) for each in match.pop("outcomes", ())]
    for side in match["sides"]:
        _move_side(room, side)
    if puzzle := match["game"].get("puzzle"):
        puzzle["turns"] = len(puzzle["guessed"]) + len(puzzle["tried_words"])
    room["boards_made"] = 1
    mode = {"board": "b1", "rounds": _rounds(endings)}
    room["contest"] = _contest(room, settings, mode) | {"boards": ["b1"]}
    del match["unopposed"]
    return match | {
        "id": "b1",
        "turn_seconds": settings["turn_seconds"],
        "break_seconds": settings["break_seconds"],
        "turns_made": room.get("turns_made", 0),
        "ending": endings[-1] if endings and len(endings) == match.get("round") else None,
    }


def _move_side(room: Fields, side: Fields) -> None:
    name, team = side.pop("name"), side.get("team")
    if team and room["settings"]["teams"] > 1:
        side["title"] = {"key": "Team {number}", "args": {"number": team}}
    elif team:
        side["title"] = {"key": name if room["class_room"] else "The team", "args": {}}
    for client_id, member in side["members"].items():
        member["has_moved"] = room["seats"][client_id]["has_played"] = True  # or may have
        room["seats"][client_id]["team"] = team


def _contest(room: Fields, settings: Fields, mode: Fields) -> Fields:
    return {
        "id": secrets.token_hex(8),
        "mode": {"key": "turns", **mode},
        "began_at": room["active_at"],
        "settings": settings,
        "word_list": {"size": 0},
    }


def _rounds(endings: list[Fields]) -> list[Fields]:
    """Format 1 kept nobody's own attempts, so these words are reported as unseen."""
    return [
        {
            "ending": each,
            "asked": {"word": each["word"], "clue": each["clue"]} if "word" in each else None,
        }
        for each in endings
    ]


def _with_phrases(fields: Fields, names: dict[str, str], about: object = None) -> Fields:
    about = fields.get("client_id") or fields.get("loser") or about
    moved = dict(fields)
    for name, phrase_name in (("message", "phrase"), ("why", "why_phrase")):
        if name in moved:
            moved[phrase_name] = _phrase(moved.pop(name), str(about), names)
    if moved.get("slip"):
        moved["slip"] = _with_phrases(moved["slip"], names, about)
    return moved


def _phrase(sentence: str, about: str, names: dict[str, str]) -> Fields:
    """The one player whom a sentence is about goes by id, so that a new name reaches it."""
    found = about in names and re.search(rf"(?<!\w){re.escape(names[about])}(?!\w)", sentence)
    if not found:
        return {"key": "{text}", "args": {"text": sentence}}
    before, after = sentence[: found.start()], sentence[found.end() :]
    args = {"before": before, "player": {"player": about}, "after": after}
    return {"key": "{before}{player}{after}", "args": args}
