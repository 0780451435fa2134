// The screen for a page that is no longer in its room: what happened, and what to do now.

import { fill, show } from "../dom.js";
import { showScreen } from "../live.js";

const ENDED = {
  title: "This room has closed",
  advice: "Its host ended it, or it was left unused for a day.",
};
const NOTICES = {
  replaced: {
    title: "You are playing in another tab",
    advice: "Your seat moved there, with your points. You can close this one.",
    action: "Play here instead",
  },
  kicked: {
    title: "The host removed you",
    advice: "You can join again under a new name while the door is open.",
    action: "Join again",
  },
  bad_token: {
    title: "Your seat is gone",
    advice: "The host removed it, or it was empty for too long.",
    action: "Join again",
  },
  deleted: ENDED,
  no_such_room: ENDED,
};

export function drawNotice({ title, advice, action }, act) {
  fill($("#notice"), { title, advice, action });
  show($("#notice button"), action).off("click").on("click", act);
  showScreen("notice");
}

/** Show the notice for `reason`, whose button calls `act`. Returns whether there is one. */
export function showNotice(reason, act) {
  if (reason in NOTICES) drawNotice(NOTICES[reason], act);
  return reason in NOTICES;
}
