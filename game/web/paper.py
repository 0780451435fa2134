"""Printing a kept list: the page, and what it asks for."""

from flask import Blueprint, Response, render_template

from game.desk import lists, paper
from game.web.desk_requests import desks, ok, own_desk
from game.web.running import running

printing = Blueprint("printing", __name__)


@printing.get("/desk/print")
def page() -> str:
    return render_template("paper.html")


@printing.get("/api/desk/lists/<list_id>/prompts")
def show_prompts(list_id: str) -> Response:
    opened, english = own_desk(), running().rooms.facilities.words.dictionary
    kept = lists.to_play(opened, list_id)
    with desks().pages.turn_of(opened.id):
        return ok(**desks().pages.offload(lambda: paper.prompts(kept, english)))
