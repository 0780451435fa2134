// Says a word aloud. Only with a voice on the device itself: the others send the word away.

import { show } from "../dom.js";

const speech = window.speechSynthesis;

function voiceFor(language) {
  if (!speech || !language) return undefined;
  const wanted = language.toLowerCase();
  // Android writes fr_FR.
  const tagOf = (voice) => voice.lang.toLowerCase().replaceAll("_", "-");
  const voices = speech.getVoices().filter((voice) => voice.localService);
  const kin = voices.filter((voice) => tagOf(voice).split("-")[0] === wanted.split("-")[0]);
  const exact = kin.find((voice) => tagOf(voice) === wanted);
  return exact ?? kin.find((voice) => voice.default) ?? kin[0];
}

/** Make a `.speak` button say `word`, and show it only if it can. */
export function offerSpeech($button, word, language) {
  show($button.data({ word, language }), word && voiceFor(language));
}

$(document).on("click", ".speak", ({ currentTarget }) => {
  const { word, language } = $(currentTarget).data();
  const utterance = new SpeechSynthesisUtterance(word);
  utterance.voice = voiceFor(language);
  utterance.lang = language;
  speech.cancel();
  speech.speak(utterance);
});

// Some browsers list their voices only a while after they are first asked for.
speech?.addEventListener?.("voiceschanged", () => {
  for (const button of $(".speak")) {
    const { word, language } = $(button).data();
    offerSpeech($(button), word, language);
  }
});
