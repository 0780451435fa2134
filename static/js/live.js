// Keeps a page in step with its room. Each part is a function of the connection, which sets up
// its own handlers and may return a function that draws it from the view.

import { setText, show } from "./dom.js";
import { focusNewScreen, keepingFocus } from "./focus.js";
import { flagsOf, textsOf, viewOf } from "./view.js";

const $room = $("main");
const TITLE = document.title;

export const roomCode = $room.attr("data-code");

function showEach(attribute, isShown) {
  for (const element of $(`[${attribute}]`)) {
    show($(element), isShown(element.getAttribute(attribute).split(" ")));
  }
}

function switchTo(screen) {
  const isNew = $room.attr("data-showing") !== screen;
  $room.attr("data-showing", screen);
  showEach("data-screen", (screens) => screens.includes(screen));
  $("html").addClass("is-live");
  return isNew;
}

/** Show one of the screens that are no phase of the room: "join" or "notice". */
export function showScreen(screen) {
  for (const dialog of $("dialog[open]")) dialog.close();
  switchTo(screen);
  focusNewScreen();
}

function drawBindings(view) {
  const flags = flagsOf(view);
  const holds = (flag) => (flag.startsWith("!") ? !flags[flag.slice(1)] : flags[flag]);
  showEach("data-when", (needed) => needed.every(holds));
  showEach("data-for-game", ([key]) => key === view.settings.game);
  for (const [name, text] of Object.entries(textsOf(view))) {
    setText($(`[data-text="${name}"]`), text);
  }
  document.title = view.myTurn ? `Your turn! · ${TITLE}` : TITLE;
  $("html").toggleClass("is-instructor", view.isInstructor);
}

export function keepLive(room, parts) {
  const drawers = [drawBindings, ...parts.map((part) => part(room))].filter(Boolean);

  room.on("change", () => {
    const view = viewOf(room);
    let isNew = false;
    keepingFocus(() => {
      isNew = switchTo(view.state.phase);
      for (const draw of drawers) draw(view);
    });
    if (isNew) {
      focusNewScreen();
      scrollTo({ top: 0, behavior: "instant" });
    }
  });

  room.on("trouble", (message) => {
    setText($("#connection"), message);
    $("html").toggleClass("is-offline", Boolean(message));
  });
}
