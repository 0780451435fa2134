"""The desk's page. The key never comes with a page request, so scripts fetch all that is on it."""

from flask import Blueprint, render_template

from game.web.pages import reachable_roots

desk_pages = Blueprint("desk_pages", __name__)


@desk_pages.get("/desk", strict_slashes=False)
def desk() -> str:
    return render_template("desk.html", desk_url=f"{reachable_roots()[0]}/desk")
