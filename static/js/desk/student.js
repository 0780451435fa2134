// @ts-check
// One student of a class: their name, PIN, card, support and work, and merging or deleting them.

import { confirmed, fieldError, fill, onSubmit, show } from "../dom.js";
import { say, t } from "../i18n.js";
import { acceptedIn, drawOptions, onPress, openDialog, tell } from "./parts.js";

/** @typedef {{id: string, name: string}} Student */
/** @typedef {{most_words: number | null, extra_percent: number, more_help: boolean}} Support */

/** @param {Support} [support] */
function drawSupport(support) {
  $("#student-support").prop("open", Boolean(support));
  $("#most-words").val(support?.most_words ?? "");
  $("#extra-percent").val(support?.extra_percent ?? 0);
  $("#more-help").prop("checked", Boolean(support?.more_help));
}

/**
 * Returns a function that opens the dialog.
 * @param {object} tools
 * @param {(path: string, options?: object) => Promise<any>} tools.change a request about the class
 * @param {(ids: string[]) => Promise<any>} tools.showCards
 * @param {(id: string) => Promise<void>} tools.drawWorkOf
 */
export function studentDialog({ change, showCards, drawWorkOf }) {
  const $dialog = $("#edit-student");
  const $name = $("#student-name");
  /** @type {Student} */
  let student;

  /**
   * @param {string} path
   * @param {object} options
   */
  async function remove(path, options) {
    if (!acceptedIn($dialog, await change(`/students/${student.id}${path}`, options))) return;
    $dialog.get(0).close();
    $("#roster-title").trigger("focus");
  }

  onSubmit($("#rename-student"), async (/** @type {object} */ body) => {
    const reply = await change(`/students/${student.id}`, { method: "PUT", body });
    const taken = t("Another student has that name. If they are the same person, merge them.");
    if (reply.ok) $dialog.get(0).close();
    else fieldError($name, reply.error === "name_taken" ? taken : say(reply));
  });
  onPress($dialog, "#look-up-pin", async () => {
    const reply = await change("/pins");
    const theirs = reply.pins?.find((/** @type {Student} */ { id }) => id === student.id);
    if (acceptedIn($dialog, reply) && theirs) tell($dialog, t("Their PIN is {pin}.", theirs));
  });
  onPress($dialog, "#reset-pin", async () => {
    const question = t(
      "{name}’s PIN and card will stop working, and every browser will be signed out. Their results are kept.",
      student,
    );
    if (!(await confirmed(question, t("New PIN")))) return;
    const reply = await change(`/students/${student.id}/pin`, { body: {} });
    if (acceptedIn($dialog, reply)) tell($dialog, t("Their new PIN is {pin}.", reply));
  });
  onPress($dialog, "#print-card", async () => acceptedIn($dialog, await showCards([student.id])));
  onSubmit($("#student-support form"), async (/** @type {Record<string, string>} */ fields) => {
    const body = {
      most_words: Number(fields.most_words) || null,
      extra_percent: Number(fields.extra_percent),
      more_help: "more_help" in fields,
    };
    const reply = await change(`/students/${student.id}/support`, { method: "PUT", body });
    if (acceptedIn($dialog, reply)) tell($dialog, t("Saved."));
  });
  $("#student-work summary").on("click", () => drawWorkOf(student.id));
  onSubmit($("#merge-student"), async (/** @type {object} */ body) => {
    const question = t(
      "All of {name}’s results will count as {other}’s, and so will anyone who joins as {name}. This cannot be undone.",
      { name: student.name, other: $("#merge-into :checked").text() },
    );
    if (await confirmed(question, t("Merge"))) await remove("/merge", { body });
  });
  onPress($dialog, "#delete-student", async () => {
    const question = t(
      "{name} and all their results will be deleted. This cannot be undone.",
      student,
    );
    if (await confirmed(question, t("Delete"), { deletes: true }))
      await remove("", { method: "DELETE" });
  });

  return (
    /** @type {Student} */ chosen,
    /** @type {Student[]} */ students,
    /** @type {Support | undefined} */ support,
  ) => {
    student = chosen;
    drawSupport(support);
    const others = students.filter((each) => each !== student).map((each) => [each.id, each.name]);
    drawOptions($("#merge-into"), [["", t("Choose a student")], ...others], "");
    show($("#merge-student"), others.length > 0);
    show($("#no-work"), false);
    $("#student-work").prop("open", false).find("ul").empty();
    fieldError($name.val(student.name));
    openDialog(fill($dialog, { name: student.name }));
  };
}
