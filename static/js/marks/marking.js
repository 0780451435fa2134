// @ts-check
// Marking one test: each word's wrong answers, and what is done with the marks.

import { deskApi } from "../desk/key.js";
import { drawList, fill, setText, show } from "../dom.js";
import { say, t, tn } from "../i18n.js";
import { byName } from "../standing.js";
import { markIn, outOf } from "./figures.js";

/**
 * @typedef {{answer: string, count: number, nearly: boolean, credit: number, masked: boolean,
 *   typed: boolean}} Answer
 * @typedef {{word: string, item: string, clue: string | null, right: number, blank: number,
 *   answers: Answer[]}} Word
 * @typedef {{id: string, title: string | null, list_id: string | null, language: string | null,
 *   released: boolean, open?: boolean, out_of: number, words: Word[],
 *   students: {client_id: string, name: string, mark: number | null, out_of: number}[]}} Sheet
 * @typedef {(command: string, fields?: object) => Promise<any>} Send
 */

/** @param {Sheet} sheet */
function statusOf({ open, released }) {
  if (open) return t("The test is still being sat.");
  if (released) return t("The marks are released. Students see any change that you make.");
  return t("Students see their marks only once you release them.");
}

/**
 * Folded away, since the page may be on a projector.
 * @param {JQuery} $marking
 * @param {Sheet} sheet
 */
function drawStudents($marking, { students, out_of: total }) {
  const marks = students.flatMap(({ mark, out_of: own }) =>
    mark === null ? [] : (mark / own) * total,
  );
  const mean = marks.reduce((sum, mark) => sum + mark, 0) / marks.length;
  const average = t("Each student’s mark · average {mark}", { mark: outOf(mean, total) });
  fill($marking, { average });
  drawList(show($marking.find(".marking-students"), marks.length).find("ul"), byName(students), {
    template: "marked-student",
    key: (/** @type {any} */ student) => student.client_id,
    draw: (/** @type {JQuery} */ $row, /** @type {any} */ { name, mark, out_of: own }) =>
      fill($row, { name, mark: mark === null ? t("Absent") : markIn(mark, own, total) }),
  });
}

/**
 * @param {JQuery} $word
 * @param {Word} word
 * @param {(answer: Answer) => boolean} mayAdd
 */
function drawWord($word, { word, clue, right, blank, answers }, mayAdd) {
  const tally = [
    tn("{count} right", "{count} right", right),
    blank && tn("{count} blank", "{count} blank", blank),
  ];
  fill($word, { word, clue, tally: tally.filter(Boolean).join(" · ") });
  drawList($word.children("ul"), answers, {
    template: "marked-answer",
    draw(/** @type {JQuery} */ $row, /** @type {Answer} */ each) {
      const { answer, count, nearly, credit, masked } = each;
      fill($row, { answer, count: `×${count}`, nearly: nearly ? t("near miss") : "" });
      const label = t("Marks for {answer} as {word}", { answer, word });
      show($row.data("answer", answer).find(".credits"), !masked).attr("aria-label", label);
      for (const button of $row.find("[data-credit]")) {
        $(button).attr("aria-pressed", Number(button.dataset.credit) === credit);
      }
      show($row.find("[data-adds]"), mayAdd(each));
    },
  });
}

/**
 * Returns the function that takes a reply with a `marking`.
 * @param {JQuery} $marking
 * @param {Send} send
 */
export function marking($marking, send) {
  /** @type {Sheet} */
  let sheet;
  /** @type {Map<string, string[]>} by item: the right answers that the desk's list has */
  let listed = new Map();
  let sending = Promise.resolve();

  function draw() {
    const words = sheet.words.filter(({ answers }) => answers.length > 0);
    const advice = words.length
      ? t("What you give an answer goes to everyone who wrote it.")
      : t("Nobody wrote a wrong answer.");
    fill($marking, { status: statusOf(sheet), advice });
    show($marking.find("[data-does=release]"), !sheet.released && !sheet.open);
    show($marking.find("[data-does=practise]"), sheet.released && !sheet.open);
    show($marking.find("[data-does=late_sitting]"), !sheet.open);
    drawStudents($marking, sheet);
    drawList($marking.find(".marking-words"), words, {
      template: "marked-word",
      key: (/** @type {Word} */ { word }) => word,
      draw(/** @type {JQuery} */ $word, /** @type {Word} */ word) {
        const also = listed.get(word.item);
        const mayAdd = (/** @type {Answer} */ { answer, masked, typed }) =>
          typed && !masked && also?.includes(answer) === false;
        drawWord($word.data("word", word), word, mayAdd);
      },
    });
    $marking.find(".written, [data-field=word]").attr("lang", sheet.language);
  }

  /**
   * @param {any} reply
   * @param {string} [done]
   */
  function tell(reply, done = "") {
    const $status = $marking.find(".dialog-status").attr("data-kind", reply.ok ? "good" : "bad");
    setText($status, reply.ok ? done : say(reply));
    if (!reply.ok) $status[0].scrollIntoView({ block: "nearest" });
    if (reply.marking) sheet = reply.marking;
    if (sheet) draw();
    return reply.ok;
  }

  async function readList() {
    const { words = [] } = sheet.list_id ? await deskApi(`/lists/${sheet.list_id}`) : {};
    listed = new Map(words.map((/** @type {any} */ w) => [w.id ?? w.word, w.also ?? []]));
    draw();
  }

  /**
   * In the order of the presses, or an earlier reply could be drawn over a later one.
   * @param {string} selector
   * @param {($button: JQuery, word: Word, answer: string) => Promise<unknown>} handle
   */
  function onPress(selector, handle) {
    $marking.on("click", selector, (/** @type {any} */ { currentTarget, detail: clicks }) => {
      const $button = $(currentTarget);
      const $answer = $button.closest("li");
      const pressed = [$answer.parent().closest("li").data("word"), $answer.data("answer")];
      if (clicks < 2)
        sending = sending.then(async () => {
          await handle($button, pressed[0], pressed[1]);
        });
    });
  }

  onPress("[data-credit]", async ($button, { word }, answer) =>
    tell(await send("accept", { word, answer, credit: Number($button.attr("data-credit")) })),
  );
  onPress("[data-adds]", async ($button, { word, item }, answer) => {
    const body = { word: item, answer };
    if (!tell(await deskApi(`/lists/${sheet.list_id}/also`, { body }))) return;
    $button.next().find("[data-credit=1]").trigger("focus");
    const done = t("{answer} is now a right answer for {word}.", { answer, word });
    tell(await send("accept", { word, answer }), done);
    await readList();
  });
  onPress("[data-does]", async ($button) => {
    const command = $button.attr("data-does");
    if (tell(await send(command)) && command === "release") {
      $marking.find("[data-does=practise]").trigger("focus");
    }
  });

  return async (/** @type {any} */ reply) => {
    if (tell(reply)) await readList();
  };
}
