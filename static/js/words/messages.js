// The editor's one line of feedback. The page's own toast would be hidden behind the dialog.

import { setText, show } from "../dom.js";

function tell(status, error) {
  setText($("#words-status"), status);
  setText($("#words-error"), error);
  show($("#words-undo"), false).off("click");
}

export function say(message) {
  tell(message, "");
}

export function complain(message) {
  tell("", message);
}

export function offerUndo(message, undo) {
  say(message);
  show($("#words-undo"), true).on("click", () => {
    $("#words-use").trigger("focus");
    say("Undone.");
    undo();
  });
}
