// @ts-check
// A room's page as the server sent it: which screen is on show, and whether the room answers.

import { setText, show } from "./dom.js";
import { focusNewScreen } from "./focus.js";

const $room = $("main");

/** @type {string} */
export const roomCode = $room.attr("data-code");

/**
 * What the server says of a mode, which is known before the mode's own script has come.
 * @param {{mode: string}} settings
 * @returns {{isHomework: boolean, sharesOneBoard: boolean}}
 */
export function traitsOf({ mode }) {
  return $room.data("traits")[mode];
}

/**
 * Show or hide each element that has the attribute, going by the words in it.
 * @param {string} attribute
 * @param {(words: string[]) => boolean} isShown
 */
export function showEach(attribute, isShown) {
  for (const element of $(`[${attribute}]`)) {
    show($(element), isShown(element.getAttribute(attribute).split(" ")));
  }
}

/**
 * Returns whether another screen was on show before.
 * @param {string} screen
 */
export function switchTo(screen) {
  const isNew = $room.attr("data-showing") !== screen;
  $room.attr("data-showing", screen);
  showEach("data-screen", (screens) => screens.includes(screen));
  $("html").addClass("is-live");
  return isNew;
}

/**
 * Show one of the screens that are no phase of the room.
 * @param {"join" | "notice"} screen
 */
export function showScreen(screen) {
  for (const dialog of $("dialog[open]")) dialog.close();
  switchTo(screen);
  focusNewScreen();
}

/** @param {Connection} room */
export function tellOfTrouble(room) {
  room.on("trouble", (/** @type {string} */ message) => {
    setText($("#connection"), message);
    $("html").toggleClass("is-offline", Boolean(message));
  });
}
