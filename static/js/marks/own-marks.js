// @ts-check
// A student's own corrections, and their marks in tests that the room has moved on from.

import { drawList, fill, show } from "../dom.js";
import { t } from "../i18n.js";
import { drawSpelling } from "../parts/spelling.js";
import { outOf } from "./figures.js";

/** @param {Correction} correction */
function noteOn({ answer, credit, kind }) {
  if (answer === null) return t("You left this one blank.");
  const chosen = kind === "choose" && t("You chose: {answer}", { answer });
  const earned = { 0.5: t("Half a mark"), 1: t("Accepted for a full mark") }[credit];
  return [chosen, earned].filter(Boolean).join(" · ");
}

/**
 * @param {JQuery} $list
 * @param {Correction[]} corrections
 */
export function drawCorrections($list, corrections) {
  drawList($list, corrections, {
    template: "correction",
    draw(/** @type {JQuery} */ $row, /** @type {Correction} */ correction) {
      const { word, clue, answer, kind } = correction;
      const written = kind === "choose" ? null : answer;
      fill($row, { word, clue, note: noteOn(correction) });
      show($row.find(".word"), !written);
      drawSpelling($row.find(".spelling"), written, word);
    },
  });
}

/** @param {Connection} room */
export function ownMarks(room) {
  /** @type {(OwnMark & {id: string, title: string | null})[]} */
  let tests = [];
  let askedAt = "";

  async function ask() {
    tests = (await room.send("marks")).tests ?? [];
    room.redraw();
  }

  return (/** @type {View} */ { state, traits }) => {
    const isFree = ["lobby", "results"].includes(state.phase) || traits.isHomework;
    const moment = isFree && room.identity.signed_in ? `${state.phase} ${room.clientId}` : "";
    if (moment !== askedAt) tests = [];
    if (moment && moment !== askedAt) ask();
    askedAt = moment;
    const earlier = tests.filter(({ id }) => id !== state.test?.id);
    drawList(show($("#own-marks"), earlier.length).children("div"), earlier, {
      template: "own-mark",
      draw(/** @type {JQuery} */ $test, /** @type {(typeof tests)[0]} */ test) {
        fill($test, { title: test.title ?? t("Test"), mark: outOf(test.mark, test.out_of) });
        drawCorrections($test.find("ul"), test.corrections);
      },
    });
  };
}
