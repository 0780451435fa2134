// When a phone scrolls down to the chat, the banner stays at the top, with the word in small.

import { setText } from "../dom.js";

function place() {
  const board = $(".board:visible")[0];
  // A phone's own keyboard slides the visible part of the page down from its fixed top.
  const top = window.visualViewport?.offsetTop ?? 0;
  const isPinned = board !== undefined && board.getBoundingClientRect().top < top;
  $("#turn").toggleClass("is-pinned", isPinned).css("--top", `${top}px`);
}

function smallWord($board) {
  const spell = (word) => [...word.children].map((tile) => tile.textContent || "_").join("\u2009");
  return [...$board.find(".tile-word")].map(spell).join("\u2003");
}

export function pinnedBanner() {
  $(window).on("scroll resize", place);
  $(window.visualViewport).on("scroll resize", place);

  return ({ match }) => {
    if (!match) return;
    const $board = $(".board:not([hidden])");
    setText($("#small-word"), smallWord($board)).attr("dir", match.direction ?? "ltr");
    if ($("#turn").hasClass("is-pinned")) place();
  };
}
