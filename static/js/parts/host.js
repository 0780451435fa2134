// The host's controls, and every button that simply sends a command.

import { fetchApi, replyIn, root } from "../api.js";
import { accepted, confirmed, fieldError, onSubmit, toast } from "../dom.js";
import { sendMove } from "./moves.js";

export function commandButtons(room) {
  $("main").on("click", "[data-command]", async ({ currentTarget, detail: clicks }) => {
    const $button = $(currentTarget);
    const { command, fields, confirm } = $button.data();
    if (clicks > 1 || (confirm && !(await confirmed(confirm, $button.text())))) return;
    accepted(await (command === "resolve" ? sendMove(room, command) : room.send(command, fields)));
  });
}

function managePlayers(room) {
  const dialog = $("#manage")[0];
  const $name = $("#new-name");
  let target;

  async function send(command, fields) {
    const reply = await room.send(command, { client_id: target, ...fields });
    if (reply.ok) dialog.close();
    else fieldError($name, reply.message);
  }

  $("main").on("click", ".manage", ({ currentTarget }) => {
    const $row = $(currentTarget).closest(".person");
    target = $row.attr("data-key");
    fieldError($name.val($row.find("[data-field=name]").text()));
    dialog.showModal();
    $name.trigger("select");
  });
  onSubmit($("#rename"), ({ name }) => send("rename", { name }));
  $("#kick").on("click", () => send("kick"));
}

/** The report needs the host's token, which must not go in a URL, so a plain link won't do. */
async function downloadReport({ code, token }) {
  const response = await fetchApi(`rooms/${code}/report.csv`, { token });
  if (!response?.ok) return accepted(await replyIn(response));
  const href = URL.createObjectURL(await response.blob());
  $("<a>", { href, download: `wordroom-${code}.csv` })[0].click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function editWords(room) {
  try {
    const { openWordEditor } = await import("../words/editor.js");
    openWordEditor({ root, useWords: (words) => room.post("words", { words }) });
  } catch {
    toast("The word list editor did not load. Reload the page, and try again.");
  }
}

export function hostTools(room) {
  const send = async (command, fields) => accepted(await room.send(command, fields));

  managePlayers(room);
  onSubmit($(".add-bot"), ({ level }) => send("add_bot", { level }));
  $("#door").on("click", () => send("door", { open: !room.state.door_open }));
  $("#switch-chat").on("click", () => send("settings", { chat: !room.state.settings.chat }));
  $("#own-words").on("click", () => editWords(room));
  $("#report").on("click", () => downloadReport(room));
  $("#replay").on("click", async () => (await send("replay")) && send("start", { force: true }));
}
