// What a player knew, and the words that they have still to learn.

import { drawList, fill, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { askForReview, forgetReview, reviewLanguage } from "../review.js";
import { offerSpeech } from "./speech.js";
import { drawSpelling } from "./spelling.js";

function knewTally(known, total) {
  return tn("You knew {known} of {count} word", "You knew {known} of {count} words", total, {
    known,
  });
}

function learningTally(_known, total) {
  return tn("You are learning {count} word", "You are learning {count} words", total);
}

function solvedTally(known, total) {
  return tn("You solved {known} of {count} word", "You solved {known} of {count} words", total, {
    known,
  });
}

/** `{title, known, toLearn}`, by what the match could tell about this player. */
function sortOut(view) {
  const words = view.review ?? [];
  const isAsked = words.some(({ puzzle }) => !puzzle);
  // On a shared board, only a class's clues ask each player what they know.
  if (!view.mode.otherBoards.length && !(view.state.class_room && isAsked)) {
    return { title: "", known: [], toLearn: words.filter(({ wrong }) => wrong.length > 0) };
  }
  const isKnown = ({ first, last }) => (isAsked ? last === "knew" : first !== "missed");
  const known = words.filter(isKnown);
  const tally = !isAsked ? solvedTally : known.length > 0 ? knewTally : learningTally;
  const toLearn = words.filter((word) => !isKnown(word));
  return { title: tally(known.length, words.length), known, toLearn };
}

function drawWord($row, { word, clue, note, first, last, wrong }, language) {
  const progress = first === "missed" && last !== "missed" ? t("Right on a later try") : "";
  fill($row, { word, note, clue, progress });
  show($row.find(".word"), wrong.length === 0);
  $row.find(".word, .spelling dd").attr("lang", language);
  drawSpelling($row.find(".spelling"), wrong.at(-1), word);
  offerSpeech($row.find(".speak").attr("aria-label", t("Say {word}", { word })), word, language);
}

export function ownWords(room) {
  room.on("entered", () => {
    forgetReview();
    room.redraw();
  });

  return (view) => {
    if (!view.hasReview) forgetReview();
    else if (view.reviewing) askForReview(room);
    const language = view.match?.language ?? reviewLanguage();

    const { title, known, toLearn } = sortOut(view);
    const $panel = show($("#own-words-list"), known.length + toLearn.length > 0);
    fill($panel, { tally: title || t("Your spelling") });
    show($("#to-learn-title"), title && toLearn.length > 0);
    drawList($("#to-learn"), toLearn, {
      template: "own-word",
      key: ({ word }) => word,
      draw: ($row, word) => drawWord($row, word, language),
    });
    drawList($("#known").attr("lang", language), known, {
      template: "known-word",
      draw: ($row, { word }) => fill($row, { word }),
    });
  };
}
