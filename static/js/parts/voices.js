// @ts-check
// Which of a device's voices can be trusted to say a word in its language.

/** @typedef {Pick<SpeechSynthesisVoice, "lang" | "localService" | "voiceURI">} Voice */

// Apple lists its joke voices, such as Bubbles, beside the real ones.
const UNFIT = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;

/** Android writes fr_FR. @param {string} tag */
const usual = (tag) => tag.toLowerCase().replaceAll("_", "-");
/** @param {string} tag */
const primary = (tag) => usual(tag).split("-")[0];

/**
 * Only a voice on the device itself: the others send the word away. Android also lists those that
 * are not installed, and then speaks English, so there only the device's own languages count.
 * @template {Voice} V
 * @param {V[]} voices
 * @param {string | null | undefined} language
 * @param {{userAgent: string, languages: readonly string[]}} device
 * @returns {V | undefined}
 */
export function chooseVoice(voices, language, { userAgent, languages }) {
  if (!language) return undefined;
  if (/Android/.test(userAgent) && !languages.map(primary).includes(primary(language))) return;
  const kin = voices.filter(
    ({ lang, localService, voiceURI }) =>
      localService && primary(lang) === primary(language) && !UNFIT.test(voiceURI ?? ""),
  );
  const accents = [language, ...languages].map(usual);
  const wanted = accents.map((tag) => kin.find(({ lang }) => usual(lang) === tag));
  return wanted.find(Boolean) ?? kin[0];
}
