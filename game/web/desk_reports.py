"""The routes of the reports that have no class: seeing one, giving it to a class, deleting it."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from game.desk import classes, filing, kept_reports
from game.desk.desk_store import OpenDesk
from game.desk.model import DAY, NO_CLASS
from game.learning.spreadsheets import MIMETYPE, workbook
from game.learning.summary import Summary, summarise
from game.service.commands.fields import Text
from game.web.bodies import download
from game.web.desk_requests import desks, edit, ok, own_desk, sent
from game.web.translation import translator

unfiled_api = Blueprint("reports", __name__, url_prefix="/api/desk/reports")


class Gift(Struct):
    class_id: Text


def described(opened: OpenDesk, keep_days: int) -> list[dict[str, Any]]:
    """The latest first."""
    rows = [
        {"id": report_id, "at": card.at, "mode": card.mode, "title": card.title}
        | {"students": card.sittings, "expires_at": card.filed_at + keep_days * DAY}
        for report_id, card in opened.index(NO_CLASS).reports.items()
        if card.sittings
    ]
    return sorted(rows, key=lambda row: -row["at"])


@unfiled_api.get("/<report_id>/report.json")
def show_report(report_id: str) -> Response:
    return ok(**_summary(report_id))


@unfiled_api.get("/<report_id>/report.xlsx")
def download_report(report_id: str) -> Response:
    summary, translate = _summary(report_id), translator().word
    book = desks().files.offload(lambda: workbook(summary, translate))
    return download(book, "wordroom-report.xlsx", MIMETYPE)


@unfiled_api.post("/<report_id>/give")
def give_to_class(report_id: str) -> Response:
    desk_id, class_id = own_desk().id, sent(Gift).class_id
    desks().housekeeper.collect_reports(desk_id, NO_CLASS)

    def give(opened: OpenDesk) -> None:
        filing.require(opened, NO_CLASS, report_id)
        classes.use(opened, class_id)
        filing.require_space(opened, class_id)
        filing.move(opened, report_id, class_id)

    edit(desk_id, give)
    return ok()


@unfiled_api.delete("/<report_id>")
def delete_report(report_id: str) -> Response:
    def delete(opened: OpenDesk) -> None:
        filing.require(opened, NO_CLASS, report_id)
        filing.move(opened, report_id, "")

    desks().desk_store.edit(own_desk().id, delete, within_limits=False)
    desks().desk_store.store.scrub()
    return ok()


def _summary(report_id: str) -> Summary:
    desk_id = own_desk().id
    desks().housekeeper.collect_reports(desk_id, NO_CLASS)
    kept = filing.require(desks().desk_store.read(desk_id), NO_CLASS, report_id)
    about = {"title": kept.report.title, "language": kept.report.language}
    return desks().pages.offload(lambda: summarise([kept_reports.whole(kept)])) | about
