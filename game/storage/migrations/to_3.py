"""Format 2 to 3: a board of one's own holds a drill, and a match says which board is shared."""

import re
from typing import Any

Fields = dict[str, Any]

_BOARD = re.compile(r"b\d+")


def room(parts: Fields, defaults: Fields) -> None:
    """`parts` has the room's record under "", and each board's under its id."""
    own = parts[""]
    if "contest" in own:
        own["match"] = own.pop("contest")
    for holder in (own, own.get("match"), own.get("results")):
        if holder:
            holder["settings"] = defaults | holder.get("settings", {})
    for person in (*own.get("seats", {}).values(), *own.get("departed", {}).values()):
        # Their work has counted so far, and must not now wait to be confirmed.
        if person.get("student_id"):
            person["signed_in"] = True
    boards = {name: part for name, part in parts.items() if _BOARD.fullmatch(name)}
    for board in boards.values():
        _move_game(board)
    if match := own.get("match"):
        _move_mode(match, boards)
        then, now = ((each.get("desk") or {}).get("class_id") for each in (match, own))
        match["is_filed"] = then != now


def _move_mode(match: Fields, boards: dict[str, Fields]) -> None:
    mode = match["mode"]
    if mode["key"] == "turns":
        match["shared_board"] = mode.pop("board", None)
    if mode["key"] == "tournament":
        stand_in = {"id": "stand-in", "name": "Stand-in", "bot": "medium", "ready": True}
        match["stand_ins"] = {"stand-in": stand_in}
    if blank := mode.pop("blank", None):
        mode["keys"] = _list_keys(blank)
    if mode["key"] == "practice":
        match["closes_at"] = mode.pop("closes_at")
        for board in boards.values():
            (owner,) = board["sides"][0]["members"]
            mode["progress"][owner]["is_resting"] = board.get("over", False)


def _move_game(board: Fields) -> None:
    """Hangman on a board of one's own becomes a drill, with its puzzle as the question."""
    game = board["game"]
    if puzzle := game.get("puzzle"):
        puzzle["has_cue"] = bool(puzzle["clue"])
    if game["key"] != "hangman-solo":
        return
    wrong = [word for answer in puzzle.pop("answers").values() for word in answer[3]]
    help = "letters" if puzzle["guessed"] and puzzle["clue"] else None
    board["game"] = {
        **{name: game[name] for name in ("queue", "met", "done", "debts", "attempts")},
        "key": "returns",
        "keys": _list_keys(game),
        "ask": "hangman",
        "size": game["rounds"],
        "place": game["current"],
        "asked_at": board["since"],
        "question": {
            "key": "hangman",
            "entry": puzzle["entry"],
            "prompt": {"kind": "hangman", "clue": puzzle["clue"]},
            "puzzle": puzzle,
            "wrong": wrong,
            "strikes": puzzle["strikes"],
            "help": help or ("strikes" if puzzle["strikes"] else None),
        },
    }


def _list_keys(game: Fields) -> Fields:
    return {"language": game["language"], "letters": game["alphabet"]}
