// The grid of students by words. A long list shows a page of words at a time, and prints them all.

import { drawList, fill, fromTemplate, setText, show } from "../dom.js";
import { t, tn } from "../i18n.js";
import { labelled } from "./bars.js";
import { MARKS, percent, weakestFirst } from "./figures.js";

const WORDS_ON_A_PAGE = 40;

function pagesOf(words) {
  const count = Math.ceil(words.length / WORDS_ON_A_PAGE);
  return Array.from({ length: count }, (_, page) => {
    return words.slice(page * WORDS_ON_A_PAGE, (page + 1) * WORDS_ON_A_PAGE);
  });
}

function hasChanged(cell) {
  return Boolean(cell) && (cell.first === "knew") !== (cell.last === "knew");
}

export function storyOf({ first, last, tries }, labels) {
  if (tries === 1) return labels[first];
  const args = { first: labels[first], last: labels[last] };
  return tn("{first} → {last} ({count} try)", "{first} → {last} ({count} tries)", tries, args);
}

/** There may be thousands of cells, redrawn during play, so this does without jQuery. */
function drawCells(row, student, words, { basis, labels }) {
  const cells = [...row.querySelectorAll(".result-mark")];
  for (const spare of cells.splice(words.length)) spare.parentElement.remove();
  words.forEach(({ word }, index) => {
    const mark = cells[index] ?? row.appendChild(fromTemplate("report-cell")[0]).firstChild;
    const cell = student.attempts.get(word);
    const result = cell?.[basis] ?? "unseen";
    const story = cell ? storyOf(cell, labels) : labels.unseen;
    const title = [labelled(word, story), ...(cell?.wrong ?? [])].join("\n");
    if (mark.title === title && mark.dataset.result === result) return;
    Object.assign(mark, { title, textContent: MARKS[result] });
    mark.setAttribute("aria-label", story);
    mark.dataset.result = result;
    mark.classList.toggle("has-changed", hasChanged(cell));
  });
}

/** Cells that follow the fixed ones at the start of a heading or of the totals. */
function drawColumns($row, words, template, draw) {
  $row.children(".of-word").remove();
  $row.append(words.map((word) => draw(fromTemplate(template), word)));
}

export class Grid {
  #figures;
  #words = [];
  #drawTrend;

  constructor(drawTrend) {
    this.#drawTrend = drawTrend;
    $("#grid-pages").append(fromTemplate("report-table"));
    $("#grid-order, #grid-page").on("change", () => this.#draw());
    $(window)
      .on("beforeprint", () => this.#figures && this.#drawEveryPage())
      .on("afterprint", () => this.#figures && this.#draw());
  }

  /** With `steady`, words keep their columns, so that the grid can be read while it fills. */
  show(figures, steady) {
    const places = new Map(steady ? this.#words.map(({ word }, place) => [word, place]) : []);
    const placeOf = ({ word }) => places.get(word) ?? places.size;
    this.#words = [...figures.words].sort((one, other) => placeOf(one) - placeOf(other));
    this.#figures = figures;

    const pages = pagesOf(this.#words);
    drawList($("#grid-page"), pages, {
      template: "report-option",
      draw($option, page, index) {
        const first = index * WORDS_ON_A_PAGE + 1;
        setText($option, t("Words {first} to {last}", { first, last: first + page.length - 1 }));
      },
    });
    if (!steady) $("#grid-page").prop("selectedIndex", 0);
    show($("#grid-page"), pages.length > 1);
    this.#draw();
  }

  #draw() {
    const $tables = $("#grid-pages > table");
    $tables.slice(1).remove();
    this.#drawTable($tables.first(), pagesOf(this.#words)[$("#grid-page")[0].selectedIndex] ?? []);
  }

  #drawEveryPage() {
    const $tables = pagesOf(this.#words).map((words) => {
      return this.#drawTable(fromTemplate("report-table"), words);
    });
    if ($tables.length) $("#grid-pages").empty().append($tables);
  }

  #drawTable($table, words) {
    const figures = this.#figures;
    const students = [...figures.students];
    if ($("#grid-order").val() === "weakest") students.sort(weakestFirst);

    drawColumns($table.find("thead tr"), words, "report-column", ($heading, { word, clue }) => {
      $heading.find("bdi").text(word).attr("lang", figures.language);
      return $heading.attr("title", clue ? labelled(word, clue) : word);
    });
    drawColumns($table.find("tfoot tr"), words, "report-total", ($total, { share }) => {
      return $total.text(Math.round(share * 100));
    });
    drawList($table.find("tbody"), students, {
      template: "report-row",
      key: (student) => student.client_id,
      draw: ($row, student) => {
        fill($row, { name: student.name, share: student.tried ? percent(student.share) : "–" });
        $row.find("button").attr("data-student", student.client_id);
        this.#drawTrend?.($row.find(".trend"), student);
        drawCells($row[0], student, words, figures);
      },
    });
    $table.toggleClass("is-short", figures.words.length <= WORDS_ON_A_PAGE / 2);
    fill($table, { "share-label": figures.labels.share });
    show($table.find(".trend"), Boolean(this.#drawTrend));
    return $table;
  }
}
