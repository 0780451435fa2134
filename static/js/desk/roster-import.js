// @ts-check
// Adding students from a paste or a file, once the instructor has seen the names that were found.

import { OFFLINE, replyIn, root } from "../api.js";
import { drawList, fieldError, fill, onSubmit, setText, show, toast } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { deskApi, deskKey } from "./key.js";
import { acceptedIn, openDialog } from "./parts.js";

/** @typedef {{name: string, times: number}} Found */

/** @param {File} file */
async function namesInFile(file) {
  const response = await fetch(`${root}/api/desk/roster?file=${encodeURIComponent(file.name)}`, {
    method: "POST",
    body: file,
    headers: { Authorization: `Bearer ${deskKey()}` },
  }).catch(() => null);
  return response ? replyIn(response) : OFFLINE;
}

/**
 * @param {(path: string, options: object) => Promise<any>} change sends a request about the class
 * @param {() => {name: string}[]} enrolled
 */
export function rosterImport(change, enrolled) {
  const $dialog = $("#roster-preview");
  const $names = $("#added-names");
  const ticked = () => [...$dialog.find(":checked").parent()].map((row) => row.dataset.key);

  function drawButton() {
    const count = ticked().length;
    const label = tn("Add {count} student", "Add {count} students", count);
    setText($dialog.find("form > .btn-primary"), label).prop("disabled", count === 0);
  }

  /** @param {any} reply */
  function preview(reply) {
    if (!reply.ok) return fieldError($names, say(reply));
    const here = new Set(enrolled().map(({ name }) => name.toLowerCase()));
    drawList($dialog.find(".name-ticks"), reply.names, {
      template: "name-tick",
      key: (/** @type {Found} */ { name }) => name,
      draw(/** @type {JQuery} */ $row, /** @type {Found} */ { name, times }) {
        const isHere = here.has(name.toLowerCase());
        const twice = times > 1 ? t("listed more than once: two students need two names") : "";
        fill($row, { name, note: twice || (isHere ? t("already in the class") : "") });
        $row.find("input").prop({ checked: !isHere, disabled: isHere });
      },
    });
    show($("#roster-unsure"), reply.unsure);
    fieldError($names);
    drawButton();
    return openDialog($dialog);
  }

  onSubmit($("#add-students"), async (/** @type {Record<string, string>} */ { names: text }) => {
    if (text.trim()) preview(await deskApi("/roster", { body: { text } }));
    else fieldError($names, t("Type or paste at least one name."));
  });
  $("#choose-roster").on("click", () => $("#roster-file").trigger("click"));
  $("#roster-file").on("change", async () => {
    const [file] = $("#roster-file").prop("files");
    if (file) preview(await namesInFile(file));
    $("#roster-file").val("");
  });
  $dialog.on("change", drawButton);
  onSubmit($dialog.find(".desk-form"), async () => {
    const reply = await change("/students", { body: { students: ticked() } });
    if (!acceptedIn($dialog, reply)) return;
    $dialog.get(0).close();
    $names.val("");
    toast(tn("Added {count} student.", "Added {count} students.", reply.added), "good");
  });
}
