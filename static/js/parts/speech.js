// @ts-check
// Says a word aloud: by its recording if it has one, and otherwise by the device's own voice.

import { show } from "../dom.js";
import { playRecording, stopRecording } from "./media.js";
import { chooseVoice } from "./voices.js";

/** @typedef {string | null | undefined} Maybe */

const LISTING_MS = 1500;
const speech = window.speechSynthesis;

/** @param {Maybe} language */
export function voiceFor(language) {
  return speech && chooseVoice(speech.getVoices(), language, navigator);
}

/** Some browsers list their voices only a while after they are first asked for. */
export function voicesListed() {
  return new Promise((resolve) => {
    if (!speech || speech.getVoices().length > 0) return resolve(undefined);
    speech.addEventListener?.("voiceschanged", resolve, { once: true });
    setTimeout(resolve, LISTING_MS);
  });
}

export function hush() {
  speech?.cancel();
  stopRecording();
}

/**
 * Say each text in turn, in place of whatever is being said.
 * @param {Maybe[]} texts
 * @param {Maybe} language
 */
export function speak(texts, language) {
  hush();
  for (const text of texts) speakNext(text, language);
}

/**
 * Say this after whatever is being said.
 * @param {Maybe} text
 * @param {Maybe} language
 */
export function speakNext(text, language) {
  const voice = voiceFor(language);
  if (!voice || !text) return;
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: language }));
}

/**
 * Make a `.speak` button say `word`, and show it only if it can.
 * @param {JQuery} $button
 * @param {Maybe} word
 * @param {Maybe} language
 * @param {Maybe} [audio]
 */
export function offerSpeech($button, word, language, audio) {
  show($button.data("said", { word, language, audio }), audio || (word && voiceFor(language)));
}

$(document).on("click", ".speak", (/** @type {Event} */ { currentTarget }) => {
  const { word, language, audio } = $(currentTarget).data("said");
  if (audio) playRecording(audio);
  else speak([word], language);
});

speech?.addEventListener?.("voiceschanged", () => {
  for (const button of $(".speak")) {
    const { word, language, audio } = $(button).data("said") ?? {};
    offerSpeech($(button), word, language, audio);
  }
});
