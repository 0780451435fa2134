"""Markup that only some pages need, and fetch when they do. It holds nothing of any room."""

from flask import Blueprint, render_template

from game.questions.question import Question

parts = Blueprint("parts", __name__, url_prefix="/parts")


@parts.get("/questions")
def question_markup() -> str:
    return render_template("partials/questions.html", kinds=list(Question.by_key))
