// @ts-check
// Typing into an answer with the keys on the screen.

import { drawList, setText } from "../dom.js";
import { characters } from "../phrases.js";

/**
 * Put text where the caret is. With none, delete backwards. The focus stays where it is, or a
 * phone's own keyboard would come up over the keys.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
export function typeInto(box, text) {
  const hasCaret = document.activeElement === box;
  const end = (hasCaret ? box.selectionEnd : null) ?? box.value.length;
  let start = (hasCaret ? box.selectionStart : null) ?? end;
  if (!text && start === end) start -= characters(box.value.slice(0, end)).at(-1)?.length ?? 0;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Fill an `.accents` with a key for each letter that the keyboard lacks.
 * @param {JQuery} $accents
 * @param {string | undefined} letters
 */
export function drawAccents($accents, letters) {
  drawList($accents, characters(letters ?? ""), {
    template: "accent",
    key: (/** @type {string} */ letter) => letter,
    draw: (/** @type {JQuery} */ $key, /** @type {string} */ letter) =>
      setText($key.attr("data-types", letter), letter),
  });
}

$(document)
  .on("mousedown", "[data-types], #keyboard button", (/** @type {Event} */ press) => {
    if ($(document.activeElement).is(".answer-box")) press.preventDefault();
  })
  .on("click", "[data-types]", (/** @type {Event} */ { currentTarget }) => {
    const $key = $(currentTarget);
    typeInto($key.closest(".moves").find(".answer-box")[0], $key.attr("data-types"));
  });
