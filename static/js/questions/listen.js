// @ts-check
// With no recording and no voice, the word is looked at and covered, unless an adult reads it out.

import { fill, show } from "../dom.js";
import { t } from "../i18n.js";
import { playRecording } from "../parts/media.js";
import { speak, voiceFor, voicesListed } from "../parts/speech.js";

/** @type {any} */
let shown = null;
/** @type {import("./kinds.js").Play} */
let playMove = async () => false;
let lacksVoice = false;
let hasReader = false;

export const instruction = () => t("Listen, and type the word.");
export const isTyped = () => true;
export const hidesWord = true;

function sayIt() {
  const { word, sentence, audio } = shown.question;
  if (audio) playRecording(audio);
  else speak([word, sentence?.replaceAll("___", word), sentence && word], shown.language);
}

/**
 * Offered only once a word could not be said.
 * @param {JQuery} $choice
 * @param {boolean} isWanted
 */
export function drawReaderChoice($choice, isWanted) {
  show($choice, lacksVoice && isWanted)
    .find("input")
    .prop("checked", hasReader);
}

/** @type {import("./kinds.js").Kind["bind"]} */
export const bind = ($own, play) => {
  playMove = play;
  $own.find(".hear").on("click", sayIt);
  $own.find(".look").on("click", () => play("look"));
  $own.closest(".board").on("change", ".reader-choice input", (/** @type {any} */ { target }) => {
    hasReader = target.checked;
    if (!hasReader && shown?.question.kind === "listen") play("look");
  });
};

/** @type {import("./kinds.js").Kind["draw"]} */
export const draw = async ($own, { match }, isNew) => {
  shown = match;
  const { word, sentence, audio } = match.question;
  if (isNew) $own.find("details").prop("open", false);
  await voicesListed();
  if (shown !== match && !isNew) return;
  lacksVoice = !audio && !voiceFor(match.language);
  show($own.find(".hear"), !lacksVoice && !match.outcome);
  show($own.find(".look"), !lacksVoice && !match.outcome && match.may_look !== false);
  const $script = show($own.find("details"), lacksVoice && hasReader && !match.outcome);
  fill($script, { word, sentence: sentence?.replaceAll("___", word) });
  drawReaderChoice($own.find(".reader-choice"), hasReader && !match.outcome);
  if (!isNew || match.outcome) return;
  if (!lacksVoice) sayIt();
  else if (!hasReader) playMove("look");
};
