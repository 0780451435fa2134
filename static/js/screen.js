// @ts-check
// Which screen of a room is on show, and whether the room can be reached.

import { setText, show } from "./dom.js";
import { focusNewScreen } from "./focus.js";

const $room = $("main");

/** @type {string} */
export const roomCode = $room.attr("data-code");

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
