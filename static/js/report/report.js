// The report, in a room's dialog or on the desk: partials/report_body.html, filled in.

import { drawList, fill, setText, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { drawBar, drawChips, drawMark, drawWordBars, outOf } from "./bars.js";
import { figuresOf, needingHelp, percent, unknownWords } from "./figures.js";
import { Grid, storyOf } from "./grid.js";

const ROWS_AT_FIRST = 5;
const MOST_WORDS_NAMED = 4;

function drawHeadline(figures) {
  const { total, labels, students, words, unmet } = figures;
  const played = students.filter(({ tried }) => tried > 0).length;
  const size = [
    tn("{count} student", "{count} students", played),
    tn("{count} word", "{count} words", words.length),
    unmet > 0 && tn("{count} word not played yet", "{count} words not played yet", unmet),
  ];
  const $headline = fill($("#report-headline"), {
    share: percent(total.share),
    meaning: labels.share,
    size: size.filter(Boolean).join(" · "),
  });
  drawBar($headline.find(".result-bar"), total, labels);
  for (const mark of $(".report .legend [data-result]:not(.has-changed)")) {
    drawMark($(mark), mark.dataset.result, labels);
    setText($(mark).next(), labels[mark.dataset.result]);
  }
}

/** The first few of `items`, unless the section's button or the printer asks for them all. */
function shownIn($section, items, isForPrint) {
  const $more = show($section.find(".show-all"), items.length > ROWS_AT_FIRST);
  const isOpen = $more.attr("aria-expanded") === "true";
  setText($more, isOpen ? t("Show fewer") : t("Show all {count}", { count: items.length }));
  show($section.find(".all-well"), items.length === 0);
  return isOpen || isForPrint ? items : items.slice(0, ROWS_AT_FIRST);
}

function drawHardWords(figures, isForPrint) {
  const $section = $("#hard-words");
  const words = shownIn($section, figures.hardWords, isForPrint);
  drawWordBars($section.find("ol"), words, figures, { withSpellings: true });
}

function drawWhoNeedsHelp(figures, isForPrint) {
  const { students, labels, basis, language } = figures;
  const $section = $("#needs-help");
  const behind = needingHelp(figures);
  drawList($section.find("ol"), shownIn($section, behind, isForPrint), {
    template: "report-student",
    key: (student) => student.client_id,
    draw($row, student) {
      const words = unknownWords(student, basis).map(([word]) => [word, 1]);
      const more = words.splice(MOST_WORDS_NAMED).length;
      fill($row, { name: student.name, figure: outOf(student), more: more ? `+${more}` : "" });
      $row.find("button").attr("data-student", student.client_id);
      drawBar($row.find(".result-bar"), student, labels);
      drawChips($row.find(".chips"), words, language);
    },
  });
  const idle = students.filter(({ tried }) => tried === 0).map(({ name }) => [name, 1]);
  drawChips(show($("#not-played"), idle.length > 0).find(".chips"), idle, "");
}

function openStudent(student, { labels, basis, language, words }) {
  const clues = new Map(words.map(({ word, clue }) => [word, clue]));
  const unknown = unknownWords(student, basis);
  const $dialog = fill($("#student-report"), { name: student.name, figure: outOf(student) });
  drawBar($dialog.find(".result-bar"), student, labels);
  show($dialog.find(".if-played"), student.tried > 0);
  show($dialog.find(".if-idle"), student.tried === 0);
  show($dialog.find(".all-well"), student.tried > 0 && student.knew === student.tried);
  drawList($dialog.find("ol"), unknown, {
    template: "report-attempt",
    draw($row, [word, cell]) {
      fill($row, { word, clue: clues.get(word), story: storyOf(cell, labels) });
      $row.find("[data-field=word]").attr("lang", language);
      drawMark($row.find(".result-mark"), cell[basis], labels);
      const wrong = cell.wrong.map((text) => [text, 1]);
      drawChips(show($row.find(".aside"), wrong.length > 0).find(".chips"), wrong, language);
    },
  });
  $dialog[0].showModal();
}

/** Paper is white, whatever the screen's theme. */
function printInLightTheme() {
  const $page = $("html");
  $(window).on("beforeprint", () => {
    const theme = $page.attr("data-bs-theme");
    $page.attr("data-bs-theme", "light");
    $(window).one("afterprint", () => $page.attr("data-bs-theme", theme));
  });
}

export class Report {
  #$root = $(".report");
  #grid;
  #report;
  #figures;

  /** `basis` is the attempt that shows at first. `drawTrend($cell, student)` adds a column. */
  constructor({ basis, drawTrend }) {
    this.#grid = new Grid(drawTrend);
    this.#$root.find("[name=basis]").val([basis]);
    this.#$root
      .on("change", "[name=basis]", () => this.show(this.#report, { steady: true }))
      .on("click", ".show-all", ({ currentTarget }) => {
        $(currentTarget).attr("aria-expanded", (_, expanded) => expanded !== "true");
        this.#drawLists();
      })
      .on("click", "[data-student]", ({ currentTarget }) => {
        const isChosen = ({ client_id }) => client_id === currentTarget.dataset.student;
        openStudent(this.#figures.students.find(isChosen), this.#figures);
      });
    $("[data-print]").on("click", () => print());
    $(window).on("beforeprint afterprint", ({ type }) => {
      if (this.#$root.is(":visible")) this.#drawLists(type === "beforeprint");
    });
    printInLightTheme();
  }

  /** Takes report.json, with the words' `language`. Returns whether anyone has played a word. */
  show(report, { steady = false } = {}) {
    this.#report = report;
    this.#figures = figuresOf(report, this.#$root.find("[name=basis]:checked").val());
    const hasAttempts = this.#figures.total.tried > 0;
    show(this.#$root, hasAttempts);
    if (hasAttempts) {
      drawHeadline(this.#figures);
      this.#drawLists();
      this.#grid.show(this.#figures, steady);
    }
    return hasAttempts;
  }

  hide() {
    show(this.#$root, false);
  }

  #drawLists(isForPrint = false) {
    drawHardWords(this.#figures, isForPrint);
    drawWhoNeedsHelp(this.#figures, isForPrint);
  }
}
