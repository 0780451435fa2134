// The words as they were understood, which the host may edit. One page of rows is drawn at a time.

import { drawList, fill, setText, show } from "../dom.js";
import { count } from "../phrases.js";
import { complain, offerUndo, say } from "./messages.js";

const PAGE = 50;
const MOST_SKIPPED_SHOWN = 200;
const FEW_SKIPPED = 3;

const indexOf = (element) => Number(element.closest("[data-key]").dataset.key);
const without = (list, index) => list.filter((_, at) => at !== index);
const isBlank = ({ word, clue }) => !word.trim() && !clue?.trim();
// The server has the last word. This catches slips early enough to point at their row.
const isPlayable = ({ word }) => word.trim().length > 1 && /\p{L}/u.test(word);

export class Preview {
  edited = false;
  // The lists are replaced, never changed in place, so a snapshot needs no copy.
  #words = [];
  #skipped = [];
  #notes = [];
  #page = 0;

  constructor() {
    $("#words-rows")
      .on("input", "input", ({ target }) => this.#type(target))
      .on("click", "button", ({ target }) => this.#delete(this.#page * PAGE + indexOf(target)));
    $("#words-skipped").on("click", "button", ({ target }) => this.#putBack(indexOf(target)));
    $("#words-add").on("click", () => this.#add());
    $("#words-page").on("change", ({ target }) => {
      this.#turnTo(Number(target.value));
      $(".words-sheet").scrollTop(0);
    });
  }

  load({ words, skipped, notes }) {
    [this.#words, this.#skipped, this.#notes] = [words, skipped, notes];
    this.#page = 0;
    this.edited = false;
    $("#words-skipped").prop("open", skipped.length <= FEW_SKIPPED);
    this.#draw();
    $(".words-sheet").scrollTop(0);
  }

  /** A function that brings back the list as it is now. */
  snapshot() {
    const before = [this.#words, this.#skipped, this.#notes, this.#page];
    return () => {
      [this.#words, this.#skipped, this.#notes, this.#page] = before;
      this.#change(this.#words);
    };
  }

  swap() {
    this.#change(this.#words.map((row) => (row.clue ? { word: row.clue, clue: row.word } : row)));
    say("Swapped each word that has a clue.");
  }

  /** The list, or null after showing the host what to mend. */
  checkedWords() {
    const slip = this.#words.findIndex((row) => !isBlank(row) && !isPlayable(row));
    const rows = this.#words.filter((row) => !isBlank(row));
    if (slip >= 0) {
      complain(`Word ${slip + 1} needs at least two characters, and a letter to guess.`);
      this.#focusRow(slip).attr("aria-invalid", true).addClass("is-invalid");
    } else if (rows.length === 0) {
      if (!$("#words-error").text()) complain("Paste some words, or choose a file.");
      $("#words-text").trigger("focus");
    } else return rows.map(({ word, clue }) => ({ word: word.trim(), clue: clue?.trim() || null }));
    return null;
  }

  #change(words) {
    this.#words = words;
    this.edited = true;
    this.#draw();
  }

  #type(input) {
    const index = this.#page * PAGE + indexOf(input);
    say("");
    const typed = { ...this.#words[index], [input.name]: input.value };
    this.#change(this.#words.map((row, at) => (at === index ? typed : row)));
  }

  #add() {
    say("");
    this.#change([...this.#words, { word: "", clue: null }]);
    this.#focusRow(this.#words.length - 1);
  }

  #delete(index) {
    const { word } = this.#words[index];
    offerUndo(word ? `Deleted “${word}”.` : "Deleted the row.", this.snapshot());
    this.#change(without(this.#words, index));
    if (!$.contains($("#words-rows")[0], document.activeElement)) {
      $("#words-undo").trigger("focus");
    }
  }

  #putBack(index) {
    const { entry } = this.#skipped[index];
    offerUndo(`Added “${entry.word}”.`, this.snapshot());
    this.#skipped = without(this.#skipped, index);
    this.#change([entry, ...this.#words]);
    this.#focusRow(0);
  }

  #turnTo(page) {
    this.#page = page;
    this.#draw();
  }

  #focusRow(index) {
    this.#turnTo(Math.floor(index / PAGE));
    return $("#words-rows [name=word]")
      .eq(index % PAGE)
      .trigger("focus");
  }

  #draw() {
    const total = this.#words.length;
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(total / PAGE) - 1));
    show($("#words-preview"), total > 0);
    show($("#words-empty"), total === 0);
    setText($("#words-count"), count(total, "word"));
    setText($("#words-use"), total > 1 ? `Use these ${total} words` : "Use these words");
    $("#words-notes")
      .empty()
      .append(this.#notes.map((note) => $("<li>").text(note)));
    drawSkipped(this.#skipped);
    drawPager(total, this.#page);
    drawRows(this.#words, this.#page * PAGE);
  }
}

function drawRows(words, first) {
  drawList($("#words-rows"), words.slice(first, first + PAGE), {
    template: "words-row",
    draw($row, entry, index) {
      const number = first + index + 1;
      for (const input of $row.find("input").removeAttr("aria-invalid").removeClass("is-invalid")) {
        const value = entry[input.name] ?? "";
        if (input.value !== value) input.value = value;
        input.ariaLabel = `${input.name === "word" ? "Word" : "Clue"} ${number}`;
      }
      $row.find("button").attr("aria-label", `Delete word ${number}, ${entry.word}`);
    },
  });
}

function drawPager(total, page) {
  const ranges = Array.from({ length: Math.ceil(total / PAGE) }, (_, index) => {
    return new Option(`${index * PAGE + 1} to ${Math.min(total, (index + 1) * PAGE)}`, index);
  });
  show($("#words-page-field"), ranges.length > 1);
  $("#words-page").empty().append(ranges).val(page);
}

function drawSkipped(skipped) {
  const $details = show($("#words-skipped"), skipped.length > 0);
  const shown = skipped.slice(0, MOST_SKIPPED_SHOWN);
  const more = shown.length < skipped.length ? ` (the first ${shown.length} are shown)` : "";
  setText($details.find("summary"), `${count(skipped.length, "line")} left out${more}`);
  drawList($details.find("ul"), shown, {
    template: "words-skipped-line",
    draw($line, { line, text, reason, entry }) {
      fill($line, { line, text, reason });
      show($line.find("button"), Boolean(entry));
    },
  });
}
