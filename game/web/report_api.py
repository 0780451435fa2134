"""A room's report, for its host: as JSON, as a workbook, and the standings as CSV."""

import csv
import io
from typing import Any

from flask import Blueprint, Response

from game.learning import mark_files, spreadsheets
from game.learning.summary import summarise
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import reporting
from game.room.change import Change
from game.room.results import outcome, without_the_removed
from game.service.commands.sender import Sender
from game.service.effects import Effects
from game.web.bodies import download, respond
from game.web.running import http_caller, running
from game.web.translation import translator

report_api = Blueprint("report_api", __name__, url_prefix="/api/rooms/<code>")


@report_api.get("/report.json")
def report_json(code: str) -> Response:
    _, summary = _summary(code)
    return respond({"ok": True, **summary})


@report_api.get("/report.xlsx")
def report_xlsx(code: str) -> Response:
    (code, summary), word = _summary(code), translator().word
    book = running().worker.run(lambda: spreadsheets.workbook(summary, word))
    return download(book, f"wordroom-{code}.xlsx", spreadsheets.MIMETYPE)


@report_api.get("/report.csv")
def report_csv(code: str) -> Response:
    def write(change: Change, sender: Sender) -> Effects:
        sender.as_host()
        return Effects({"code": change.room.code, "csv": _standings_csv(change)})

    found = running().dispatcher.ask(http_caller(code), write).reply
    return download(found["csv"], f"wordroom-{found['code']}.csv", "text/csv")


def _summary(code: str) -> tuple[str, dict[str, Any]]:
    def take(change: Change, sender: Sender) -> Effects:
        report = reporting.detached(reporting.report_for(change, sender.as_host()))
        clues = change.match.settings["clues"]
        return Effects({"code": change.room.code, "report": report, "clues": clues})

    found = running().dispatcher.ask(http_caller(code), take).reply
    report = found["report"]
    about = {"title": report.title, "language": report.language, "clues": found["clues"]}
    return found["code"], running().worker.run(lambda: summarise([report])) | about


def _standings_csv(change: Change) -> bytes:
    if not change.room.results:
        raise RefusalError("wrong_phase", phrase("The scores are ready when a match has ended."))
    if (report := reporting.report(change)).marking:
        columns, students = ["name", "mark", "out_of"], summarise([report])["students"]
        return mark_files.as_csv([columns, *(map(each.get, columns) for each in students)])
    results = without_the_removed(change, change.room.results)
    stats = list(results.standings[0].stats) if results.standings else []
    text = io.StringIO()
    columns = ["name", "team", "rank", "points", "outcome", *stats, "votes_cast", "words_known"]
    csv.writer(text).writerow(columns)
    # Text is always quoted: where Excel splits on semicolons, `a;=1` would otherwise be a formula.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for each in results.standings:
        name = change.name_of(each.client_id) or ""
        name = f"'{name}" if name.startswith(mark_files.STARTS_A_FORMULA) else name
        rank = each.rank if results.decided else None
        placing = [each.team, rank, each.points, outcome(results, each)]
        rows.writerow([name, *placing, *each.stats.values(), each.votes, each.known])
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")
