// Rows with a bar of what was known, helped and missed: for words, and for students.

import { drawList, fill, setText } from "../dom.js";
import { t } from "../i18n.js";
import { MARKS, RESULTS } from "./figures.js";

const MOST_SPELLINGS = 3;

export function drawBar($bar, counts, labels) {
  for (const result of RESULTS) {
    $bar.children(`[data-result="${result}"]`).css("flex-grow", counts[result]);
  }
  const parts = RESULTS.map((result) => labelled(labels[result], counts[result]));
  $bar.attr("aria-label", parts.join(", "));
}

export function labelled(label, value) {
  return t("{label}: {value}", { label, value });
}

export function outOf({ knew, tried }) {
  return t("{part} of {whole}", { part: knew, whole: tried });
}

export function drawMark($mark, result, labels) {
  setText($mark, MARKS[result]).attr({ "data-result": result, "aria-label": labels[result] });
}

/** Each chip is `[text, count]`. A count of 1 goes without saying. */
export function drawChips($list, chips, language) {
  drawList($list, chips, {
    template: "report-chip",
    draw($chip, [text, count]) {
      fill($chip, { text, count: count > 1 ? `×${count}` : "" });
      $chip.find("bdi").attr("lang", language);
    },
  });
}

export function drawWordBars($list, words, { labels, language }, { withSpellings }) {
  drawList($list, words, {
    template: "report-word",
    key: ({ word }) => word,
    draw($row, word) {
      fill($row, { word: word.word, clue: word.clue, figure: outOf(word) });
      $row.find("[data-field=word]").attr("lang", language);
      drawBar($row.find(".result-bar"), word, labels);
      const spellings = withSpellings ? word.spellings.slice(0, MOST_SPELLINGS) : [];
      drawChips($row.find(".chips"), spellings, language);
      $row.find(".aside").prop("hidden", spellings.length === 0);
    },
  });
}
