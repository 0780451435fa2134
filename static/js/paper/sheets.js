// @ts-check
// The printed sheets. Each function gives `.paper` sections, each of which starts a new page.

import { fill, fromTemplate, show } from "../dom.js";
import { t } from "../i18n.js";
import { drawPicture } from "../parts/media.js";
import { twoOrders } from "./choosing.js";

/**
 * @typedef {import("./choosing.js").Word} Word
 * @typedef {{about: string, language: string | null, direction: string}} List
 */

const CARDS_A_PAGE = 10;
/** The most letters that a hand can write three times across a page, and twice. */
const FITS_THRICE = 11;
const FITS_TWICE = 20;

/** @param {Word} word */
const isReadAloud = ({ cue, picture }) => !cue && !picture;

/** @param {Word[]} words */
const longestOf = (words) => Math.max(...words.map(({ word }) => word.length));

/**
 * @param {string} template
 * @param {List} list
 * @param {JQuery[]} rows
 */
function sheet(template, { about, direction }, rows) {
  const $sheet = fill(fromTemplate(template), { about });
  $sheet.find("table, ol, ul").attr("dir", direction);
  $sheet.find("tbody, ol, ul").append(rows);
  return $sheet;
}

/**
 * @param {string} template
 * @param {List} list
 * @param {Record<string, string | number | null | undefined>} texts
 * @param {string} [picture]
 */
function row(template, { language }, texts, picture) {
  const $row = fill(fromTemplate(template), texts);
  drawPicture($row.find(".thumbnail")[0], picture);
  // The styles make a long word smaller, since it must not be broken.
  const letters = Math.max(...`${texts.word ?? ""}`.split(" ").map(({ length }) => length));
  $row[0].style.setProperty("--letters", Math.max(letters, 1));
  $row.find(".word").attr("lang", language);
  return $row;
}

/**
 * @param {List} list
 * @param {Word[]} words
 * @param {string} [name]
 */
export function practiceSheet(list, words, name) {
  const rows = words.map(({ word, clue, picture }) =>
    row("paper-practice-row", list, { word, clue }, picture),
  );
  const $sheet = fill(sheet("paper-practice", list, rows), { name });
  const longest = longestOf(words);
  const tries = 1 + Number(longest <= FITS_TWICE) + Number(longest <= FITS_THRICE);
  $sheet.find(`.try:nth-child(n + ${tries + 2})`).remove();
  return $sheet.attr("data-tries", tries);
}

/**
 * @param {List} list
 * @param {Word[]} words
 */
export function testSheets(list, words) {
  const isDictation = words.every(isReadAloud);
  // Both halves of a class hear a word at once, so it needs one number on both sheets.
  const orders = twoOrders(words, (word) => !isDictation && isReadAloud(word));
  const how = isDictation ? t("Listen, and write each word.") : t("Write the word for each clue.");
  const tests = orders.map((order, which) => {
    const rows = order.map((word, at) => {
      const cue = isReadAloud(word) && !isDictation ? t("Listen to this one.") : word.cue;
      // No sentences, since one would often show another's word.
      return row("paper-test-row", list, { number: at + 1, cue }, word.picture);
    });
    const heading = t("Test {letter}", { letter: "AB"[which] });
    return fill(sheet("paper-test", list, rows), { heading, how, "out-of": `/ ${words.length}` })
      .toggleClass("is-dictation", isDictation)
      .toggleClass("has-long-words", longestOf(words) > FITS_TWICE);
  });
  return [...tests, keySheet(list, orders)];
}

/**
 * @param {List} list
 * @param {Word[][]} orders
 */
function keySheet(list, orders) {
  const rows = orders[0].map((_, at) => {
    const $row = fill(fromTemplate("paper-key-row"), { number: at + 1 });
    orders.forEach(({ [at]: word }, which) => {
      const $cell = fill($row.find("td").eq(which), {
        word: [word.word, ...(word.also ?? [])].join(" / "),
        sentence: isReadAloud(word) ? word.sentence : null,
      });
      show($cell.find(".read-aloud"), isReadAloud(word));
    });
    return $row;
  });
  const how = orders[0].some(isReadAloud)
    ? t("Read aloud each word that has a loudspeaker beside it.")
    : "";
  return fill(sheet("paper-key", list, rows), { how });
}

/**
 * Fronts and backs by turns. A back runs the other way, as the sheet does when it is turned over.
 * @param {List} list
 * @param {Word[]} words
 */
export function cardSheets(list, words) {
  const sheets = [];
  for (let start = 0; start < words.length; start += CARDS_A_PAGE) {
    const some = words.slice(start, start + CARDS_A_PAGE);
    const fronts = some.map(({ word, note }) => row("paper-card", list, { word, aside: note }));
    const backs = some.map(({ cue, gap, picture }) => {
      const $card = row("paper-card", list, { text: cue ?? gap, aside: cue && gap }, picture);
      $card[0].style.setProperty("--characters", Math.max($card.text().length, 1));
      return $card;
    });
    const direction = list.direction === "rtl" ? "ltr" : "rtl";
    sheets.push(
      sheet("paper-cards", list, fronts),
      sheet("paper-cards", { ...list, direction }, backs).addClass("is-back"),
    );
  }
  return sheets;
}
