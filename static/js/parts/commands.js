// Every button that simply sends a command: see the `command` macro.

import { accepted, confirmed } from "../dom.js";
import { sendMove } from "./moves.js";

export function commandButtons(room) {
  $("main").on("click", "[data-command]", async ({ currentTarget, detail: clicks }) => {
    const $button = $(currentTarget);
    const { command, fields, confirm = $button.next(".warning").text() } = $button.data();
    if (clicks > 1 || (confirm && !(await confirmed(confirm, $button.text())))) return;
    accepted(await (command === "resolve" ? sendMove(room, command) : room.send(command, fields)));
  });
}
