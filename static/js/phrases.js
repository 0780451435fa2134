// Small pieces of text.

import { t } from "./i18n.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

export function ordinal(number) {
  return number + ENDINGS[ORDINALS.select(number)];
}

export function fullStop(sentence) {
  return /[.!?…؟。][\u2069”»]*$/.test(sentence) ? sentence : `${sentence}.`;
}

/** `letters_found` becomes "Letters found". */
export function label(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A letter as a capital, unless that would make two letters of it, as with ß. */
export function capital(letter) {
  const upper = letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
}

/** Split text as a reader would: each character together with its accents. */
export function characters(text) {
  return text.match(/\P{M}\p{M}*/gu) ?? [];
}

export function isLetter(text) {
  return /^\p{L}\p{M}*$/u.test(text);
}

export function teamName(team, teamCount, classRoom = true) {
  if (teamCount > 1) return t("Team {team}", { team });
  return classRoom ? t("The class") : t("The team");
}
