// @ts-check
// Which words go on a printed sheet, and in what order.

/**
 * An entry, with its clue as `cue` and its sentence as `gap`, neither giving the word away.
 * @typedef {{word: string, clue: string | null, id?: string, note?: string, also?: string[],
 *   sentence?: string, unit?: string, picture?: string, cue: string | null, gap: string | null
 * }} Word
 * @typedef {{name: string, attempts: Record<string, {last: string}>}} Student
 * @typedef {{words: {word: string, clue: string | null}[], students: Student[]}} Report
 */

/** What fits one side of a sheet. */
export const MOST_WEAK_WORDS = 12;

/** @param {Word} word */
export const itemOf = ({ id, word }) => id ?? word;

/**
 * Two orders in which no word has the same number, but for those that stay. They depend only on
 * the words, so that a key that is printed on another day still fits.
 * @param {Word[]} words
 * @param {(word: Word) => boolean} stays
 */
export function twoOrders(words, stays = () => false) {
  const drawn = words.map((word) => ({ word, lot: scrambled(itemOf(word)) }));
  const first = drawn.sort((one, other) => one.lot - other.lot).map(({ word }) => word);
  const second = first.filter((word) => !stays(word));
  // Sattolo's shuffle, which moves every one.
  for (let at = second.length - 1; at > 0; at--) {
    const other = scrambled(`${at} ${second.length}`) % at;
    [second[at], second[other]] = [second[other], second[at]];
  }
  let next = 0;
  return [first, first.map((word) => (stays(word) ? word : second[next++]))];
}

/** @param {string} text */
function scrambled(text) {
  let hash = 0;
  for (const character of text) {
    hash = Math.imul(hash ^ Number(character.codePointAt(0)), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/**
 * Each student's words: those missed, then those being learned, or if there are none, those not
 * yet met. A student who knows them all has none.
 * @param {Word[]} words
 * @param {Report} report
 */
export function weakWords(words, report) {
  const headings = headingsIn(report, words);
  return report.students.map(({ name, attempts }) => {
    const cells = new Map(Object.entries(attempts));
    /** @param {string | undefined} result */
    const standingAt = (result) =>
      words.filter((_, at) => cells.get(headings[at])?.last === result);
    const weak = [...standingAt("missed"), ...standingAt("helped")];
    return { name, words: (weak.length ? weak : standingAt(undefined)).slice(0, MOST_WEAK_WORDS) };
  });
}

/**
 * What the report calls each word. Of two with one spelling, either may be its `bank (2)`, and a
 * word that has been corrected since may be there under its old spelling.
 * @param {Report} report
 * @param {Word[]} words
 */
function headingsIn(report, words) {
  const headings = new Set(report.words.map(({ word }) => word));
  const byClue = new Map(
    report.words.map(({ word, clue }) => [`${word.replace(/ \(\d+\)$/, "")}\n${clue}`, word]),
  );
  const exact = words.map(({ word, clue }) => byClue.get(`${word}\n${clue}`));
  for (const heading of exact) headings.delete(heading ?? "");
  return words.map(
    (word, at) => exact[at] ?? [itemOf(word), word.word].find((each) => headings.has(each)) ?? "",
  );
}
