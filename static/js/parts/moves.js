// Every way to make a move: on-screen keys, a real keyboard, a phone's keyboard, solve and skip.

import { accepted, clearToast, onSubmit } from "../dom.js";
import { characters, isLetter } from "../phrases.js";

const DOUBLE_TAP_MS = 400;

/** Send a move for the turn on screen, so that the server refuses it if that turn has passed. */
export function sendMove(room, command, fields = {}) {
  const turn = room.state?.match?.turn?.id;
  return room.send(command, turn === undefined ? fields : { ...fields, turn });
}

function isTypingElsewhere({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || $(target).is("input, select, textarea, dialog *");
}

export function moves(room) {
  let last = { move: "", at: 0 };
  let mayType = false;
  let hadTurn = false;

  async function play(command, fields) {
    // Alone in a room, the second half of a double tap would land on one's own next turn.
    const move = JSON.stringify([command, fields]);
    if (move === last.move && performance.now() - last.at < DOUBLE_TAP_MS) return false;
    last = { move, at: performance.now() };
    return accepted(await sendMove(room, command, fields));
  }

  $("#keyboard").on("click", "button", ({ currentTarget }) => {
    play("letter", { letter: currentTarget.dataset.key });
  });

  $(document).on("keydown", (event) => {
    if (!mayType || event.originalEvent?.repeat || isTypingElsewhere(event)) return;
    if (isLetter(event.key ?? "")) play("letter", { letter: event.key });
  });

  // Android's keyboards name no key in `keydown`, and an accent takes two keys anywhere.
  $("#typed-letter").on("input", ({ target, originalEvent }) => {
    const letter = characters(target.value).findLast(isLetter);
    if (letter || !originalEvent?.isComposing) target.value = "";
    if (letter) play("letter", { letter });
  });

  $(".skip").on("click", () => play("skip"));

  onSubmit($(".solve"), async ({ word }, $form) => {
    const text = word.trim();
    if (!text) return $form.find("input").trigger("focus");
    const move = isLetter(text) ? ["letter", { letter: text }] : ["guess", { word: text }];
    if (await play(...move)) $form[0].reset();
  });

  return ({ match, turn, mySide, myTurn }) => {
    // "It is Ben's turn" must not linger into one's own.
    if (myTurn && !hadTurn) clearToast();
    hadTurn = myTurn;
    mayType = turn !== null && mySide !== null;
    $(".solve .move").attr("aria-disabled", !myTurn);
    if (!match?.turn) $(".solve").trigger("reset");
  };
}
