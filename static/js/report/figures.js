// What a report adds up to, by each student's first attempt at a word or by where they stand now.

import { language, t } from "../i18n.js";

export const RESULTS = ["knew", "helped", "missed"];
export const MARKS = { knew: "✓", helped: "~", missed: "✕", unseen: "" };
/** A word that fewer knew is hard, and a student who knew fewer needs help. */
export const ENOUGH = 0.7;

export const percent = new Intl.NumberFormat(language, { style: "percent" }).format;
export const byName = new Intl.Collator(language, { numeric: true }).compare;

/**
 * A puzzle has nothing to know, only a word to solve. `share` heads every percentage, and is worded
 * as in the workbook (learning/spreadsheets.py), so that a heading means one thing everywhere.
 */
function labelsOf(solving, basis) {
  const shares = solving
    ? { first: t("Solved cleanly at the first try"), last: t("Solved cleanly at the latest try") }
    : { first: t("Known at the first try"), last: t("Known now") };
  return {
    knew: solving ? t("Solved cleanly") : t("Knew it"),
    helped: solving ? t("Solved with help") : t("Learning"),
    missed: t("Missed"),
    unseen: t("Not seen"),
    share: shares[basis],
  };
}

/** Letters alone say nothing of whether a student knows the word. */
function isTelling(cell) {
  return cell.only !== "letters";
}

function counted(results) {
  const counts = { knew: 0, helped: 0, missed: 0 };
  for (const result of results) counts[result] += 1;
  return { ...counts, tried: results.length, share: counts.knew / results.length };
}

export function weakestFirst(one, other) {
  if (!one.tried || !other.tried) return other.tried - one.tried;
  return one.share - other.share || other.missed / other.tried - one.missed / one.tried;
}

/** `[[spelling, students]]`, commonest first. */
function commonest(spellings) {
  const counts = new Map();
  for (const spelling of spellings) counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
  return [...counts].sort((one, other) => other[1] - one[1]);
}

/** `basis` is "first" or "last". Words that nobody has met are only counted, in `unmet`. */
export function figuresOf(report, basis) {
  const cellsByWord = new Map(report.words.map(({ word }) => [word, []]));
  const resultsOf = (cells) => cells.map((cell) => cell[basis]);

  const students = report.students.map((student) => {
    // A Map, since a word may be "constructor".
    const attempts = new Map(Object.entries(student.attempts));
    for (const [word, cell] of attempts) cellsByWord.get(word)?.push(cell);
    const cells = [...attempts.values()];
    const telling = counted(resultsOf(cells.filter(isTelling)));
    return { ...student, attempts, telling, ...counted(resultsOf(cells)) };
  });
  const words = report.words
    .map((word) => {
      const cells = cellsByWord.get(word.word);
      const spellings = commonest(cells.flatMap((cell) => cell.wrong));
      return { ...word, ...counted(resultsOf(cells)), spellings };
    })
    .filter(({ tried }) => tried > 0)
    .sort(weakestFirst);

  return {
    basis,
    words,
    students: students.sort((one, other) => byName(one.name, other.name)),
    total: counted(resultsOf([...cellsByWord.values()].flat())),
    unmet: report.words.length - words.length,
    hardWords: words.filter(({ share }) => share < ENOUGH),
    solving: report.solving,
    labels: labelsOf(report.solving, basis),
    language: report.language ?? "",
  };
}

/** The weakest first, each counted without the words for which they gave only letters. */
export function needingHelp({ students }) {
  const told = students.map((student) => ({ ...student, ...student.telling }));
  return told.filter(({ share }) => share < ENOUGH).sort(weakestFirst);
}

/** A student's words that are not known, as `[word, cell]`, the missed ones first. */
export function unknownWords(student, basis) {
  const telling = [...student.attempts].filter(([, cell]) => isTelling(cell));
  const withResult = (result) => telling.filter(([, cell]) => cell[basis] === result);
  return [...withResult("missed"), ...withResult("helped")];
}
