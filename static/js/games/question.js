// @ts-check
// The board and the moves of every question but Hangman, which is drawn as its game is.
// Each kind has a script in questions/, and a template in templates/questions/.

import { loadStyles, onSubmit, setText, show } from "../dom.js";
import { t } from "../i18n.js";
import { fetchMarkup } from "../live.js";
import { drawAccents, typeInto } from "../parts/answer-box.js";
import { drawPicture, preloadMedia } from "../parts/media.js";
import { hush, offerSpeech } from "../parts/speech.js";
import { drawSpelling } from "../parts/spelling.js";
import { markLanguage } from "../parts/tiles.js";
import { KINDS, kindOf } from "../questions/kinds.js";

const SHORT_TEXT = 36;
const LONG_TEXT = 90;
// A key for each of these would not spell a word.
const COMPOSED = /[\p{Script=Hangul}\p{Script=Han}\p{Script=Ethiopic}]/u;

/** Names the question on show, so that a new one is told from a new drawing of it. */
let shownQuestion = "";

export const reviewed = true;
export const moveTypes = ["guess", "skip"];
export const keyState = () => null;
export const chances = () => null;

/** Its markup comes only to those who need it. */
export async function prepare() {
  const [markup] = await Promise.all([fetchMarkup("questions"), loadStyles("questions")]);
  const $markup = $("<div>").html(markup);
  $markup.find(".board").insertBefore("#last-move");
  $markup.find(".moves").insertBefore("#keyboard");
}

/** @param {any} match */
const isTyped = (match) => Boolean(kindOf(match).isTyped?.(match.question));

/** @param {any} question */
const secondGo = ({ begins }) => (begins ? t("Have one more go.") : t("Nearly! Have one more go."));

/** @param {View} view */
export const usesKeys = ({ match }) => isTyped(match) && !COMPOSED.test(match.alphabet);

/** @param {string} letter */
export function keyMove(letter) {
  typeInto($("#answer")[0], letter);
  return null;
}

/** @param {any} match */
export function readBoard(match) {
  const { outcome, question } = match;
  if (outcome) return t("The word was {word}.", { word: outcome.word });
  const kind = kindOf(match);
  const sentence = question.sentence?.replaceAll("___", t("blank"));
  return [kind.instruction(question), !kind.hidesWord && question.word, sentence]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {JQuery} $sentence
 * @param {string} text
 */
function drawSentence($sentence, text) {
  if ($sentence.data("text") === text) return;
  const gap = () => $("<span>", { class: "gap", role: "img", "aria-label": t("blank") });
  const pieces = text.split("___").map((piece) => document.createTextNode(piece));
  $sentence.data("text", text).empty();
  $sentence.append(text ? pieces.flatMap((piece, at) => (at ? [gap(), piece] : [piece])) : []);
}

/**
 * What was asked stays up when the question ends, and the word joins it.
 * @param {JQuery} $board
 * @param {any} match
 */
function drawPrompt($board, match) {
  const { question, outcome } = match;
  const written = outcome?.solved && outcome.verdict === "right" ? null : outcome?.wrong?.at(-1);
  const word = outcome?.word ?? (kindOf(match).hidesWord ? null : question.word);
  const sentence = (question.sentence && outcome?.sentence) || question.sentence || "";
  const length = (question.clue ?? "").length + sentence.length;
  $board.attr("data-clue", length > LONG_TEXT ? "long" : length > SHORT_TEXT ? "medium" : "short");
  drawPicture($board.find(".picture-holder")[0], question.picture);
  setText($board.find(".clue"), question.clue);
  drawSentence($board.find(".sentence"), sentence);
  setText(markLanguage(show($board.find(".the-word"), word && !written), match), word);
  drawSpelling($board.find(".spelling"), written, outcome?.closest ?? word);
  setText($board.find(".word-note"), outcome?.note ?? match.note);
  offerSpeech($board.find(".speak"), word, match.language, word && (outcome ?? question).audio);
  $board.find(".sentence, .spelling dd").attr("lang", match.language ?? null);
}

/**
 * @param {JQuery} $board
 * @param {View} view
 */
export function drawBoard($board, view) {
  const { match } = view;
  const { question, outcome, strikes } = match;
  const kind = kindOf(match);
  const name = JSON.stringify([match.round, question, Boolean(outcome)]);
  const isNew = name !== shownQuestion;
  shownQuestion = name;
  if (isNew) hush();
  const isSecondGo = strikes > 0 && !outcome;
  const instruction = isSecondGo ? secondGo(question) : kind.instruction(question);
  setText($board.find(".instruction"), outcome ? "" : instruction);
  $board.toggleClass("is-second-go", isSecondGo).toggleClass("is-over", Boolean(outcome));
  drawPrompt($board, match);
  preloadMedia(match.ahead ?? []);
  for (const own of $board.find("[data-kind]")) own.hidden = own.dataset.kind !== question.kind;
  kind.draw?.($board.find(`[data-kind="${question.kind}"]`), view, isNew);
}

/**
 * @param {JQuery} $moves
 * @param {import("../questions/kinds.js").Play} play
 */
export function bindMoves($moves, play) {
  $moves.find(".skip").on("click", () => play("skip"));
  // A near miss stays in the box, to be mended.
  onSubmit($moves.find("form"), async (/** @type {{word: string}} */ { word }) => {
    if (word.trim()) await play("guess", { word: word.trim() });
    else $("#answer").trigger("focus");
  });
  for (const [name, kind] of Object.entries(KINDS)) {
    kind.bind?.($(`.board [data-kind="${name}"]`), play);
  }
}

/**
 * @param {JQuery} $moves
 * @param {View} view
 */
export function drawMoves($moves, view) {
  const { match } = view;
  const $answer = markLanguage($("#answer"), match).attr("dir", "auto");
  const wasOpen = $answer.is(":visible");
  show($moves.find(".typed-answer"), isTyped(match));
  $moves.find(".extra-keys").attr("dir", match.direction ?? "ltr");
  show($moves.find(".editing-keys"), usesKeys(view));
  drawAccents($moves.find(".accents"), match.accents);
  // With a finger, they choose between the keys here and the phone's own.
  const hasMouse = matchMedia("(pointer: fine)").matches;
  const isLost = !wasOpen || !$(document.activeElement).is(":input:visible, summary, a");
  if (hasMouse && isLost && !match.outcome && !$("dialog[open]").length) $answer.trigger("focus");
}
