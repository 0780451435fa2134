// @ts-check
// A class's Marks tab: students by tests. A test's heading opens its marking.

import { api } from "../api.js";
import { createOnDesk, deskApi, deskKey } from "../desk/key.js";
import { day, details, onPress } from "../desk/parts.js";
import { accepted, fill, fromTemplate, setText, show } from "../dom.js";
import { t } from "../i18n.js";
import { download } from "../report/fetching.js";
import { enterRoom } from "../seats.js";
import { markIn, percentOf } from "./figures.js";
import { marking } from "./marking.js";

/**
 * @typedef {{id: string, at: number, title: string | null, out_of: number, released: boolean,
 *   open: boolean, average: number | null}} Test
 * @typedef {{name: string, marks: Record<string, number>, out_of: Record<string, number>,
 *   average: number | null}} Student
 */

const MOST_WIDE_COLUMNS = 8;

/** @param {Test} test */
function heading({ id, at, title, out_of: total, released, open }) {
  const stage = open ? t("Being sat") : released ? "" : t("Not released");
  const about = { title: title ?? t("Test"), day: day(at), total: t("out of {total}", { total }) };
  const $heading = fill(fromTemplate("test-heading"), { ...about, stage });
  $heading.find("button").attr("data-test", id);
  return $heading;
}

/**
 * With a bar under it, so that a row or a column can be read at a glance.
 * @param {number | null | undefined} share
 * @param {() => string} wording
 */
function cell(share, wording) {
  if (typeof share !== "number" || Number.isNaN(share)) {
    return $("<td>").append($("<span>", { class: "visually-hidden" }).text(t("No mark")));
  }
  return $("<td>", { class: "has-mark" }).text(wording()).css("--share", share);
}

/**
 * @param {number | null | undefined} mark
 * @param {Test} test
 * @param {number} [own] what it is out of
 */
function markCell(mark, test, own = test.out_of) {
  return cell((mark ?? NaN) / own, () => markIn(mark ?? 0, own, test.out_of));
}

/** @param {string} text */
const rowHeading = (text) => $("<th>", { scope: "row" }).append($("<bdi>").text(text));

/** @param {{tests: Test[], students: Student[]}} book */
function drawBook({ tests, students }) {
  const focused = $(document.activeElement).attr("data-test");
  const $book = show($("#gradebook"), tests.length);
  const column = (/** @type {string} */ text) => $("<th>", { scope: "col" }).text(text);
  show($("#no-marks"), tests.length === 0);
  show($("#marks-tools"), tests.length);
  $book.toggleClass("is-crowded", tests.length > MOST_WIDE_COLUMNS);
  $book.find("tr, tbody").empty();
  $book.find("thead tr").append(column(t("Student")), column(t("Average")), tests.map(heading));
  $book.find("tbody").append(
    students.map(({ name, marks, out_of: totals, average }) =>
      $("<tr>").append(
        rowHeading(name),
        cell(average, () => percentOf(average ?? 0)),
        tests.map((test) => markCell(marks[test.id], test, totals[test.id])),
      ),
    ),
  );
  const averages = tests.map((test) => markCell(test.average, test));
  $book.find("tfoot tr").append(rowHeading(t("Class average")), $("<td>"), averages);
  if (focused) $book.find(`[data-test="${CSS.escape(focused)}"]`).trigger("focus");
}

function showNewest() {
  const book = $("#gradebook")[0];
  book.scrollLeft = document.dir === "rtl" ? -book.scrollWidth : book.scrollWidth;
}

/**
 * A late sitting or a practice, in a new room.
 * @param {string} command
 * @param {string} classId
 * @param {string} test
 */
async function followUp(command, classId, test) {
  const room = await createOnDesk({ name: t("The host"), role: "instructor", class_id: classId });
  if (!room.ok) return room;
  const reply = await api(`rooms/${room.code}/${command}`, { body: { test }, token: room.token });
  if (reply.ok) enterRoom(room);
  else await api(`rooms/${room.code}/leave`, { body: {}, token: room.token });
  return reply;
}

/** Returns the function that fetches a class's marks, and resolves to what draws them. */
export function marksTab() {
  const $dialog = $("#mark-test");
  let classId = "";
  let testId = "";
  const testPath = () => `/classes/${classId}/tests/${encodeURIComponent(testId)}`;
  const take = marking($dialog, (command, body = {}) =>
    ["accept", "release"].includes(command)
      ? deskApi(`${testPath()}/${command}`, { body })
      : followUp(command, classId, testId),
  );

  /** @param {string} id */
  async function fetchMarks(id) {
    const book = await deskApi(`/classes/${id}/marks`);
    return () => {
      if (accepted(book)) drawBook(book);
      if (id !== classId) requestAnimationFrame(showNewest);
      classId = id;
    };
  }

  onPress($("#gradebook"), "[data-test]", async (/** @type {JQuery} */ $button) => {
    testId = $button.attr("data-test");
    const reply = await deskApi(testPath());
    if (!accepted(reply)) return;
    const { title, at } = reply.marking;
    setText($("#mark-test-title"), details(title ?? t("Test"), day(at)));
    await take(reply);
    $dialog[0].showModal();
  });
  $dialog.on("close", async () => (await fetchMarks(classId))());
  onPress($("#marks-tools"), "[data-download]", async (/** @type {JQuery} */ $button) => {
    const kind = $button.attr("data-download");
    const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "auto");
    const path = `desk/classes/${classId}/marks.${kind}?zone=${zone}`;
    accepted(await download(path, deskKey(), `${$("#class-name").text()} – ${t("Marks")}.${kind}`));
  });
  return fetchMarks;
}
