"""Format 2 to 3."""

from typing import Any

Fields = dict[str, Any]


def room(parts: Fields, defaults: Fields) -> None:
    """`parts` has the room's record under "", and each board's under its id."""
    own = parts[""]
    if "contest" in own:
        own["match"] = own.pop("contest")
    for holder in (own, own.get("match"), own.get("results")):
        if holder:
            holder["settings"] = defaults | holder.get("settings", {})
