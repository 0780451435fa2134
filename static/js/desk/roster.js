// A class's students, and what can be done to the class as a whole.

import {
  accepted,
  confirmed,
  drawList,
  fieldError,
  fill,
  onSubmit,
  setText,
  show,
  toast,
} from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { labelled } from "../report/bars.js";
import { deskApi } from "./key.js";
import { acceptedIn, day, drawOptions, onPress, openDialog } from "./parts.js";

/** A name on each line. Two columns from a spreadsheet are one name. */
export function namesIn(text) {
  const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  return lines.filter(Boolean);
}

/** Why a roster was refused, with the name that was at fault. */
export function refusedName(refusal, names) {
  const name = names[refusal.field?.match(/\[(\d+)]/)?.[1]];
  return name ? labelled(name, say(refusal)) : say(refusal);
}

/** `change(path, options)` sends a request under the class's address, and redraws the roster. */
function studentDialog(change) {
  const $dialog = $("#edit-student");
  const $name = $("#student-name");
  let student;

  async function remove(path, options) {
    if (!acceptedIn($dialog, await change(`/students/${student.id}${path}`, options))) return;
    $dialog[0].close();
    $("#roster-title").trigger("focus");
  }

  onSubmit($("#rename-student"), async (body) => {
    const reply = await change(`/students/${student.id}`, { method: "PUT", body });
    const taken = t("Another student has that name. If they are the same person, merge them.");
    if (reply.ok) $dialog[0].close();
    else fieldError($name, reply.error === "name_taken" ? taken : say(reply));
  });
  onSubmit($("#merge-student"), async (body) => {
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
    if (await confirmed(question, t("Delete"))) await remove("", { method: "DELETE" });
  });

  return (id, students) => {
    student = students.find((each) => each.id === id);
    const others = students.filter((each) => each !== student).map((each) => [each.id, each.name]);
    drawOptions($("#merge-into"), [["", t("Choose a student")], ...others], "");
    show($("#merge-student"), others.length > 0);
    fieldError($name.val(student.name));
    openDialog(fill($dialog, { name: student.name }));
  };
}

function drawStudents({ students, roster_only, expires_at }) {
  setText($("#roster-count"), students.length);
  show($("#no-students"), students.length === 0 && !roster_only);
  show($("#nobody-admitted"), students.length === 0 && roster_only);
  $("#roster-only").prop("checked", roster_only);
  drawList($("#class-roster"), students, {
    template: "roster-row",
    key: ({ id }) => id,
    draw: ($row, { name }) => fill($row, { name }),
  });
  const date = day(expires_at, { dateStyle: "long" });
  setText(
    $("#class-expiry"),
    t(
      "Only names and attempts are kept. If the class is not used again, they are deleted on {date}.",
      { date },
    ),
  );
}

export function rosterTab(drawName) {
  const editStudent = studentDialog(change);
  let about;

  function draw(latest) {
    if (latest.id !== about?.id) fieldError($("#added-names").val(""));
    if (latest.name !== about?.name) fieldError($("#class-new-name").val(latest.name));
    about = latest;
    drawName(about.name);
    drawStudents(about);
  }

  async function change(path, options) {
    const reply = await deskApi(`/classes/${about.id}${path}`, options);
    draw(reply.id === about.id ? reply : about);
    return reply;
  }

  $("#class-roster").on("click", "li", ({ currentTarget }) => {
    editStudent(currentTarget.dataset.key, about.students);
  });
  $("#roster-only").on("change", async ({ target }) => {
    accepted(await change("", { method: "PUT", body: { roster_only: target.checked } }));
  });
  onSubmit($("#add-students"), async ({ names }) => {
    const [$names, students] = [$("#added-names"), namesIn(names)];
    if (students.length === 0) return fieldError($names, t("Type or paste at least one name."));
    const reply = await change("/students", { body: { students } });
    if (!reply.ok) return fieldError($names, refusedName(reply, students));
    fieldError($names.val(""));
    toast(tn("Added {count} student.", "Added {count} students.", reply.added), "good");
  });
  onSubmit($("#rename-class"), async (body) => {
    const reply = await change("", { method: "PUT", body });
    fieldError($("#class-new-name"), reply.ok ? "" : say(reply));
  });
  onPress($("main"), "#delete-class", async () => {
    const question = t(
      "{name}, its students, all their results and its open rooms will be deleted. This cannot be undone.",
      about,
    );
    if (!(await confirmed(question, t("Delete this class")))) return;
    if (accepted(await change("", { method: "DELETE" }))) location.replace("#");
  });

  return draw;
}
