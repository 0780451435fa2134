// The desk at a glance: open rooms, lists and classes.

import { drawList, fieldError, fill, onSubmit, show, toast } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { keeping } from "./keeping.js";
import { deskApi, deskKey, ensureDesk, lock } from "./key.js";
import { listRows } from "./list-rows.js";
import { moveBrowserLists } from "./lists.js";
import { details } from "./parts.js";
import { openRooms } from "./rooms.js";
import { unfiledReports } from "./unfiled.js";

const EMPTY_DESK = { ok: true, lists: [], classes: [], rooms: [], reports: [], settings: {} };

function drawClasses({ classes }) {
  show($("#no-classes"), classes.length === 0);
  drawList($("#classes ul"), classes, {
    template: "class-row",
    key: ({ id }) => id,
    draw($row, { id, name, students, reports }) {
      const size = tn("{count} student", "{count} students", students);
      const played = reports > 0 && tn("{count} match", "{count} matches", reports);
      fill($row, { name, details: details(size, played) });
      $row.find("a").attr("href", `#class=${id}`);
    },
  });
}

/** Resolves to the new class's id, if it was made. */
async function makeClass({ name, names }, $form) {
  const [$name, $names] = [$("#new-class-name"), $("#new-class-names")];
  for (const $field of [$name, $names]) fieldError($field);
  if (!name.trim()) return fieldError($name, t("Give the class a name."));
  const desk = await ensureDesk();
  const body = { name, text: names.trim() };
  const reply = desk.ok ? await deskApi("/classes", { body }) : desk;
  if (reply.field === "text") return fieldError($names, say(reply));
  if (!reply.ok) return fieldError($name, say(reply));
  $form.trigger("reset").closest("dialog")[0].close();
  return reply.id;
}

async function fetchDesk() {
  const hadKey = Boolean(deskKey());
  const reply = await deskApi();
  if (reply.error !== "bad_token") return reply;
  if (hadKey && !lock) toast(t("This browser’s desk was deleted, or its key was withdrawn."));
  return EMPTY_DESK;
}

export function overview(refresh) {
  const drawers = [
    openRooms(refresh),
    listRows(refresh),
    drawClasses,
    unfiledReports(refresh),
    keeping(refresh),
  ];
  let stranded = null;

  onSubmit($("#new-class form"), async (fields, $form) => {
    const id = await makeClass(fields, $form);
    if (!id) return;
    await refresh();
    $("#chosen-class").val(id).trigger("change");
  });

  return async () => {
    // Once a visit, since it may ask for the server's password.
    stranded ??= await moveBrowserLists();
    const desk = await fetchDesk();
    if (!desk.ok) return desk;
    function draw() {
      document.title = `${t("Your desk")} · Wordroom`;
      show($("#welcome"), desk.lists.length + desk.classes.length + stranded.length === 0 && !lock);
      for (const drawPart of drawers) drawPart({ ...desk, stranded });
    }
    return { ok: true, draw };
  };
}
