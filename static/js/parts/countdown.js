// The ring. It counts down from what the server said was left, never from the time of day.

import { setText, show } from "../dom.js";
import { playSound } from "../sounds.js";

const REDRAW_MS = 100;
const HURRY_SECONDS = 5;

function clockOf({ match, settings }) {
  const { turn } = match ?? {};
  if (typeof turn?.remaining_ms === "number") {
    return { left: turn.remaining_ms, total: turn.total_ms };
  }
  if (typeof match?.break_ms === "number") {
    return { left: match.break_ms, total: settings.break_seconds * 1000 };
  }
  return null;
}

export function countdown(room) {
  const $ring = $("#countdown");
  let timer;
  let shownSeconds;

  function redraw(view, clock) {
    const elapsed = view.match.paused ? 0 : performance.now() - room.receivedAt;
    const left = Math.max(0, clock.left - elapsed);
    const seconds = Math.ceil(left / 1000);
    const hurry = view.turn !== null && seconds <= HURRY_SECONDS;
    const audible = view.myTurn || !view.me;
    if (hurry && audible && seconds > 0 && seconds !== shownSeconds) playSound("tick");
    shownSeconds = seconds;
    setText($ring.find("span"), seconds).toggleClass("is-long", seconds > 99);
    $ring.toggleClass("is-hurry", hurry).css("--left", left / clock.total);
    if (left === 0 || view.match.paused) clearInterval(timer);
  }

  return (view) => {
    const clock = clockOf(view);
    clearInterval(timer);
    show($ring, clock !== null);
    if (!clock) return;
    timer = setInterval(() => redraw(view, clock), REDRAW_MS);
    redraw(view, clock);
  };
}
