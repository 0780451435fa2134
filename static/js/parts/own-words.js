// What a player knew, and the words that they have still to learn.

import { drawList, fill, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { askForReview, forgetReview } from "../review.js";
import { offerSpeech } from "./speech.js";
import { drawSpelling } from "./spelling.js";

/** Without a clue there was nothing to know beforehand, and solving it is all that can be asked. */
function isMastered({ clue, first, wrong }, { settings }) {
  return clue && settings.clues ? first === "knew" : first !== "missed" && wrong.length === 0;
}

export function tallyOf(view) {
  const words = view.review ?? [];
  const known = words.filter((word) => isMastered(word, view)).length;
  const hasClues = view.settings.clues && words.some(({ clue }) => clue);
  if (words.length === 0) return "";
  return hasClues
    ? tn("You knew {known} of {count} word", "You knew {known} of {count} words", words.length, {
        known,
      })
    : tn(
        "You solved {known} of {count} word",
        "You solved {known} of {count} words",
        words.length,
        {
          known,
        },
      );
}

function drawWord($row, { word, clue, note, first, last, wrong }, language) {
  const progress = first !== "knew" && last === "knew" ? t("Right on a later try") : "";
  fill($row, { word, note, clue, progress });
  show($row.find("[data-field=word]"), wrong.length === 0);
  $row.find("[data-field=word], .spelling dd").attr("lang", language ?? null);
  drawSpelling($row.find(".spelling"), wrong.at(-1), word);
  offerSpeech($row.find(".speak"), word, language);
  $row.find(".speak").attr("aria-label", t("Say {word}", { word }));
}

export function ownWords(room) {
  let language = null;
  room.on("entered", () => {
    forgetReview();
    room.redraw();
  });

  return (view) => {
    if (!view.hasReview) forgetReview();
    else if (view.reviewing) askForReview(room);
    language = view.match?.language ?? view.results?.language ?? language;

    const words = view.review ?? [];
    const toLearn = words.filter((word) => !isMastered(word, view));
    const known = words.filter((word) => isMastered(word, view));
    // Friends who take turns share every word, so only their own slips are theirs to see again.
    const isShared = view.mode.turnsAreNews && !view.state.class_room;
    const listed = isShared ? toLearn.filter(({ wrong }) => wrong.length) : toLearn;
    const $panel = show($("#own-words-list"), isShared ? listed.length : words.length);
    fill($panel, { tally: isShared ? t("Your spelling") : tallyOf(view) });
    show($("#to-learn-title"), listed.length && !isShared);
    drawList($("#to-learn"), listed, {
      template: "own-word",
      key: ({ word }) => word,
      draw: ($row, word) => drawWord($row, word, language),
    });
    drawList($("#known").attr("lang", language), isShared ? [] : known, {
      template: "known-word",
      draw: ($row, { word }) => fill($row, { word }),
    });
  };
}
