// Small pieces of text.

import { t } from "./i18n.js";

export function fullStop(sentence) {
  return /[.!?…؟。][\u2069”»]*$/.test(sentence) ? sentence : `${sentence}.`;
}

/** Split text as a reader would: each character together with its accents. */
export function characters(text) {
  return text.match(/\P{M}\p{M}*/gu) ?? [];
}

export function isLetter(text) {
  return /^\p{L}\p{M}*$/u.test(text);
}

export function teamName(team, teamCount, classRoom = true) {
  if (teamCount > 1) return t("Team {number}", { number: team });
  return classRoom ? t("The class") : t("The team");
}
