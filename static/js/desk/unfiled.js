// @ts-check
// The results of rooms that had no class: giving them to one, downloading and deleting them.

import { confirmed, drawList, fill, setText, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { download } from "../report/fetching.js";
import { deskApi, deskKey } from "./key.js";
import { acceptedIn, day, details, drawOptions, modeName, onPress, openDialog } from "./parts.js";

/**
 * @typedef {object} Unfiled
 * @property {string} id
 * @property {number} at
 * @property {string} mode
 * @property {string | null} title
 * @property {number} students
 * @property {number} expires_at
 * @typedef {{reports: Unfiled[], classes: {id: string, name: string}[]}} Desk
 */

const ROWS_AT_FIRST = 3;

/** @param {Unfiled} report */
function about({ title, at, mode, students }) {
  const size = tn("{count} student", "{count} students", students);
  return { title: title ?? t("Own list"), details: details(day(at), modeName(mode), size) };
}

/** @param {() => Promise<unknown>} refresh */
export function unfiledReports(refresh) {
  const [$panel, $dialog] = [$("#unfiled"), $("#unfiled-report")];
  /** @type {Desk} */
  let desk = { reports: [], classes: [] };
  /** @type {Unfiled} */
  let chosen;
  let showsAll = false;
  const path = () => `/reports/${encodeURIComponent(chosen.id)}`;

  /** @param {Unfiled} report */
  function open(report) {
    chosen = report;
    const date = day(report.expires_at, { day: "numeric", month: "long", year: "numeric" });
    const how = desk.classes.length
      ? t("Students are matched by name. With no class, these results are deleted on {date}.", {
          date,
        })
      : t("These results are deleted on {date}. To keep them, make a class.", { date });
    fill($dialog, { ...about(report), how });
    const classes = desk.classes.map(({ id, name }) => [id, name]);
    drawOptions($("#unfiled-class"), classes);
    show($("#unfiled-giving"), classes.length > 0);
    openDialog($dialog);
  }

  function draw() {
    const { reports } = desk;
    show($panel, reports.length > 0);
    drawList($panel.find("ul"), showsAll ? reports : reports.slice(0, ROWS_AT_FIRST), {
      template: "unfiled-row",
      key: (/** @type {Unfiled} */ report) => report.id,
      draw(/** @type {JQuery} */ $row, /** @type {Unfiled} */ report) {
        const said = about(report);
        const label = t("More for {title}", { title: details(said.title, said.details) });
        fill($row, said).find("button").data("report", report).attr("aria-label", label);
      },
    });
    const more = showsAll ? t("Show fewer") : t("Show all {count}", { count: reports.length });
    setText(show($("#all-unfiled"), reports.length > ROWS_AT_FIRST), more);
  }

  $panel.on("click", "li button", (/** @type {Event} */ { currentTarget }) =>
    open($(currentTarget).data("report")),
  );
  $("#all-unfiled").on("click", () => {
    showsAll = !showsAll;
    draw();
  });
  onPress($dialog, "#unfiled-give", async () => {
    const classId = $("#unfiled-class").val();
    const reply = await deskApi(`${path()}/give`, { body: { class_id: classId } });
    if (acceptedIn($dialog, reply)) location.hash = `class=${classId}`;
  });
  onPress($dialog, "#unfiled-workbook", async () => {
    const name = `${details(about(chosen).title, day(chosen.at))}.xlsx`;
    acceptedIn($dialog, await download(`desk${path()}/report.xlsx`, deskKey(), name));
  });
  onPress($dialog, "#unfiled-delete", async () => {
    const question = t("These results will be deleted. This cannot be undone.");
    if (!(await confirmed(question, t("Delete"), { deletes: true }))) return;
    if (!acceptedIn($dialog, await deskApi(path(), { method: "DELETE" }))) return;
    /** @type {HTMLDialogElement} */ ($dialog[0]).close();
    await refresh();
    $("#classes-title").trigger("focus");
  });

  return (/** @type {Desk} */ latest) => {
    desk = latest;
    draw();
  };
}
