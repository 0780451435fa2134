// @ts-check
// For a class of young learners: an early reader's font, no talk of hanging, and spoken
// instructions. Ranks are left out where they are drawn, by `state.young`.

import { setText } from "../dom.js";
import { boardOf } from "../games.js";
import { language, reword, t } from "../i18n.js";
import { speakNext, voicesListed } from "./speech.js";

const USUAL_TITLE = t("Hangman");

/** @param {boolean} isYoung */
function nameHangman(isYoung) {
  const title = isYoung ? t("Guess the word") : USUAL_TITLE;
  reword("Hangman", title);
  boardOf("hangman").data("title", title);
  setText($("option[value=hangman]"), title);
}

/**
 * What this page's own player is to do now.
 * @param {View} view
 */
function instructionOf({ match, myTurn, boardKey, mode }) {
  if (!match || !myTurn || match.question?.audio) return "";
  if (boardKey === "question") return $(".board .instruction").text();
  return [mode.turnsAreNews && t("Your turn!"), t("Pick a letter.")].filter(Boolean).join(" ");
}

/** @param {string} text */
async function say(text) {
  await voicesListed();
  speakNext(text, language);
}

export function young() {
  let lastSaid = "";
  nameHangman(true);
  $(document).on("click", ".is-young .instruction", (/** @type {any} */ { target }) =>
    say(target.textContent),
  );

  return (/** @type {View} */ view) => {
    nameHangman(view.state.young);
    const instruction = view.state.young ? instructionOf(view) : "";
    // On a board of one's own it is said only when it changes, or a class would be a din.
    if (instruction && instruction !== lastSaid) say(instruction);
    if (instruction || view.mode.turnsAreNews) lastSaid = instruction;
  };
}
