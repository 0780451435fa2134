// The words as they were understood, to check and edit. One page of rows is drawn at a time.

import { drawList, fill, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { drawPicture } from "../parts/media.js";
import { rowsOf, slipsIn } from "./draft.js";

const PAGE = 50;
const MOST_SKIPPED_SHOWN = 200;

const LABELS = {
  word: (number) => t("Word {number}", { number }),
  clue: (number) => t("Clue {number}", { number }),
  note: (number) => t("Note {number}", { number }),
  sentence: (number) => t("Sentence {number}", { number }),
  unit: (number) => t("Unit from word {number}", { number }),
  also: (number) => t("Other right answers {number}", { number }),
};

const indexOf = (element) => Number(element.closest("[data-key]").dataset.key);

export function describeSlip(index, { repeats }) {
  const number = index + 1;
  return repeats === undefined
    ? t("Word {number} needs a letter to guess.", { number })
    : t("Word {number} is the same as word {first}.", { number, first: repeats + 1 });
}

export class Rows {
  #draft;
  #rows = [];
  #skipped = [];
  #page = 0;

  constructor({ onType, onUnit, onPicture, onSound, onDelete, onPutBack }) {
    $("#words-rows")
      .on("input", "input:not([name=unit])", ({ target }) => {
        onType(this.at(target), target.name, target.value);
      })
      // Not letter by letter: on its way to "Week 10", it would run into "Week 1".
      .on("change", "[name=unit]", ({ target }) => onUnit(this.at(target), target.value.trim()))
      .on("click", ".pick-picture", ({ currentTarget }) => onPicture(this.at(currentTarget)))
      .on("click", ".hear", ({ currentTarget }) => onSound(this.at(currentTarget)))
      .on("click", ".delete", ({ currentTarget }) => onDelete(this.at(currentTarget)));
    $("#words-skipped").on("click", "button", ({ target }) => {
      onPutBack(this.#skipped[indexOf(target)]);
    });
    $("#words-page").on("change", ({ target }) => this.turnTo(target.value * PAGE));
    $("#words-extras").on("change", () => this.draw(this.#draft));
  }

  get length() {
    return this.#rows.length;
  }

  /** The row that an element is in, if any. */
  at(element) {
    return element.closest("#words-rows > li") && this.#rows[this.#page * PAGE + indexOf(element)];
  }

  turnTo(index) {
    this.#page = Math.floor(index / PAGE);
    this.draw(this.#draft);
  }

  focus(index) {
    this.turnTo(index);
    $("#words-rows [name=word]")
      .eq(index % PAGE)
      .trigger("focus");
  }

  draw(draft) {
    const { rows, known } = rowsOf(draft);
    [this.#draft, this.#rows] = [draft, rows];
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(rows.length / PAGE) - 1));
    this.#skipped = skippedIn(draft, known);
    setText($("#words-count"), tn("{count} word", "{count} words", rows.length));
    drawSkipped(this.#skipped);
    drawPager(rows.length, this.#page);
    drawRows(rows, this.#page * PAGE);
  }
}

function skippedIn({ reading, added }, known) {
  const putBack = new Set(added.map(({ word }) => word));
  const lost = reading.skipped.filter(({ entry }) => !entry);
  const titles = reading.skipped.filter(({ entry }) => entry && !putBack.has(entry.word));
  const message = t("The word is in the list already.");
  return [...known.map(({ word }) => ({ text: word, message })), ...lost, ...titles];
}

function drawRows(rows, first) {
  const slips = slipsIn(rows);
  const showsExtras = $("#words-extras").prop("checked");
  const hasUnits = rows.some(({ unit }) => unit);
  $("#words-rows").toggleClass(
    "has-sounds",
    rows.some(({ audio }) => audio),
  );
  drawList($("#words-rows"), rows.slice(first, first + PAGE), {
    template: "words-row",
    draw($row, row, at) {
      const [index, number] = [first + at, first + at + 1];
      for (const input of $row.find("input")) {
        if (input.value !== row[input.name]) input.value = row[input.name];
        input.setAttribute("aria-label", LABELS[input.name](number));
      }
      const slip = slips.get(index);
      $row
        .find("[name=word]")
        .attr("aria-invalid", Boolean(slip))
        .toggleClass("is-invalid", Boolean(slip));
      setText($row.find(".slip"), slip && "repeats" in slip ? describeSlip(index, slip) : "");
      for (const field of ["note", "also", "sentence"]) {
        show(
          $row.find(`[name=${field}]`).parent(),
          showsExtras || row[field] || row.original[field],
        );
      }
      const label = t("Delete word {number}, {word}", { number, word: row.word });
      $row.find(".delete").attr("aria-label", label);
      const startsUnit = hasUnits && (at === 0 || row.unit !== rows[index - 1].unit);
      show($row.find(".unit").toggleClass("starts", startsUnit), startsUnit || showsExtras);
      drawMedia($row, row);
    },
  });
}

function drawMedia($row, { word, picture, audio }) {
  drawPicture($row.find(".thumbnail")[0], picture);
  const labels = {
    ".pick-picture": picture
      ? t("Change the picture for {word}", { word })
      : t("Add a picture for {word}", { word }),
    ".hear": t("Hear the recording of {word}", { word }),
  };
  for (const [button, label] of Object.entries(labels)) {
    $row.find(button).attr({ "aria-label": label, title: label });
  }
  show($row.find(".hear"), audio);
}

function drawPager(total, page) {
  const ranges = Array.from({ length: Math.ceil(total / PAGE) }, (_, at) => {
    const [first, last] = [at * PAGE + 1, Math.min(total, (at + 1) * PAGE)];
    return new Option(t("{first} to {last}", { first, last }), at);
  });
  show($("#words-page-field"), ranges.length > 1);
  $("#words-page").empty().append(ranges).val(page);
}

function drawSkipped(skipped) {
  const $details = show($("#words-skipped"), skipped.length > 0);
  const shown = skipped.slice(0, MOST_SKIPPED_SHOWN);
  setText(
    $details.find("summary"),
    tn("{count} line left out", "{count} lines left out", skipped.length),
  );
  $details.toggleClass(
    "has-losses",
    skipped.some(({ entry }) => !entry),
  );
  setText(
    $details.find(".hint"),
    shown.length < skipped.length
      ? t("Only the first {number} are shown.", { number: shown.length })
      : "",
  );
  drawList($details.find("ul"), shown, {
    template: "words-skipped-line",
    draw($line, skip) {
      const line = skip.line ? t("Line {number}", { number: skip.line }) : "";
      fill($line, { line, text: skip.text, reason: say(skip) });
      show($line.find("button"), Boolean(skip.entry));
    },
  });
}
