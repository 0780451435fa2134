// How a player stands: among the others, and with a word.

import { language, t } from "./i18n.js";

const NAME_ORDER = new Intl.Collator(language, { numeric: true });
const ENGLISH_ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

export function placeOf(rank, total) {
  if (rank === 1) return t("1st of {total}", { total });
  const wordings = {
    one: t("{rank}st of {total}", { rank, total }),
    two: t("{rank}nd of {total}", { rank, total }),
    few: t("{rank}rd of {total}", { rank, total }),
    other: t("{rank}th of {total}", { rank, total }),
  };
  return wordings[ENGLISH_ORDINALS.select(rank)];
}

/** It is "" for someone who is alone, or who is last in a class. */
export function ownPlace(rank, total, { class_room: isClass }) {
  return total < 2 || (isClass && rank === total) ? "" : placeOf(rank, total);
}

/** Highest first, each with a `rank` that equal points share. */
export function byPoints(entries) {
  const sorted = [...entries].sort((a, b) => b.points - a.points);
  const rankOf = ({ points }) => sorted.findIndex((other) => other.points === points) + 1;
  return sorted.map((entry) => ({ ...entry, rank: rankOf(entry) }));
}

/** Whether a player wrote a word of their `review` wrongly, and never put it right. */
export function gotWrong(attempt) {
  return attempt?.last === "missed" && attempt.wrong.length > 0;
}

export function byName(entries) {
  return [...entries].sort((a, b) => NAME_ORDER.compare(a.name, b.name));
}
