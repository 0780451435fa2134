// Every way to make a move: on-screen keys, a real keyboard, a phone's keyboard, and a game's own.

import { accepted, clearToast } from "../dom.js";
import { movesOf } from "../games.js";
import { characters, isLetter } from "../phrases.js";
import { viewOf } from "../view.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;
// Input methods build these from several keys, so the first key is not yet what is meant.
const COMPOSED = /[\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

/** Send a move for the turn on screen, so that the server refuses it if that turn has passed. */
export function sendMove(room, command, fields = {}) {
  const turn = room.state?.match?.turn?.id;
  return room.send(command, turn === undefined ? fields : { ...fields, turn });
}

/** The second half of a double tap must not press whatever has taken the first button's place. */
function ignoreStrayTaps() {
  let first = null;
  function judge(tap) {
    const isStray =
      first !== null &&
      tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < FINGER_PX &&
      $(first.target).closest("button").is(":hidden");
    if (isStray) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      first = tap;
    }
  }
  // A key press also clicks, with a `detail` of 0.
  $("main")[0].addEventListener("click", (tap) => tap.detail && judge(tap), { capture: true });
}

function isFound(letter, { match, game, myTurn }) {
  return myTurn && game.keyState(match, letter.toLocaleLowerCase(match.language ?? "en")) === "hit";
}

/** Returns `play(command, fields)`, which resolves to whether the move was accepted. */
function player(room) {
  let last = { move: "", at: 0 };
  let sending = Promise.resolve();

  async function send(command, fields, round) {
    const match = room.state?.match;
    // The round that it was meant for is over, and the screen already says so.
    if (!match || match.outcome || match.round !== round) return false;
    // Whoever types a whole word repeats letters, and needs no telling off for it.
    if (command === "letter" && isFound(fields.letter, viewOf(room))) return true;
    return accepted(await sendMove(room, command, fields));
  }

  return async (command, fields) => {
    // Alone on a board, the second half of a double tap would land on one's own next turn.
    const move = JSON.stringify([command, fields]);
    if (move === last.move && performance.now() - last.at < DOUBLE_TAP_MS) return false;
    last = { move, at: performance.now() };
    const { match, sides, hasTeams } = viewOf(room);
    const go = () => send(command, fields, match?.round);
    // Quick typing outruns the replies. Where the next turn is one's own too, letters wait in line.
    sending = sides.length === 1 && !hasTeams ? sending.then(go) : go();
    return sending;
  };
}

function isTypingElsewhere({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || $(target).is("input, select, textarea, dialog *");
}

function listenForLetters(room, press) {
  $("#keyboard").on("click", "button", ({ currentTarget }) => press(currentTarget.dataset.key));

  $(document).on("keydown", ({ originalEvent: event }) => {
    if (!event || event.repeat || event.isComposing || isTypingElsewhere(event)) return;
    if (!room.state || !isLetter(event.key ?? "")) return;
    const view = viewOf(room);
    if (view.turn && view.mySide && view.game.usesKeys(view)) press(event.key);
  });

  // Android's keyboards name no key in `keydown`, and compose even a plain Latin letter.
  $("#typed-letter").on("input compositionend", ({ target, originalEvent }) => {
    const { alphabet = "", language } = room.state?.match ?? {};
    const letter = characters(target.value).findLast(isLetter);
    const takesKeys = COMPOSED.test(alphabet + target.value) || /^vi\b/.test(language);
    if (originalEvent?.isComposing && (takesKeys || !letter)) return;
    target.value = "";
    if (letter) press(letter);
  });
}

export function moves(room) {
  const play = player(room);
  const bound = new Set();
  let hadTurn = false;
  let shownRound = null;

  ignoreStrayTaps();
  listenForLetters(room, (letter) => {
    const view = viewOf(room);
    if (!view.match) return;
    const move = view.game.keyMove(letter, view);
    if (move) play(...move);
  });

  $("#next-round").on("click", async ({ detail: clicks }) => {
    if (clicks < 2) accepted(await viewOf(room).mode.endBreak(room));
  });
  $(".interlude").on("focusin", ({ target }) => target.scrollIntoView({ block: "nearest" }));

  return (view) => {
    const { match, myTurn } = view;
    // "It is Ben's turn" must not linger into one's own.
    if (myTurn && !hadTurn) clearToast();
    hadTurn = myTurn;
    const round = match && !match.outcome ? match.round : null;
    if (round !== shownRound) $(".moves form").trigger("reset");
    shownRound = round;
    if (!match) return;
    $(".moves .move").attr("aria-disabled", !myTurn);
    if (!bound.has(view.game)) view.game.bindMoves(movesOf(view.boardKey), play, room);
    bound.add(view.game);
    view.game.drawMoves(movesOf(view.boardKey), view);
  };
}
