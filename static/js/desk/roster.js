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
} from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { signInCards } from "./cards.js";
import { deskApi } from "./key.js";
import { acceptedIn, day, onPress, openDialog, tell } from "./parts.js";
import { rosterImport } from "./roster-import.js";
import { studentDialog } from "./student.js";

/** `change(path, options)` sends a request under the class's address, and redraws the roster. */
function deleteSeveral(change, enrolled) {
  const $dialog = $("#delete-students");
  const $ticks = $dialog.find(".name-ticks");

  $("#delete-several").on("click", () => {
    drawList($ticks, enrolled(), {
      template: "name-tick",
      key: ({ id }) => id,
      draw: ($row, { name }) => fill($row, { name }),
    });
    $dialog.find(":checkbox").prop("checked", false);
    openDialog($dialog);
  });
  $("#tick-all").on("change", ({ target }) => $ticks.find("input").prop("checked", target.checked));
  onSubmit($dialog.find(".desk-form"), async () => {
    const ids = [...$ticks.find(":checked").parent()].map((row) => row.dataset.key);
    if (ids.length === 0) return tell($dialog, t("Tick the students to delete."), "bad");
    const question = tn(
      "{count} student and all their results will be deleted. This cannot be undone.",
      "{count} students and all their results will be deleted. This cannot be undone.",
      ids.length,
    );
    if (!(await confirmed(question, t("Delete"), { deletes: true }))) return;
    if (!acceptedIn($dialog, await change("/students", { method: "DELETE", body: { ids } })))
      return;
    $dialog[0].close();
    $("#roster-title").trigger("focus");
  });
}

function drawStudents({ students, roster_only, young, expires_at }, pins) {
  show($("#roster-tools"), students.length > 0);
  $("#class-pins").attr("aria-pressed", pins !== null);
  setText($("#roster-count"), students.length);
  show($("#no-students"), students.length === 0 && !roster_only);
  show($("#nobody-admitted"), students.length === 0 && roster_only);
  $("#roster-only").prop("checked", roster_only);
  $("#young-learners").prop("checked", young);
  drawList($("#class-roster"), students, {
    template: "roster-row",
    key: ({ id }) => id,
    draw: ($row, { id, name }) => fill($row, { name, pin: pins?.find((of) => of.id === id)?.pin }),
  });
  const date = day(expires_at, { dateStyle: "long" });
  setText(
    $("#class-expiry"),
    t(
      "Only names, PINs and attempts are kept. If the class is not used again, they are deleted on {date}.",
      { date },
    ),
  );
}

export function rosterTab(drawName, drawWorkOf) {
  const cards = signInCards();
  const showCards = (ids) => cards(about, ids);
  const editStudent = studentDialog({ change, showCards, drawWorkOf });
  let about;
  let pins = null;

  function draw(latest) {
    if (latest.id !== about?.id) fieldError($("#added-names").val(""));
    if (latest !== about) pins = null;
    if (latest.name !== about?.name) fieldError($("#class-new-name").val(latest.name));
    about = latest;
    drawName(about.name);
    drawStudents(about, pins);
  }

  async function change(path, options) {
    const reply = await deskApi(`/classes/${about.id}${path}`, options);
    pins = null;
    draw(reply.id === about.id ? reply : about);
    return reply;
  }

  $("#class-roster").on("click", "li", ({ currentTarget }) => {
    const student = about.students.find(({ id }) => id === currentTarget.dataset.key);
    editStudent(student, about.students, about.support[student.id]);
  });
  $("#roster-only").on("change", async ({ target }) => {
    accepted(await change("", { method: "PUT", body: { roster_only: target.checked } }));
  });
  $("#young-learners").on("change", async ({ target }) => {
    accepted(await change("", { method: "PUT", body: { young: target.checked } }));
  });
  onPress($("#roster-tools"), "#print-cards", async () => accepted(await showCards()));
  onPress($("#roster-tools"), "#class-pins", async () => {
    const reply = pins ? null : await deskApi(`/classes/${about.id}/pins`);
    pins = reply && accepted(reply) ? reply.pins : null;
    draw(about);
  });
  rosterImport(change, () => about.students);
  deleteSeveral(change, () => about.students);
  onSubmit($("#rename-class"), async (body) => {
    const reply = await change("", { method: "PUT", body });
    fieldError($("#class-new-name"), reply.ok ? "" : say(reply));
  });
  onPress($("main"), "#delete-class", async () => {
    const question = t(
      "{name}, its students, all their results and its open rooms will be deleted. This cannot be undone.",
      about,
    );
    if (!(await confirmed(question, t("Delete this class"), { deletes: true }))) return;
    if (accepted(await change("", { method: "DELETE" }))) location.replace("#");
  });

  return draw;
}
