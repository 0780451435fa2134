"""Copy the front-end libraries from node_modules into static/vendor, each with its licence."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import tinycss2

from game.paths import STATIC

PACKAGES = STATIC.parent / "node_modules"
VENDOR = STATIC / "vendor"

# Folder in static/vendor: the npm package, and the files that pages load from it.
LIBRARIES = {
    "andika": (
        "@fontsource/andika",
        [
            f"files/andika-{letters}-{weight}-normal.woff2"
            for letters in ("latin", "latin-ext")
            for weight in (400, 700)
        ],
    ),
    "bootstrap": ("bootstrap", ["dist/css/bootstrap.min.css"]),
    "bootstrap-icons": ("bootstrap-icons", []),
    "jquery": ("jquery", ["dist/jquery.slim.min.js"]),
    "figtree": ("@fontsource-variable/figtree", ["files/figtree-latin-wght-normal.woff2"]),
    "socket.io": ("socket.io-client", ["dist/socket.io.esm.min.js"]),
}
ICONS = [
    "arrow-counterclockwise",
    "arrow-left",
    "arrow-right",
    "bar-chart-fill",
    "box-arrow-right",
    "braces",
    "calendar-week",
    "chat-dots-fill",
    "check-lg",
    "circle-half",
    "clipboard-data-fill",
    "cloud-rain-fill",
    "copy",
    "dash-lg",
    "dice-5-fill",
    "display",
    "door-closed-fill",
    "door-open-fill",
    "download",
    "exclamation-triangle-fill",
    "eye-fill",
    "flag-fill",
    "fullscreen",
    "grid-3x3-gap-fill",
    "image",
    "journal-bookmark-fill",
    "journal-text",
    "key-fill",
    "keyboard",
    "layout-split",
    "lightning-charge-fill",
    "link-45deg",
    "lock-fill",
    "mic-fill",
    "mortarboard-fill",
    "pause-fill",
    "pencil-fill",
    "people-fill",
    "person-fill",
    "person-x-fill",
    "play-fill",
    "plus-lg",
    "printer-fill",
    "question-lg",
    "robot",
    "search",
    "send-fill",
    "share-fill",
    "shuffle",
    "skip-end-fill",
    "stopwatch-fill",
    "three-dots",
    "translate",
    "trash3-fill",
    "trophy-fill",
    "upload",
    "volume-mute-fill",
    "volume-up-fill",
    "x-lg",
]
# Of Bootstrap, pages use the reset, buttons, forms and a few helpers: a fifth of its weight.
BOOTSTRAP_CLASSES = re.compile(
    r"btn(-sm|-lg|-link|-primary|-success|-danger)?|form-(?!floating|range)[\w-]+|is-invalid"
    r"|visually-hidden|w-100|d-none|d-md-block|m[tb]-[0-3]|align-self-start|figure|table"
)
# The maps are not shipped, so their comments would only send developer tools to a missing file.
_SOURCE_MAP = re.compile(rb"\n?/[/*]# sourceMappingURL=.*")


def copy_library(package: Path, files: list[str], target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name in files:
        (target / Path(name).name).write_bytes(_SOURCE_MAP.sub(b"", (package / name).read_bytes()))
    (target / "LICENSE").write_bytes(next(package.glob("LICENSE*")).read_bytes())


def write_bootstrap_subsets() -> None:
    """What pages load, for each direction of writing. Bootstrap itself stays as it came."""
    for direction, name in (("ltr", "bootstrap.min.css"), ("rtl", "bootstrap.rtl.min.css")):
        whole = _SOURCE_MAP.sub(b"", (PACKAGES / "bootstrap/dist/css" / name).read_bytes())
        subset = used_rules(tinycss2.parse_stylesheet(whole.decode()))
        (STATIC / "generated" / f"bootstrap-subset.{direction}.css").write_bytes(subset.encode())


def used_rules(rules: list[Any]) -> str:
    """A stylesheet without the rules that apply only to classes which no page has."""
    kept = []
    for rule in rules:
        if rule.type == "qualified-rule":
            selectors = re.sub(r":not\([^)]*\)", "", tinycss2.serialize(rule.prelude)).split(",")
            classes = (re.findall(r"\.([\w-]+)", selector) for selector in selectors)
            if any(all(map(BOOTSTRAP_CLASSES.fullmatch, names)) for names in classes):
                kept.append(rule.serialize())
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            if inside := used_rules(tinycss2.parse_rule_list(rule.content)):
                kept.append(f"@media{tinycss2.serialize(rule.prelude)}{{{inside}}}")
        elif rule.type != "at-rule" or rule.lower_at_keyword != "keyframes":
            kept.append(rule.serialize())
    return "".join(kept)


def icon_sprite(icons: Path) -> str:
    """One small file of just the icons that we use, for `<use href="icons.svg#NAME">`."""
    symbols = []
    for name in ICONS:
        shapes = (icons / f"{name}.svg").read_text(encoding="utf-8").strip().splitlines()[1:-1]
        drawing = "".join(shape.strip() for shape in shapes)
        symbols.append(f'<symbol id="{name}" viewBox="0 0 16 16">{drawing}</symbol>')
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg">', *symbols, "</svg>\n"])


def main() -> None:
    if not PACKAGES.is_dir():
        sys.exit("There is no node_modules folder. Run `npm install` first.")
    versions = []
    for folder, (name, files) in LIBRARIES.items():
        copy_library(PACKAGES / name, files, VENDOR / folder)
        about = json.loads((PACKAGES / name / "package.json").read_bytes())
        versions.append(f"{name} {about['version']} ({about['license']})\n")
    write_bootstrap_subsets()
    sprite = icon_sprite(PACKAGES / "bootstrap-icons" / "icons")
    (VENDOR / "bootstrap-icons" / "icons.svg").write_bytes(sprite.encode())
    (VENDOR / "VERSIONS.txt").write_bytes("".join(versions).encode())
    print("".join(versions), end="")


if __name__ == "__main__":
    main()
