// The rings. They count down from what the server said was left, never from the time of day.

import { setText, show } from "../dom.js";
import { playSound } from "../sounds.js";

const REDRAW_MS = 100;
const HURRY_SECONDS = 5;

function reading(seconds, { inMinutes }) {
  if (!inMinutes) return String(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function countdown() {
  let timer;
  let shownSeconds;
  let told = { clock: "", at: 0 };

  function redraw(view, clock, isNews = false) {
    const left = Math.max(0, clock.left - (clock.running ? performance.now() - told.at : 0));
    const seconds = Math.ceil(left / 1000);
    const hurry = clock.urgent && clock.running && seconds <= HURRY_SECONDS;
    const audible = view.myTurn || !view.me;
    if (hurry && audible && seconds > 0 && seconds !== shownSeconds) playSound("tick");
    // Over minutes, the ring moves too little to be worth painting ten times a second.
    if (clock.inMinutes && seconds === shownSeconds && !isNews) return;
    shownSeconds = seconds;
    const text = reading(seconds, clock);
    setText($(".countdown span"), text).attr("data-length", text.length);
    $(".countdown")
      .toggleClass("is-hurry", hurry)
      .css("--left", left / clock.total);
    if (left === 0 || !clock.running) clearInterval(timer);
  }

  return (view) => {
    const clock = view.mode.clock(view);
    clearInterval(timer);
    show($(".countdown"), clock !== null);
    // Most redraws bring no news of the time, and must not wind the clock back.
    if (told.clock !== JSON.stringify(clock)) {
      told = { clock: JSON.stringify(clock), at: performance.now() };
    }
    if (!clock) return;
    timer = setInterval(() => redraw(view, clock), REDRAW_MS);
    redraw(view, clock, true);
  };
}
