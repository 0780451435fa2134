import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseVoice } from "../../static/js/parts/voices.js";

const voice = (lang, more) => ({ lang, localService: true, voiceURI: lang, ...more });
const laptop = { userAgent: "Macintosh", languages: ["en-GB"] };
const android = { userAgent: "Linux; Android 14", languages: ["en-GB", "fr"] };

test("a voice that would send the word away is never used", () => {
  assert.equal(chooseVoice([voice("de-DE", { localService: false })], "de", laptop), undefined);
});

test("Android's listed voices count only in the device's own languages", () => {
  const voices = [voice("de_DE"), voice("fr_FR")];
  assert.equal(chooseVoice(voices, "de", android), undefined);
  assert.equal(chooseVoice(voices, "fr", android), voices[1]);
});

test("a joke voice is passed over, and the device's own accent is preferred", () => {
  const bubbles = voice("en-GB", { voiceURI: "com.apple.speech.synthesis.voice.Bubbles" });
  const voices = [bubbles, voice("en-US"), voice("en-GB")];
  assert.equal(chooseVoice(voices, "en", laptop), voices[2]);
});
